"""A table that people sit at: it takes physical dice, and waits for answers.

An action that waits is not kept half run. Its events so far are committed, and the answer runs
it again from the state before, on the recorded dice and answers. So an open decision survives
saving, undo and copying, and rule code stays straight-line.
"""

import re
from collections import deque
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from ..commands import Command
from ..decisions import ASK, DICE, ROLL, DecisionAnswered, DecisionRequested
from ..dice import Dice, DiceRolled, Source
from ..events import Event
from ..game import Game
from ..refusal import AgainstTheRules, NotUnderstood, PastLimit
from ..table import Chooser, Draw, Table, exploding
from ..text.names import listed, resolve

EVENTS = 50_000
G = TypeVar("G", covariant=True)
T = TypeVar("T")


class Hand(NamedTuple):
    """Faces from physical dice, for the coming rolls in order."""

    faces: tuple[int, ...] = ()
    source: Source = "hand"
    only: Container[str] | None = None
    """A player's faces are for their own characters alone."""


class Position(NamedTuple):
    """An action that waits for an answer."""

    before: Game
    command: Command
    events: tuple[Event, ...]


NO_FACES = Hand()
_FACES = re.compile(r"[0-9]{1,9}(?:[\s,]+[0-9]{1,9})*")


class _Waiting(Exception):
    pass


