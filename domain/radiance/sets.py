"""Reading a pool: the highest die or one set of equal dice, which wild 8s may join."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Final, Literal, NamedTuple

from ..names import counted

WILD: Final = 8
FailureChoice = Literal["highest_total", "fewest_losses"]

_COUNTS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class Set(NamedTuple):
    """So many dice that show one number. A single die is a set of one."""

    dice: int
    face: int

    @property
    def total(self) -> int:
        return self.dice * self.face

    def __str__(self) -> str:
        # In words, so that no set's name begins another's: '4,4' would pass for '4,4,4'.
        return f"{_COUNTS[self.dice]} {self.face}{'s' * (self.dice > 1)}"


Preference = Callable[[Set], tuple[int, ...]]
"""Of the legal results, the greatest by this key is taken."""


@cache
def sets_of(face: int, rolled: int, wilds: int, highest: bool) -> tuple[Set, ...]:
    """The legal results on a number that was rolled. Only a set of 8s can be trimmed."""
    if face == WILD:
        return tuple(Set(dice, WILD) for dice in range(1, rolled + 1))
    joined = tuple(Set(dice, face) for dice in range(max(rolled, 2), rolled + wilds + 1))
    return (Set(1, face), *joined) if highest else joined


@lru_cache(maxsize=32_768)
def _legal(faces: tuple[int, ...]) -> tuple[Set, ...]:
    wilds = faces.count(WILD)
    found: list[Set] = []
    for face in set(faces):
        found += sets_of(face, faces.count(face), wilds, face == faces[-1])
    return tuple(sorted(found, key=highest, reverse=True))


def legal(faces: tuple[int, ...]) -> tuple[Set, ...]:
    """Every result that a player may name, the highest first."""
    return _legal(tuple(sorted(faces)))


@lru_cache(maxsize=4096)
def by_name(results: tuple[Set, ...]) -> Mapping[str, Set]:
    return {str(it): it for it in results}


@cache
def highest(result: Set) -> tuple[int, ...]:
    """With no difficulty, as in an opposed roll: the highest total, and then the most dice."""
    return result.total, result.dice


@lru_cache(maxsize=256)
def against(needed: int, on_failure: FailureChoice) -> Preference:
    """The automatic choice: as many successes as can be had or, failing that, the house's way."""

    @cache
    def worth(result: Set) -> tuple[int, ...]:
        dice, total = result.dice, result.total
        if total >= needed:
            return 1, dice, total
        return (0, total, -dice) if on_failure == "highest_total" else (0, -dice, total)

    return worth


def quality(dice: int, success: bool) -> str:
    """'3 successes', '1 loss'."""
    return counted(dice, "success", "successes") if success else counted(dice, "loss", "losses")
