"""Where an agent stands between two others, from games that all three played on the same dice."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from math import sqrt
from typing import NamedTuple

from ..intervals import Interval, Z


class Wins(NamedTuple):
    """Who won on one set of dice."""

    agent: bool
    random: bool
    expert: bool


def place_on_scale(games: Iterable[Wins]) -> tuple[float | None, Interval | None]:
    """The agent's lead over `random` as a percentage of `expert`'s, and its 95% interval.

    There is no place if `expert` has no lead, and no interval unless it has a clear one.
    """
    counts = Counter(games)
    lead = sum(n * (it.expert - it.random) for it, n in counts.items())
    if lead <= 0:
        return None, None
    place = 100 * sum(n * (it.agent - it.random) for it, n in counts.items()) / lead
    reach = _fieller(counts)
    return place, reach and (min(100 * reach[0], place), max(100 * reach[1], place))


def _fieller(counts: Counter[Wins]) -> Interval | None:
    """Every ratio at which the mean of the agent's lead, less so much of expert's, could be 0.

    Two games are added, spread over every outcome, as in Agresti and Min's paired interval.
    """
    outcomes = [Wins(*it) for it in product((False, True), repeat=3)]
    games = counts.total() + 2
    shares = [
        ((counts[it] + 0.25) / games, it.agent - it.random, it.expert - it.random)
        for it in outcomes
    ]
    x, y = sum(p * x for p, x, _ in shares), sum(p * y for p, _, y in shares)
    doubt = Z**2 / games
    a = y * y - doubt * sum(p * (it - y) ** 2 for p, _, it in shares)
    b = x * y - doubt * sum(p * (one - x) * (other - y) for p, one, other in shares)
    c = x * x - doubt * sum(p * (it - x) ** 2 for p, it, _ in shares)
    if a <= 0:
        return None
    root = sqrt(max(b * b - a * c, 0))
    return (b - root) / a, (b + root) / a
