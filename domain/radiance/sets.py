"""Reading a pool: the highest die or one set of equal dice, which wild 8s may join."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Final, Literal, NamedTuple

from ..text.names import counted

WILD: Final = 8
FailureChoice = Literal["highest_total", "fewest_losses"]


_COUNTS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class MatchedSet(NamedTuple):
    """So many dice that show one number. A single die is a set of one."""

    dice: int
    face: int
    wilds: int = 0
    """How many of the dice are 8s that were changed to this number."""

    @property
    def total(self) -> int:
        return self.dice * self.face

    def __str__(self) -> str:
        # In words, so that no set's name begins another's: '4,4' would pass for '4,4,4'.
        return f"{_COUNTS[self.dice]} {self.face}{'s' if self.dice > 1 else ''}"


Worth = tuple[int, ...]


@cache
def sets_of(face: int, rolled: int, wilds: int, highest: bool) -> tuple[MatchedSet, ...]:
    """The legal results on a number that was rolled. Only a set of 8s can be trimmed."""
    if face == WILD:
        return tuple(MatchedSet(dice, WILD) for dice in range(1, rolled + 1))
    joined = tuple(
        MatchedSet(dice, face, dice - rolled) for dice in range(max(rolled, 2), rolled + wilds + 1)
    )
    return (MatchedSet(1, face), *joined) if highest else joined


def results(faces: tuple[int, ...]) -> list[MatchedSet]:
    """All that a player may take from these dice."""
    wilds, top = faces.count(WILD), max(faces)
    found: list[MatchedSet] = []
    for face in set(faces):
        found += sets_of(face, faces.count(face), wilds, face == top)
    return found


class Preference:
    """An order of all results. Of the legal ones, that of the greatest `worth` is taken."""

    def __init__(self, worth: Callable[[MatchedSet], Worth]) -> None:
        self.rank = cache(worth)

    def best(self, faces: tuple[int, ...]) -> MatchedSet:
        return _best(self, *sorted(faces))


@lru_cache(maxsize=65_536)
def _best(preference: Preference, *faces: int) -> MatchedSet:
    """The order of the dice makes no difference, so the same few throws come up again and again."""
    return max(results(faces), key=preference.rank)


HIGHEST: Final = Preference(lambda it: (it.total, it.dice))
"""With no difficulty, as in an opposed roll: the highest total, and then the most dice."""


FAILING: Final[dict[FailureChoice, Preference]] = {
    "highest_total": Preference(lambda it: (-it.wilds, it.total, -it.dice)),
    "fewest_losses": Preference(lambda it: (-it.wilds, -it.dice, it.total)),
}
"""For a roll that fails whatever is taken. Nobody changes a wild only to add a loss."""


@lru_cache(maxsize=256)
def against(needed: int, on_failure: FailureChoice) -> Preference:
    """The automatic choice: as many successes as can be had or, failing that, the house's way."""
    failing = FAILING[on_failure].rank
    return Preference(
        lambda it: (1, it.dice, it.total) if it.total >= needed else (0, *failing(it))
    )


_name = cache(MatchedSet.__str__)


def legal(faces: tuple[int, ...]) -> dict[str, MatchedSet]:
    """Every result by the name that a player gives it, the highest first."""
    return {_name(it): it for it in sorted(results(faces), key=HIGHEST.rank, reverse=True)}


def quality(dice: int, success: bool) -> str:
    """'3 successes', '1 loss'."""
    return counted(dice, "success", "successes") if success else counted(dice, "loss", "losses")
