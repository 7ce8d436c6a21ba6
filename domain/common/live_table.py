"""A table that people sit at: it takes physical dice, and waits for answers.

An action that waits is not kept half run. Its events so far are committed, and the answer runs
it again from the state before, on the recorded dice and answers. So an open decision survives
saving, undo and copying, and rule code stays straight-line.
"""

import re
from collections import deque
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ..commands import Command
from ..decisions import (
    DICE,
    ROLL,
    DecisionAnswered,
    DecisionRequested,
    InterludeBegan,
    InterludeEnded,
)
from ..dice import DiceRolled, DiceSource, Numbers, RollInProgress, Source
from ..events import Event
from ..game import Game
from ..refusal import AgainstTheRules, NotUnderstood, PastLimit
from ..table import Chooser, Recording, Table
from ..text.names import listed, resolve

EVENTS = 50_000
G = TypeVar("G", covariant=True)


class GivenFaces(NamedTuple):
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
    sealed: Container[int] = ()

    @property
    def question(self) -> DecisionRequested:
        request = self.events[-1]
        assert isinstance(request, DecisionRequested)
        return request


NO_FACES = GivenFaces()
_FACES = re.compile(r"[0-9]{1,9}(?:[\s,]+[0-9]{1,9})*")


class BeganUnderOtherRules(AgainstTheRules):
    """Run again, the action that waits does not come to its question by the same events."""

    def __init__(self) -> None:
        super().__init__(
            "This action began under other rules and cannot be finished. Undo it and try again.",
            ("undo",),
        )


class _Waiting(Exception):
    pass


class _ByHand(DiceSource):
    def __init__(self, source: Source, next_face: Callable[[int, Numbers], int]) -> None:
        self.source = source
        self._next_face = next_face
        self._so_far: Numbers = ()

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        self._so_far += (self._next_face(sides, self._so_far),)
        return self._so_far[-1]


