"""What rule code works with: the game, the dice, and somebody to ask."""

from __future__ import annotations

from collections.abc import Callable, Container, Generator, Iterable
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .decisions import (
    ASK,
    DICE,
    NO,
    Answer,
    DecisionAnswered,
    DecisionRequested,
    InterludeBegan,
    InterludeEnded,
)
from .dice import DiceRolled, DiceSource, Further, NoSuchFace, Numbers, RollInProgress, stream_of
from .events import Event

if TYPE_CHECKING:
    from .commands import Command

G = TypeVar("G", covariant=True)
T = TypeVar("T")

Draw = Callable[[int], int]
"""Rolls one die with so many sides."""
Chooser = Callable[[Any, Iterable["Command"]], "Command"]
"""Picks one of the options, seeing the game."""
Behind = Callable[[DiceRolled], DiceSource | None]
"""Finds the dice that gave a recorded roll."""


def first(_: object, options: Iterable[Command]) -> Command:
    for option in options:
        return option
    raise ValueError("There is no option to choose.")


def exploding(draw: Draw, sides: Numbers, faces: Numbers = ()) -> Numbers:
    """The first die is rolled again for as long as it shows its top face; the others follow.

    The dice are alike, so that comes to one more die for each top face that the roll opens on.
    `faces` are given if the dice have already been thrown together.
    """
    faces, wild = faces or tuple(map(draw, sides)), 0
    while faces[wild] == sides[0]:
        faces += (draw(sides[0]),)
        wild += 1
    return faces


class _Repeated(DiceSource):
    """The faces of a recorded roll. Any other die comes from the same draw, if that is at hand."""

    def __init__(self, roll: DiceRolled, behind: Behind) -> None:
        self.key, self.source, self.kept = roll.key, roll.source, roll.kept
        self._roll, self._behind = roll, behind

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        roll = self._roll
        if roll.sides[j : j + 1] == (sides,):
            return roll.faces[j]
        if roll.n is not None and (dice := self._behind(roll)):
            return dice.face(stream, n, j, sides)
        raise NoSuchFace


class Recording:
    """The rolls and answers of an action, each to be used once when the action is run again."""

    def __init__(
        self,
        events: Iterable[Event] = (),
        behind: Behind = lambda _: None,
        sealed: Container[int] = (),
    ) -> None:
        self.rolls: list[DiceRolled] = []
        self.answers: list[DecisionAnswered] = []
        self._behind = behind
        self._first: list[tuple[Event, bool]] = []
        """The interludes that count as coming before the action, and whether each is sealed."""
        self._rulings: list[tuple[int, Event, bool]] = []
        """The other interludes, which came after so many rolls and answers."""
        interlude = None
        for place, event in enumerate(events):
            if type(event) is InterludeBegan:
                interlude = event
            if interlude and interlude.first:
                self._first.append((event, place in sealed))
            elif interlude:
                self._rulings.append((len(self.rolls) + len(self.answers), event, place in sealed))
            elif type(event) is DiceRolled:
                self.rolls.append(event)
            elif type(event) is DecisionAnswered and event.topic != DICE:
                self.answers.append(event)
            if type(event) is InterludeEnded:
                interlude = None
        self._length = len(self.rolls) + len(self.answers)

    def repeat_what_came_first(self, table: Table[Any]) -> None:
        while self._first:
            event, sealed = self._first.pop(0)
            (table.seal if sealed else table.emit)(event)

    def repeat_rulings(self, table: Table[Any], rest: bool = False) -> None:
        """Emit again the rulings that were made at this point of the action, or all the `rest`."""
        used = self._length - len(self.rolls) - len(self.answers)
        while self._rulings and (rest or self._rulings[0][0] <= used):
            _, event, sealed = self._rulings.pop(0)
            (table.seal if sealed else table.emit)(event)

    def take(self, stream: str) -> DiceRolled | None:
        """The stream's next recorded roll."""
        for place, roll in enumerate(self.rolls):
            if roll.stream == stream:
                return self.rolls.pop(place)
        return None

    def repeat(self, throw: RollInProgress) -> bool:
        """Make the throw as it was recorded, if it was."""
        if throw.needs_no_dice():
            return True
        roll = self.take(throw.stream)
        return roll is not None and throw.make(_Repeated(roll, self._behind), roll.n or 0)

    def answer(self, request: DecisionRequested) -> str | None:
        for place, it in enumerate(self.answers):
            if (it.who, it.topic) == (request.who, request.topic) and it.choice in request.choices:
                return self.answers.pop(place).choice
        return None


