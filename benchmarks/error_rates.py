"""Do `tune` and `compare --until-clear` err as seldom as they say? Tried on known win rates.

python benchmarks/error_rates.py [TRIALS]
"""

import sys
from math import exp, sqrt
from random import Random
from statistics import fmean

from radlog.playtest.intervals import anytime_interval
from radlog.playtest.studies.balance import is_settled, looks
from radlog.playtest.studies.crossing import Crossing

CURVES = {
    "a few foes, steep": [1 / (1 + exp(1.6 * (n - 3.4))) for n in range(12)],
    "hit points, rising": [1 / (1 + exp(-(n - 9) / 3)) for n in range(30)],
    "diminishing returns": [0.97 * (1 - exp(-n / 6)) for n in range(30)],
    "a fine scale, straight": [0.05 + 0.9 * n / 199 for n in range(200)],
    "in steps": [0.05 + 0.11 * (n // 3) for n in range(27)],
    "nearly level": [0.6 + 0.01 * n for n in range(20)],
    "out of reach": [0.1 + 0.05 * n for n in range(10)],
}
"""The true win rate at each value."""
TARGET = 0.7


def wins(random, chance, runs):
    return sum(random.random() < chance for _ in range(runs))


def tuned(random, rates, runs):
    """What `tune` finds, and the runs that it takes."""
    search, played = Crossing(len(rates), TARGET, runs), 0
    for place, lot in search.lots():
        search.add(place, wins(random, rates[place], lot), lot)
        played += lot
    return search.answer(), played


def bisected(random, rates, runs):
    """The same from plain bisection, with all the runs at each value, as a yardstick."""
    low, high = 0, len(rates) - 1
    seen = {it: wins(random, rates[it], runs) / runs for it in (low, high)}
    while high - low > 1 and (seen[low] < TARGET) != (seen[high] < TARGET):
        middle = (low + high) // 2
        seen[middle] = wins(random, rates[middle], runs) / runs
        same = (seen[middle] < TARGET) == (seen[low] < TARGET)
        low, high = (middle, high) if same else (low, middle)
    return min(seen, key=lambda it: abs(seen[it] - TARGET)), runs * len(seen)


def holds(rates, between):
    """Whether the rate has yet to pass the target at the one value, and has at the other."""
    sign, (low, high) = 1 if rates[-1] > rates[0] else -1, between
    return (low is None or sign * (rates[low] - TARGET) <= 0) and (
        high is None or sign * (rates[high] - TARGET) >= 0
    )


def compared(random, gain, loss, most=20_000):
    """The interval at which `compare` stops, for these chances that a run is gained or lost."""
    gained = lost = runs = 0
    for lot in looks(most):
        for _ in range(lot):
            draw = random.random()
            gained, lost = gained + (draw < gain), lost + (draw > 1 - loss)
        runs += lot
        if is_settled(interval := anytime_interval(gained, lost, runs)):
            break
    return interval, runs


def main(trials):
    random = Random(0)
    print("tune: intervals that hold (value, rate); points off target and runs, beside bisection")
    for name, rates in CURVES.items():
        ours = [tuned(random, rates, 1000) for _ in range(trials)]
        plain = [bisected(random, rates, 1000) for _ in range(trials)]
        value = fmean(holds(rates, it.between) for it, _ in ours)
        rate = fmean(
            it.rate_interval[0] <= rates[it.place] <= it.rate_interval[1] for it, _ in ours
        )
        cells = [
            f"{100 * sqrt(fmean((rates[at] - TARGET) ** 2 for at, _ in found)):5.2f}"
            f" in {fmean(runs for _, runs in found):6,.0f}"
            for found in ([(it.place, runs) for it, runs in ours], plain)
        ]
        print(f"  {name:24}{value:6.1%} {rate:6.1%}   {cells[0]}   {cells[1]}")
    print("compare --until-clear: intervals that hold, and runs")
    for gain, loss in ((0.1, 0.1), (0.02, 0.02), (0.12, 0.09), (0.15, 0.05), (0.3, 0.02)):
        found = [compared(random, gain, loss) for _ in range(trials)]
        held = fmean(low <= gain - loss <= high for (low, high), _ in found)
        runs = fmean(n for _, n in found)
        print(f"  {gain:.0%} gained, {loss:.0%} lost: {held:6.1%} in {runs:,.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
