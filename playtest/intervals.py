"""95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)


def rate_interval(wins: int, runs: int) -> Interval:
    """Wilson's interval, which stays honest near 0% and 100%."""
    weight = runs + _Z**2
    middle = (wins + _Z**2 / 2) / weight
    reach = _Z * sqrt(wins * (runs - wins) / max(runs, 1) + _Z**2 / 4) / weight
    return (middle - reach if wins else 0.0), (middle + reach if wins < runs else 1.0)


def paired_interval(gained: int, lost: int, runs: int) -> Interval:
    """Agresti and Min's interval for a difference of rates, from the pairs that ended apart."""
    pairs, net = runs + 2, gained - lost
    reach = _Z * sqrt(gained + lost + 1 - net**2 / pairs) / pairs
    return max(net / pairs - reach, -1.0), min(net / pairs + reach, 1.0)


def pairing_gain(wins: int, gained: int, lost: int, runs: int) -> float | None:
    """How many times the runs unpaired dice would need for the same interval."""
    other = wins + gained - lost
    unpaired = wins * (runs - wins) + other * (runs - other)
    paired = (gained + lost) * runs - (gained - lost) ** 2
    return unpaired / paired if paired else None