class Table(Generic[G]):
    """Runs commands straight through, as a simulation does. `LiveTable` can also wait."""

    def __init__(
        self, game: G, dice: DiceSource, secret_dice: DiceSource, chooser: Chooser = first
    ) -> None:
        self.game: G = game
        self.dice = dice
        self.secret_dice = secret_dice
        self.chooser = chooser
        self.recording: Recording | None = None
        """While an action is run again, its rolls and answers come before any new ones."""
        self.events: list[Event] = []
        self.sealed: list[int] = []
        """Which of `events` are for the GM alone."""
        self._state: Any = game
        self.screened = False
        """Whether play is going on behind the GM's screen."""

    def emit(self, event: Event) -> None:
        """Record a public event and apply it."""
        self.events.append(event)
        event.apply_in(self._state)

    def seal(self, event: Event) -> None:
        """Record an event for the GM alone. No public event may need it in order to apply."""
        self.sealed.append(len(self.events))
        self.emit(event)

    @contextmanager
    def behind_the_screen(self) -> Generator[None]:
        """Seal every event and roll of the block."""
        start, sealed, was = len(self.events), len(self.sealed), self.screened
        self.screened = True
        try:
            yield
        finally:
            self.screened = was
            self.sealed[sealed:] = range(start, len(self.events))

    @contextmanager
    def in_secret(self) -> Generator[None]:
        """Seal the rolls of the block and the events that only tell. What changes stays public."""
        start, was = len(self.events), self.screened
        self.screened = True
        try:
            yield
        finally:
            self.screened = was
            events = enumerate(self.events[start:], start)
            telling = [place for place, it in events if type(it).apply is Event.apply]
            self.sealed[:] = sorted({*self.sealed, *telling})

    def die(self, who: str, purpose: str, sides: int, secret: bool = False) -> int:
        """Roll one die. The rules name the purpose; a player's words never do."""
        return self.roll(who, purpose, (sides,), secret)[0]

    def pool(self, who: str, purpose: str, dice: int, sides: int, secret: bool = False) -> Numbers:
        """Roll like dice, the first of which explodes. Its faces come first."""
        return self.roll(who, purpose, (sides,) * dice, secret, exploding) if dice > 0 else ()

    def throw(self, who: str, purpose: str, how: Callable[[Draw], T], secret: bool = False) -> T:
        """One roll whose dice depend on its faces: `how` draws them, and does nothing else."""
        results: list[T] = []
        self.roll(who, purpose, (), secret, lambda draw, _, __: results.append(how(draw)))
        return results[-1]

    def roll(
        self,
        who: str,
        purpose: str,
        sides: Numbers,
        secret: bool = False,
        further: Further | None = None,
    ) -> Numbers:
        """Roll these dice together, and then any that the rule `further` draws."""
        dice, state = self.dice, self._state
        if secret := secret or self.screened:
            dice, purpose = self.secret_dice, f"secret {purpose}"
        roller = state.rollers.get(who, "")
        stream = stream_of(roller or who, purpose)
        n, rerolls = state.counters.get(stream, 0), 0
        faces = () if self.recording else dice.faces(stream, n, sides)
        if further or self.recording:
            throw = RollInProgress(
                who, purpose, secret, stream, n, dice, sides, further, sides, faces
            )
            if self.recording:
                if not throw.needs_no_dice():
                    self.recording.repeat_rulings(self)
                self._make(throw)
                dice, n = throw.dice, throw.n
            elif further:
                further(throw.draw, sides, faces)
            rerolls = len(throw.faces) - len(sides) if further is exploding else 0
            sides, faces = throw.sides, throw.faces
        if faces:
            key = dice.key
            n = None if key is None else n
            source, kept = dice.source, dice.kept
            rolled = DiceRolled(who, purpose, sides, faces, key, n, source, kept, roller, rerolls)
            if secret:
                self.seal(rolled)
            else:
                self.emit(rolled)
        return faces

    def _make(self, throw: RollInProgress) -> None:
        if not (self.recording and self.recording.repeat(throw)):
            throw.make(throw.dice, throw.n)

    def ask(
        self, who: str, topic: str, question: str, choices: tuple[str, ...], usually: str = ""
    ) -> str:
        """Have whoever plays `who` choose. `usually` is taken unasked, unless they want asking."""
        if len(choices) == 1:
            return choices[0]
        standing = self._state.standing.get(f"{who}\n{topic}", usually)
        if standing != ASK:
            for choice in (standing, usually):
                if choice in choices:
                    return choice
        if self.screened:  # The question would give the secret away.
            return NO if NO in choices else choices[0]
        request = DecisionRequested(who, topic, question, choices)
        self.emit(request)
        if self.recording:
            self.recording.repeat_rulings(self)
        choice = (self.recording and self.recording.answer(request)) or self._choose(request)
        self.emit(DecisionAnswered(who, topic, choice))
        return choice

    def _choose(self, request: DecisionRequested) -> str:
        answers: list[Command] = [Answer(request.who, choice) for choice in request.choices]
        return request.choices[answers.index(self.chooser(self.game, answers))]
