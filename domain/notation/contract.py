"""What the dice of every game system offer: a throw and its odds."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

Draw = Callable[[int], int]
"""From a number of sides to a face. The caller owns the randomness and records the faces."""


class Outcome(Struct, frozen=True, gc=False):
    """One throw. `success` is None when the roll has no target."""

    total: int
    working: str
    success: bool | None = None


class Odds(Struct, frozen=True):
    """The exact fields are fractions such as "11/20", or None where only an estimate is known."""

    mean: float
    chance: float | None
    exact_mean: str | None
    exact_chance: str | None
    distribution: tuple[tuple[int, float], ...]
    degrees: tuple[tuple[str, float], ...] = ()
    """The chance of each degree of success or failure, in a system that has them."""


class Rollable(Protocol):
    """A roll that has been read and can be thrown any number of times."""

    @property
    def text(self) -> str:
        """The tidy form, with its target and without its comment."""
        ...

    @property
    def comment(self) -> str: ...

    def throw(self, draw: Draw) -> Outcome: ...

    def odds(self) -> Odds: ...
