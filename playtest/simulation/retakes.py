"""Running an action again on the faces and answers that it has had so far."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ...domain.commands import Command
from ...domain.decisions import DICE, DecisionAnswered
from ...domain.dice import Dice, DiceRolled
from ...domain.events import Event
from ...domain.game import Game
from ...domain.table import Chooser, Table

Handler = Callable[[Table[Any]], None]


class Step(NamedTuple):
    """An action, or the setting up of a scenario, with its events so far."""

    handler: Handler
    events: Sequence[Event]


class Diverged(Exception):
    """Run again, the action asks something other than it did."""


class Asked(Exception):
    """Raised by a chooser, to stop play where a choice is wanted."""


class _Shown(Dice):
    """Shows the recorded faces, and then whatever the other dice do."""

    __slots__ = ("_faces", "_then")

    def __init__(self, rolls: Iterable[DiceRolled], then: Dice) -> None:
        self.key = then.key
        self._faces = (face for roll in rolls for face in roll.faces)
        self._then = then

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        face = next(self._faces, 0) or self._then.face(stream, n, j, sides)
        if face > sides:
            raise Diverged
        return face


def retake(table: Table[Game], step: Step) -> None:
    """Past the end of the record, the table's own dice and chooser take over."""
    own = table.dice, table.secret_dice, table.chooser
    rolls = [it for it in step.events if isinstance(it, DiceRolled)]
    answers = (it for it in step.events if isinstance(it, DecisionAnswered) and it.topic != DICE)

    def answer(game: Game, options: Iterable[Command]) -> Command:
        given = next(answers, None)
        if given is None:
            return own[2](game, options)
        for option in options:
            if getattr(option, "choice", None) == given.choice:
                return option
        raise Diverged

    counters = table.game.counters
    for roll in rolls:
        if roll.n is None:  # Entered by hand, so it must leave its stream where it was.
            counters[roll.stream] = counters.get(roll.stream, 0) - 1
    table.dice = _Shown([it for it in rolls if not _is_secret(it)], table.dice)
    table.secret_dice = _Shown(filter(_is_secret, rolls), table.secret_dice)
    table.chooser = answer
    try:
        step.handler(table)
    finally:
        table.dice, table.secret_dice, table.chooser = own


def opening_with(command: Command, chooser: Chooser) -> Chooser:
    """Makes this choice first, and leaves the rest to the chooser."""
    waiting = [command]
    return lambda game, options: waiting.pop() if waiting else chooser(game, options)


def _is_secret(roll: DiceRolled) -> bool:
    return roll.purpose.startswith("secret ")
