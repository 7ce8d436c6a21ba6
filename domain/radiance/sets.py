"""Reading a pool: the highest die or one set of equal dice, which wild 8s may join."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product, starmap
from typing import Final, Literal, NamedTuple

from ..text.names import counted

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


_SIZES = range(1, len(_COUNTS))
_NAMES = {it: str(it) for it in starmap(Set, product(_SIZES, range(1, WILD + 1)))}


class Preference:
    """An order of all results. Of the legal ones, that of the greatest `worth` is taken."""

    def __init__(self, worth: Callable[[Set], tuple[int, ...]]) -> None:
        self._order = sorted(_NAMES, key=worth)
        self.rank = {it: n for n, it in enumerate(self._order)}.__getitem__
        self._by_face = [[0] * len(_COUNTS) for _ in range(WILD + 1)]
        for n, (dice, face) in enumerate(self._order):
            self._by_face[face][dice] = n

    def best(self, faces: tuple[int, ...]) -> Set:
        """Each set grows from the wilds, die by die. Part of one never beats every legal result."""
        ranks, top = self._by_face, 0
        sizes = [faces.count(WILD)] * WILD + [0]
        for face in faces:
            dice = sizes[face] = sizes[face] + 1
            if ranks[face][dice] > top:
                top = ranks[face][dice]
        return self._order[top]


HIGHEST: Final = Preference(lambda it: (it.total, it.dice))
"""With no difficulty, as in an opposed roll: the highest total, and then the most dice."""


@lru_cache(maxsize=256)
def against(needed: int, on_failure: FailureChoice) -> Preference:
    """The automatic choice: as many successes as can be had or, failing that, the house's way."""

    def worth(result: Set) -> tuple[int, ...]:
        dice, total = result.dice, result.total
        if total >= needed:
            return 1, dice, total
        return (0, total, -dice) if on_failure == "highest_total" else (0, -dice, total)

    return Preference(worth)


@cache
def sets_of(face: int, rolled: int, wilds: int, highest: bool) -> tuple[Set, ...]:
    """The legal results on a number that was rolled. Only a set of 8s can be trimmed."""
    if face == WILD:
        return tuple(Set(dice, WILD) for dice in range(1, rolled + 1))
    joined = tuple(Set(dice, face) for dice in range(max(rolled, 2), rolled + wilds + 1))
    return (Set(1, face), *joined) if highest else joined


def legal(faces: tuple[int, ...]) -> dict[str, Set]:
    """Every result that a player may name, by its name, the highest first."""
    wilds, top = faces.count(WILD), max(faces)
    found: list[Set] = []
    for face in set(faces):
        found += sets_of(face, faces.count(face), wilds, face == top)
    found.sort(key=HIGHEST.rank, reverse=True)
    return {_NAMES[it]: it for it in found}


def quality(dice: int, success: bool) -> str:
    """'3 successes', '1 loss'."""
    return counted(dice, "success", "successes") if success else counted(dice, "loss", "losses")
