"""Dice without a game."""

import os
from array import array
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from ..domain.notation import Odds, Rollable, read_dice
from ..domain.refusal import NotUnderstood
from ..domain.text.names import listed
from .rulesets import ruleset

_noise: list[int] = []
"""The system's randomness, fetched in bulk: asking for each die takes longer than the roll."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_noise.clear)  # Or both would roll the same.


class RollResult(Struct, frozen=True, gc=False):
    dice: str
    total: int
    faces: tuple[int, ...]
    working: str
    success: bool | None
    comment: str


@lru_cache(maxsize=1024)
def _read(dice: str, rules: str | None) -> Rollable:
    if rules is None:
        return read_dice(dice)
    system = ruleset(rules)
    return system.dice(dice, system.game().house)


def roll(dice: str, rules: str | None = None, faces: Sequence[int] = ()) -> RollResult:
    """Roll typed dice, with a system's meaning if `rules` names one. Nothing is logged."""
    read, drawn = _read(dice, rules), list[int]()

    def draw(sides: int) -> int:
        if not faces:
            try:
                face = _noise.pop() % sides + 1
            except IndexError:
                _noise.extend(array("Q", os.urandom(4096)))
                return draw(sides)
        elif len(drawn) == len(faces):
            raise NotUnderstood(f"Too few faces: {read.text} needs another d{sides}.")
        elif not 1 <= (face := faces[len(drawn)]) <= sides:
            raise NotUnderstood(f"A d{sides} cannot show {face}.")
        drawn.append(face)
        return face

    result = read.throw(draw)
    if len(faces) > len(drawn):
        spare = listed(map(str, faces[len(drawn) :]))
        raise NotUnderstood(f"Too many faces: {read.text} has no die for {spare}.")
    return RollResult(
        read.text, result.total, tuple(drawn), result.working, result.success, read.comment
    )


def odds(dice: str, rules: str | None = None) -> Odds:
    """The exact odds of typed dice."""
    return _read(dice, rules).odds()
