"""Quick versions of benchmarks/error_rates.py and benchmarks/catalogue_study.py."""

from random import Random

import catalogue_study
import error_rates
import pytest
from playtest_kit import plan

from radlog.playtest import compare, sweep

ONCE_MISPLAYED = ("Laser Rifle, as the only weapon", "ability Web", "hack item Shotgun, as")


@pytest.mark.parametrize("curve", ["a few foes, steep", "a fine scale, straight", "in steps"])
def test_the_intervals_of_tune_hold_on_a_quarter_of_the_runs_of_bisection(curve):
    random, rates = Random(0), error_rates.CURVES[curve]
    found = [error_rates.tuned(random, rates, 1000) for _ in range(40)]
    # At a true 95%, fewer than 35 of 40 would hold once in 70 tries.
    assert sum(error_rates.holds(rates, it.between) for it, _ in found) >= 35
    assert (
        sum(it.rate_interval[0] <= rates[it.place] <= it.rate_interval[1] for it, _ in found) >= 35
    )
    assert found[0][1] < 0.27 * error_rates.bisected(random, rates, 1000)[1]


def test_stopping_early_seldom_finds_a_difference_that_is_not_there():
    random = Random(0)
    found = [error_rates.compared(random, 0.1, 0.1, most=1000) for _ in range(60)]
    assert sum(not low <= 0 <= high for (low, high), _ in found) <= 3


def test_a_comparison_stops_as_soon_as_it_is_clear_and_has_played_the_usual_runs():
    variants = sweep("reference-fight", "thug.count=2,8")
    early = compare(variants, plan(5000), until_clear=True)
    runs = early.variants[0].runs
    assert early.differences[0].clear
    assert runs <= 60
    assert early.wins == compare(variants, plan(runs)).wins


def test_the_default_agent_blunders_with_none_of_a_sample_of_the_catalogues():
    entries = [*catalogue_study.entries()]
    known = [it for it in entries if any(name in it[0] for name in ONCE_MISPLAYED)]
    assert len(known) == len(ONCE_MISPLAYED)
    for name, pairings in known + entries[::30]:
        for pairing in pairings:
            assert not catalogue_study.blunder(pairing, few=12, many=60), name
