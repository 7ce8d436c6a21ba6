"""95% confidence intervals."""

from collections.abc import Callable
from math import exp, log, sqrt
from statistics import NormalDist

Interval = tuple[float, float]
PairedInterval = Callable[[int, int, int], Interval]
"""For a difference of win rates, from the runs gained, the runs lost, and all the runs."""

Z = NormalDist().inv_cdf(0.975)
_RISK = 0.05
_STAKES = [0.9 / 2**n for n in range(7)]


def rate_interval(wins: int, runs: int) -> Interval:
    """Wilson's interval, which stays honest near 0% and 100%."""
    weight = runs + Z**2
    middle = (wins + Z**2 / 2) / weight
    reach = Z * sqrt(wins * (runs - wins) / max(runs, 1) + Z**2 / 4) / weight
    return (middle - reach if wins else 0.0), (middle + reach if wins < runs else 1.0)


def paired_interval(gained: int, lost: int, runs: int, among: int = 1) -> Interval:
    """Agresti and Min's interval for a difference of rates, from the pairs that ended apart.

    It is wide enough that `among` such intervals all hold at once (Bonferroni).
    """
    z = NormalDist().inv_cdf(1 - _RISK / 2 / among)
    pairs, net = runs + 2, gained - lost
    reach = z * sqrt(gained + lost + 1 - net**2 / pairs) / pairs
    return max(net / pairs - reach, -1.0), min(net / pairs + reach, 1.0)


def anytime_interval(gained: int, lost: int, runs: int, among: int = 1) -> Interval:
    """Like `paired_interval`, but it holds however often one looks and whenever one stops.

    A gambler bets on every run that the difference is above some value. If that is the true one
    the bets are fair, so the chance that his purse ever grows 40-fold is at most 1 in 40 (Ville's
    inequality). The values at which it has grown so much are ruled out.
    """
    enough = 2 * among / _RISK
    return _lowest(gained, lost, runs, enough), -_lowest(lost, gained, runs, enough)


def _lowest(gained: int, lost: int, runs: int, enough: float) -> float:
    outcomes = (1, gained), (0, runs - gained - lost), (-1, lost)

    def purse(value: float) -> float:
        """It is split evenly among bets of several sizes, none of which can lose it all."""
        growths = (
            sum(times * log(1 + stake * (it - value) / (1 + value)) for it, times in outcomes)
            for stake in _STAKES
        )
        return sum(exp(min(it, 100)) for it in growths) / len(_STAKES)

    low, high = -1.0, (gained - lost) / max(runs, 1)
    while high - low > 1e-4:
        middle = (low + high) / 2
        low, high = (middle, high) if purse(middle) >= enough else (low, middle)
    return low


def pairing_gain(wins: int, gained: int, lost: int, runs: int) -> float | None:
    """How many times the runs unpaired dice would need for the same interval."""
    other = wins + gained - lost
    unpaired = wins * (runs - wins) + other * (runs - other)
    paired = (gained + lost) * runs - (gained - lost) ** 2
    return unpaired / paired if paired else None
