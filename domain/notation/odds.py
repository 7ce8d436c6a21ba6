"""Sums up an icepool die as Odds, for standard notation and for systems with dice of their own."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import icepool  # pyright: ignore[reportMissingTypeStubs]

from .contract import Odds


def odds_of(
    die: icepool.Die[Any],
    succeeds: Callable[[int], bool] | None = None,
    *,
    exact_mean: bool | Fraction = True,
    exact_chance: bool = True,
) -> Odds:
    """The odds of `die`, and its chance of a total that `succeeds`.

    Where cutting an explosion short has changed the mean or the chance, pass False for it.
    `exact_mean` may also be the true mean, if that is known some other way.
    """
    ways = [(total, count) for total, count in die.items() if count]
    whole = die.denominator()
    if isinstance(exact_mean, Fraction):
        mean = exact_mean
    else:
        mean = Fraction(sum(total * count for total, count in ways), whole)
    chance = None
    if succeeds is not None:
        chance = Fraction(sum(count for total, count in ways if succeeds(total)), whole)
    return Odds(
        mean=float(mean),
        chance=None if chance is None else float(chance),
        exact_mean=None if exact_mean is False else _written(mean),
        exact_chance=_written(chance) if chance is not None and exact_chance else None,
        distribution=tuple((total, count / whole) for total, count in ways),
    )


def _written(fraction: Fraction) -> str:
    # str() refuses an int of over 4,300 digits, which a large pool can reach. Decimal does not.
    above, below = Decimal(fraction.numerator), Decimal(fraction.denominator)
    return str(above) if below == 1 else f"{above}/{below}"
