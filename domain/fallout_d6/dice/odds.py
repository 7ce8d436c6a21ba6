"""Exact odds of a die code, Wild Die included."""

from fractions import Fraction
from typing import Any

import icepool  # pyright: ignore[reportMissingTypeStubs]

from ...notation import Odds
from ...notation.odds import odds_of
from ...refusal import PastLimit
from ..state.codes import Code
from ..state.wasteland import WildDie

MOST_NEEDED = 1_000
_LEAST_DEPTH = 12
# An exploding d6 has the mean 21/5, and the Wild Die's other five faces share all but 1/6 of it.
_MEAN_UNLESS_ONE = (Fraction(21, 5) - Fraction(1, 6)) * Fraction(6, 5)


def odds_of_code(code: Code, target: int | None, mode: WildDie) -> Odds:
    dice, pips = code
    pool: Any = icepool
    succeeds = None if target is None else target.__le__
    if mode == "off":
        return odds_of(dice @ pool.d6 + pips, succeeds)
    needed = 0 if target is None else target - pips
    if needed > MOST_NEEDED:
        raise PastLimit(f"Odds are worked out for dice that need at most {MOST_NEEDED:,}.")
    # Every throw that is cut short has already met the target, so the chance is exact.
    exploding = pool.d6.explode(depth=max(_LEAST_DEPTH, needed // 6))
    others = (dice - 1) @ pool.d6
    if mode == "complication":
        after_one = others + 1
    else:
        after_one = pool.d6.lowest(dice - 1, dice - 2) if dice > 2 else pool.Die([0])
    unless_one = pool.Die([2, 3, 4, 5, exploding + 6]) + others
    total = pool.Die([after_one, unless_one], times=[1, 5]) + pips
    mean = (after_one.mean() + 5 * (_MEAN_UNLESS_ONE + others.mean())) / 6 + pips
    return odds_of(total, succeeds, exact_mean=Fraction(mean))