class LiveTable(Table[G]):
    """With a `chooser`, decisions go to it and nothing waits."""

    def __init__(
        self,
        game: G,
        dice: DiceSource,
        secret_dice: DiceSource,
        given_faces: GivenFaces = NO_FACES,
        chooser: Chooser | None = None,
    ) -> None:
        super().__init__(game, dice, secret_dice)
        self.chooser = chooser or self.chooser
        self.recording = self._recording = Recording()
        self.known = 0
        """How many of `events` are already in the log, once an action has been resumed."""
        self._waits = chooser is None
        self._in_play = isinstance(game, Game)
        """Otherwise it is a free roll, which is never a secret from whoever makes it."""
        self._given_faces = given_faces
        self._faces = deque(given_faces.faces)
        self._by_hand = bool(given_faces.faces)
        self._let_roll = False
        self._resuming: tuple[Position, str] | None = None

    def play(self, run: Callable[[Table[Any]], None]) -> None:
        """Run a command's handler until it is done or waits."""
        self._recording.repeat_what_came_first(self)
        with suppress(_Waiting):
            run(self)
        if self._resuming:
            raise BeganUnderOtherRules
        self._keep_the_rulings()
        if self._faces and not self._too_late_to_refuse():
            spare = listed(map(str, self._faces))
            waits = getattr(self.game, "decision", None)
            why = "stops for a decision before it needs" if waits else "has no die for"
            raise NotUnderstood(f"Too many faces: this {why} {spare}.")

    def resume(self, position: Position, typed: str) -> None:
        """Answer and carry on. The table's game must be a copy of `position.before`."""
        request = position.question
        if request.topic == DICE and _FACES.fullmatch(typed):
            faces = [int(face) for face in re.findall("[0-9]+", typed)]
            self._faces.extendleft(reversed([*request.faces, *faces]))
            # One character's habit of rolling by hand does not spread to the others' dice.
            self._by_hand = not self._rolls_own_dice(request.who)
            choice = ", ".join(map(str, faces))
        else:
            choice = resolve(typed, request.choices, "choice")
            self._let_roll = request.topic == DICE
        self.recording = self._recording = Recording(position.events, sealed=position.sealed)
        self._resuming = position, choice
        self.play(position.command.play)

    def emit(self, event: Event) -> None:
        # However effects trigger effects, this ends it.
        if len(self.events) >= EVENTS:
            raise PastLimit(f"That is too much at once: a command has at most {EVENTS:,} events.")
        super().emit(event)

    def _keep_the_rulings(self) -> None:
        """An amended action may stop short of the point at which the GM made a ruling."""
        played = len(self.events)
        self._recording.repeat_rulings(self, rest=True)
        if self.events[played:] and isinstance(self.game, Game) and self.game.decision:
            self.emit(self.game.decision)

    def _make(self, throw: RollInProgress) -> None:
        if not self._recording.repeat(throw):
            self._make_anew(throw)

    def _make_anew(self, throw: RollInProgress) -> None:
        if self._resuming:
            request = self._resuming[0].question
            if (request.topic, request.who, request.purpose) != (DICE, throw.who, throw.purpose):
                raise BeganUnderOtherRules
            self.emit(request)
            self.emit(DecisionAnswered(request.who, DICE, self._reach_the_question()))
        by_hand = _ByHand(self._given_faces.source, partial(self._next_face, throw))
        throw.make(by_hand if self._takes_faces(throw) else throw.dice, throw.n)

    def _choose(self, request: DecisionRequested) -> str:
        if self._resuming:
            return self._reach_the_question()
        if self._waits:
            raise _Waiting
        return super()._choose(request)

    def _reach_the_question(self) -> str:
        """The recording has run out, so the events must be those of the log. Gives the answer."""
        assert self._resuming
        (position, choice), self._resuming = self._resuming, None
        if _own(self.events) != _own(position.events):
            raise BeganUnderOtherRules
        self.known = len(self.events)
        return choice

    def _too_late_to_refuse(self) -> bool:
        """Whether a player's command has touched a secret or a drawn die, and so has to stand.

        A refusal costs nothing, so a face too many would otherwise ask, for free, whether a 4 hits.
        """
        known = self.known
        drawn = (type(it) is DiceRolled and it.key is not None for it in self.events[known:])
        secret = self._in_play and max(self.sealed, default=-1) >= known
        return self._given_faces.only is not None and (secret or any(drawn))

    def _takes_faces(self, throw: RollInProgress) -> bool:
        if self._let_roll:
            self._let_roll = False
            return False
        unseen = throw.secret and self._in_play
        own = self._given_faces.only is None or (throw.who in self._given_faces.only and not unseen)
        if own and self._faces:
            return True
        if throw.secret or not self._waits:
            return False
        return (own and self._by_hand) or self._rolls_own_dice(throw.who)

    def _rolls_own_dice(self, who: str) -> bool:
        return isinstance(self.game, Game) and bool(self.game.wanting_to_be_asked(DICE, [who]))

    def _next_face(self, throw: RollInProgress, size: int, so_far: Numbers) -> int:
        """The next of the given faces. When they have run out, the action stops to ask."""
        who, purpose = throw.who, throw.purpose
        if self._faces and (self._given_faces.only is None or who in self._given_faces.only):
            face = self._faces.popleft()
            if 1 <= face <= size:
                return face
            if not self._too_late_to_refuse():
                raise NotUnderstood(f"A d{size} cannot show {face} ({who}'s {purpose}).")
            self._faces.clear()
        if throw.secret or not self._waits or not self._in_play:
            raise NotUnderstood(f"Too few faces: {who}'s {purpose} needs another d{size}.")
        question = f"What did the {'next ' if so_far else ''}d{size} for {purpose} show?"
        self.emit(DecisionRequested(who, DICE, question, (ROLL,), so_far, size, purpose))
        raise _Waiting


def without_dice_questions(events: Iterable[Event]) -> list[Event]:
    """A roll that is repeated does not ask for its faces again."""
    return [
        it
        for it in events
        if not (isinstance(it, DecisionRequested | DecisionAnswered) and it.topic == DICE)
    ]


def _own(events: Iterable[Event]) -> list[Event]:
    """An action's events without its interludes, after each of which it put its question again."""
    own, in_interlude = list[Event](), False
    for event in without_dice_questions(events):
        if isinstance(event, InterludeBegan | InterludeEnded):
            in_interlude = type(event) is InterludeBegan
        elif not (in_interlude or (type(event) is DecisionRequested and own[-1:] == [event])):
            own.append(event)
    return own
