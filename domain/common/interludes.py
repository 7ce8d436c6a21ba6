"""Commands that are given while an action waits for an answer.

Such an interlude counts as having come just before the action. That is sound if the action would
still have come to its question by the same events, and left the game as it now stands: the rules
then never meet a half-done action, and the answer plays on in a game that they could have made.
Failing that, a ruling that is `mid_decision` takes effect at the question itself.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..aggregates import Character
from ..commands import Command, actor_of
from ..decisions import DecisionRequested, InterludeBegan, InterludeEnded
from ..dice import Dice, DiceRolled, DiceSource, NoSuchFace, Numbers, RollInProgress
from ..encounter import Encounter
from ..events import Event
from ..game import Game
from ..refusal import MISFITS, AgainstTheRules, Refused
from ..table import Recording, first
from .live_table import GivenFaces, LiveTable, Position
from .several import InSecret

_DISTURBS = "That would change the action that is under way."
_ROLLS = "That rolls dice, which only the GM can do for you while a question is open."


class Interlude(NamedTuple):
    table: LiveTable[Game]
    """Where the command was played."""
    first: bool
    question: DecisionRequested

    def as_logged(self) -> tuple[list[Event], list[int]]:
        """Its events, after which the question is put again, and the places of the sealed ones."""
        events = [InterludeBegan(self.first), *self.table.events, InterludeEnded(), self.question]
        return events, [place + 1 for place in self.table.sealed]


class MustWait(AgainstTheRules):
    def __init__(self, question: DecisionRequested, reason: str) -> None:
        super().__init__(f"{reason} {question.who} must answer first: {question.question}")


class _NotForPlayers(DiceSource):
    """Dice that refuse to roll.

    A refusal that came after a player's roll would tell them, for free, what it will show. One
    that came after their own faces would tell them whether those hit.
    """

    def __init__(self, question: DecisionRequested) -> None:
        self._question = question

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        raise MustWait(self._question, _ROLLS)


def play_interlude(
    command: Command,
    game: Game,
    waiting: Position,
    dice: tuple[DiceSource, DiceSource],
    given_faces: GivenFaces,
) -> Interlude:
    """Play a command without disturbing the action that waits in `game`, or else refuse it."""
    question = waiting.question
    if given_faces.only is not None:
        dice = _NotForPlayers(question), _NotForPlayers(question)
        if given_faces.faces:
            raise MustWait(question, _ROLLS)

    def played_on(state: Game) -> LiveTable[Game]:
        table = LiveTable(state.copy(), *dice, given_faces)
        table.game.counters, table.game.standing = {**game.counters}, {**game.standing}
        table.play(command.play)
        return table

    involved = [question.who, *filter(None, [actor_of(waiting.command)])]
    if (actor := actor_of(command)) in involved:
        raise MustWait(question, f"{actor} is in the middle of an action.")
    if earlier := _played_first(played_on, game, waiting, involved):
        return Interlude(earlier, True, question)
    try:
        now = played_on(game)
    except MISFITS:  # No rule is written for a half-done action.
        raise MustWait(question, _DISTURBS) from None
    if _has(now.events, DecisionRequested):
        raise MustWait(question, "That would put a second question.")
    ruling = command.given(game) if isinstance(command, InSecret) else command
    same_fights = game.each(Encounter) == now.game.each(Encounter)
    if ruling.mid_decision and same_fights and not _has(now.events, DiceRolled):
        return Interlude(now, False, question)
    raise MustWait(question, _DISTURBS)


def _has(events: Sequence[Event], kind: type[Event]) -> bool:
    return kind in map(type, events)


def _played_first(
    played_on: Callable[[Game], LiveTable[Game]], game: Game, waiting: Position, involved: list[str]
) -> LiveTable[Game] | None:
    """The command as played before the waiting action, if the order makes no difference so far."""
    try:
        earlier = LiveTable(waiting.before.copy(), DiceSource(), DiceSource())
        Recording(waiting.events).repeat_what_came_first(earlier)
        table = played_on(earlier.game)
        if table.game.decision:
            return None
        events, _ = Interlude(table, True, waiting.question).as_logged()
        after = LiveTable(game.copy(), DiceSource(), DiceSource())
        for event in events:
            after.emit(event)
        rehearsal = _Rehearsal(waiting._replace(events=(*waiting.events, *events)))
        asked = rehearsal.dice_asked_for
        if asked and asked != _Rehearsal(waiting).dice_asked_for:
            return None
    except (Refused, *MISFITS):
        return None
    unmoved = all(_place_of(who, game) == _place_of(who, after.game) for who in involved)
    return table if unmoved and rehearsal.at_the_question == after.game.digest() else None


def _place_of(who: str, game: Game) -> tuple[str, bool] | None:
    character = game.find(who, Character)
    return character and (character.encounter, character.down)


class _Entered(DiceSource):
    """Gives the faces that have been entered, and notes which dice are asked of it."""

    def __init__(self, faces: Numbers) -> None:
        self._faces = faces
        self.sides: Numbers = ()

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        self.sides += (sides,)
        if j >= len(self._faces):
            raise NoSuchFace
        return self._faces[j]


class _Rehearsal(LiveTable[Game]):
    """Plays a waiting action to its end, on dice that are not the game's, to see that it can be."""

    def __init__(self, position: Position) -> None:
        super().__init__(position.before.copy(), *Dice.seeded("rehearsal"), chooser=first)
        self.at_the_question = ""
        self.dice_asked_for: Numbers = ()
        """In a question for a face: the sizes of the dice entered so far, and of the next."""
        self.resume(position, position.question.choices[0])

    def _make_anew(self, throw: RollInProgress) -> None:
        if self._resuming:
            entered = _Entered(self._resuming[0].question.faces)
            throw.make(entered, throw.n)
            self.dice_asked_for = entered.sides
        super()._make_anew(throw)

    def _reach_the_question(self) -> str:
        self.at_the_question = self.game.digest()
        return super()._reach_the_question()