class LiveTable(Table[G]):
    """With a `chooser`, decisions go to it and nothing waits."""

    def __init__(
        self,
        game: G,
        dice: Dice,
        secret_dice: Dice,
        hand: Hand = NO_FACES,
        chooser: Chooser | None = None,
    ) -> None:
        super().__init__(game, dice, secret_dice)
        self._waits = chooser is None
        self.chooser = chooser or self.chooser
        self._hand = hand
        self._faces = deque(hand.faces)
        self._by_hand = bool(hand.faces)
        self._let_roll = False
        self._recorded: Sequence[Event] = ()

    def play(self, run: Callable[[Table[Any]], None]) -> None:
        """Run a command's handler until it is done or waits."""
        with suppress(_Waiting):
            run(self)
        if self.events[: len(self._recorded)] != list(self._recorded):
            raise _rules_changed()
        if self._faces and not self._too_late_to_refuse():
            spare = listed(map(str, self._faces))
            waits = getattr(self.game, "decision", None)
            why = "stops for a decision before it needs" if waits else "has no die for"
            raise NotUnderstood(f"Too many faces: this {why} {spare}.")

    def resume(self, position: Position, typed: str) -> None:
        """Answer and carry on. The table's game must be a copy of `position.before`."""
        request = position.events[-1]
        assert isinstance(request, DecisionRequested)
        if request.topic == DICE and _FACES.fullmatch(typed):
            faces = [int(face) for face in re.findall("[0-9]+", typed)]
            self._faces.extendleft(reversed([*request.faces, *faces]))
            # One character's habit of rolling by hand does not spread to the others' dice.
            self._by_hand = not self._rolls_own_dice(request.who)
            choice = ", ".join(map(str, faces))
        else:
            choice = resolve(typed, request.choices, "choice")
            self._let_roll = request.topic == DICE
        self._recorded = (*position.events, DecisionAnswered(request.who, request.topic, choice))
        self.play(position.command.play)

    def emit(self, event: Event) -> None:
        # However effects trigger effects, this ends it.
        if len(self.events) >= EVENTS:
            raise PastLimit(f"That is too much at once: a command has at most {EVENTS:,} events.")
        super().emit(event)

    def die(self, who: str, purpose: str, sides: int, secret: bool = False) -> int:
        return self.roll(who, purpose, (sides,), secret)[0]

    def roll(
        self, who: str, purpose: str, sides: tuple[int, ...], secret: bool = False
    ) -> tuple[int, ...]:
        if not sides:
            return ()  # It must not use up an answer meant for the next roll.
        return self.throw(who, purpose, lambda draw: tuple(map(draw, sides)), secret)

    def pool(
        self, who: str, purpose: str, dice: int, sides: int, secret: bool = False
    ) -> tuple[int, ...]:
        return self.throw(who, purpose, lambda draw: exploding(draw, dice, sides), secret)

    def throw(self, who: str, purpose: str, how: Callable[[Draw], T], secret: bool = False) -> T:
        secret = secret or self._screened
        shown = f"secret {purpose}" if secret else purpose
        while (past := self._next_recorded()) and getattr(past, "topic", "") == DICE:
            self.emit(past)
        sides: list[int] = []
        faces: list[int] = []
        if past is not None:
            if not isinstance(past, DiceRolled):
                return how(_no_draw)
            draw = self._again(past.faces)
        elif self._takes_faces(who, secret):
            draw = self._from_hand(who, shown, secret, faces)
        else:
            return super().throw(who, purpose, how, secret)

        def noting(size: int) -> int:
            faces.append(draw(size))
            sides.append(size)
            return faces[-1]

        result = how(noting)
        if faces:
            key, n, source = (past.key, past.n, past.source) if past else (None, None, None)
            source = source or self._hand.source
            kept = past.kept if past else ""
            rolled = DiceRolled(who, shown, tuple(sides), tuple(faces), key, n, source, kept)
            (self.seal if secret else self.emit)(rolled)
        return result

    def _too_late_to_refuse(self) -> bool:
        """A refusal costs nothing, so a player's must not rest on a secret or on a drawn die.

        Otherwise a face too many would ask, for free, whether a 4 hits.
        """
        known = len(self._recorded)
        drawn = (type(it) is DiceRolled and it.key is not None for it in self.events[known:])
        return self._hand.only is not None and (max(self.sealed, default=-1) >= known or any(drawn))

    def _next_recorded(self) -> Event | None:
        done = len(self.events)
        return self._recorded[done] if done < len(self._recorded) else None

    def _takes_faces(self, who: str, secret: bool) -> bool:
        if self._let_roll:
            self._let_roll = False
            return False
        own = self._hand.only is None or (who in self._hand.only and not secret)
        if own and self._faces:
            return True
        if secret or not self._waits:
            return False
        return (own and self._by_hand) or self._rolls_own_dice(who)

    def _rolls_own_dice(self, who: str) -> bool:
        standing: dict[str, str] = getattr(self.game, "standing", {})
        return standing.get(f"{who}\n{DICE}") == ASK

    def _again(self, recorded: Iterable[int]) -> Draw:
        faces = iter(recorded)
        return lambda size: next(faces, 0) or _no_draw(size)

    def _from_hand(self, who: str, purpose: str, secret: bool, so_far: list[int]) -> Draw:
        own = self._hand.only is None or who in self._hand.only

        def draw(size: int) -> int:
            if own and self._faces:
                face = self._faces.popleft()
                if 1 <= face <= size:
                    return face
                if not self._too_late_to_refuse():
                    raise NotUnderstood(f"A d{size} cannot show {face} ({who}'s {purpose}).")
                self._faces.clear()
            if secret or not self._waits or not isinstance(self.game, Game):
                raise NotUnderstood(f"Too few faces: {who}'s {purpose} needs another d{size}.")
            question = f"What did the {'next ' if so_far else ''}d{size} for {purpose} show?"
            self.emit(DecisionRequested(who, DICE, question, (ROLL,), tuple(so_far), size, purpose))
            raise _Waiting

        return draw

    def _choose(self, request: DecisionRequested) -> str:
        past = self._next_recorded()
        if past is None:
            if self._waits:
                raise _Waiting
            return super()._choose(request)
        if not isinstance(past, DecisionAnswered) or past.choice not in request.choices:
            raise _rules_changed()
        return past.choice


def _no_draw(_: Any) -> int:
    raise _rules_changed()


def _rules_changed() -> AgainstTheRules:
    return AgainstTheRules(
        "This action began under other rules and cannot be finished. Undo it and try again.",
        ("undo",),
    )
