"""What rule code holds in its hand: the game, the dice, and somebody to ask."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .decisions import ASK, Answer, DecisionAnswered, DecisionRequested
from .dice import Dice, DiceRolled
from .events import Event

if TYPE_CHECKING:
    from .commands import Command

G = TypeVar("G", covariant=True)
T = TypeVar("T")

Draw = Callable[[int], int]
"""Rolls one die with so many sides."""
Chooser = Callable[[Any, Iterable["Command"]], "Command"]
"""Picks one of the options, seeing the game."""

_ALONE = [(number,) for number in range(101)]
"""Shared, so that rolling one die leaves the garbage collector nothing to look at."""


def first(_: Any, options: Iterable[Command]) -> Command:
    for option in options:
        return option
    raise ValueError("There is no option to choose.")


def exploding(draw: Draw, dice: int, sides: int) -> tuple[int, ...]:
    """The first die is rolled again for as long as it shows its top face; the others follow."""
    faces = [draw(sides)]
    while faces[-1] == sides:
        faces.append(draw(sides))
    return (*faces, *[draw(sides) for _ in range(dice - 1)])


class Table(Generic[G]):
    """Runs commands straight through, as a simulation does. `LiveTable` can also wait."""

    def __init__(self, game: G, dice: Dice, secret_dice: Dice, chooser: Chooser = first) -> None:
        self.game: G = game
        self.dice = dice
        self.secret_dice = secret_dice
        self.chooser = chooser
        self.events: list[Event] = []
        self.sealed: list[int] = []
        """Which of `events` are for the GM alone."""
        self._state: Any = game
        self._named: dict[str, Any] = getattr(game, "named", {})
        self._counters: dict[str, int] = self._state.counters
        self._screened = False

    def emit(self, event: Event) -> None:
        """Record a public event and apply it."""
        self.events.append(event)
        # `apply_to`, spelled out: this line runs for every event of every simulation.
        event.apply(self._named[event.who] if event.local else self._state)  # pyright: ignore

    def seal(self, event: Event) -> None:
        """Record an event for the GM alone. No public event may need it in order to apply."""
        self.sealed.append(len(self.events))
        self.emit(event)

    @contextmanager
    def behind_the_screen(self) -> Generator[None]:
        """Seal every event and roll of the block."""
        start, sealed, was = len(self.events), len(self.sealed), self._screened
        self._screened = True
        try:
            yield
        finally:
            self._screened = was
            self.sealed[sealed:] = range(start, len(self.events))

    def die(self, who: str, purpose: str, sides: int, secret: bool = False) -> int:
        """Roll one die. The rules name the purpose; a player's words never do."""
        dice = self.dice
        if secret or self._screened or sides > 100 or type(dice) is not Dice:
            return self._roll(who, purpose, (sides,), secret)[0]
        # Most rolls of most games come this way, so it does by hand what `roll` and `emit` do.
        stream = f"{who}\n{purpose}"
        counters = self._counters
        n = counters.get(stream, 0)
        counters[stream] = n + 1
        since, draws = dice.leading.get(stream) or dice.lead(stream, n)
        if not since <= n < since + 4:
            since, draws = dice.lead(stream, n)
        face = (draws[n - since] * sides >> 32) + 1
        self.events.append(DiceRolled(who, purpose, _ALONE[sides], _ALONE[face], dice.key, n))
        return face

    def roll(
        self, who: str, purpose: str, sides: tuple[int, ...], secret: bool = False
    ) -> tuple[int, ...]:
        """Roll these dice together."""
        if len(sides) == 1:
            return (self.die(who, purpose, sides[0], secret),)
        return self._roll(who, purpose, sides, secret) if sides else ()

    def _roll(
        self, who: str, purpose: str, sides: tuple[int, ...], secret: bool
    ) -> tuple[int, ...]:
        dice = self.dice
        if secret or self._screened:
            dice, purpose = self.secret_dice, f"secret {purpose}"
            self.sealed.append(len(self.events))
        stream = f"{who}\n{purpose}"
        n = self._counters.get(stream, 0)
        self._counters[stream] = n + 1
        if type(dice) is Dice:
            faces = dice.faces(stream, n, sides)
        else:  # Stand-ins for the dice give their faces one by one.
            faces = tuple([dice.face(stream, n, j, size) for j, size in enumerate(sides)])
        self.events.append(DiceRolled(who, purpose, sides, faces, dice.key, n))
        return faces

    def throw(self, who: str, purpose: str, how: Callable[[Draw], T], secret: bool = False) -> T:
        """One roll whose dice depend on its faces, as when they explode: `how` draws them."""
        secret = secret or self._screened
        dice = self.secret_dice if secret else self.dice
        if secret:
            purpose = f"secret {purpose}"
        stream = f"{who}\n{purpose}"
        n = self._counters.get(stream, 0)
        sides: list[int] = []
        faces: list[int] = []

        def draw(size: int) -> int:
            face = dice.face(stream, n, len(faces), size)
            sides.append(size)
            faces.append(face)
            return face

        result = how(draw)
        if faces:
            rolled = DiceRolled(who, purpose, tuple(sides), tuple(faces), dice.key, n)
            (self.seal if secret else self.emit)(rolled)
        return result

    def pool(
        self, who: str, purpose: str, dice: int, sides: int, secret: bool = False
    ) -> tuple[int, ...]:
        """Roll like dice, the first of which explodes: `throw` with `exploding`, but quicker."""
        secret = secret or self._screened
        source = self.secret_dice if secret else self.dice
        if type(source) is not Dice:  # Stand-ins for the dice give their faces one by one.
            return self.throw(who, purpose, lambda draw: exploding(draw, dice, sides), secret)
        if secret:
            purpose = f"secret {purpose}"
            self.sealed.append(len(self.events))
        stream = f"{who}\n{purpose}"
        counters = self._counters
        n = counters.get(stream, 0)
        counters[stream] = n + 1
        faces, drawn, wild = source.four(stream, n, 0, sides), 4, 0
        while faces[wild] == sides:
            wild += 1
            if wild == drawn:
                faces += source.four(stream, n, drawn >> 2, sides)
                drawn += 4
        dice += wild
        while drawn < dice:
            faces += source.four(stream, n, drawn >> 2, sides)
            drawn += 4
        faces = faces[:dice]
        self.events.append(DiceRolled(who, purpose, (sides,) * dice, faces, source.key, n))
        return faces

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
        request = DecisionRequested(who, topic, question, choices)
        self.emit(request)
        choice = self._choose(request)
        self.emit(DecisionAnswered(who, topic, choice))
        return choice

    def _choose(self, request: DecisionRequested) -> str:
        answers = [Answer(request.who, choice) for choice in request.choices]
        chosen: Any = self.chooser(self.game, answers)
        return request.choices[answers.index(chosen)]
