"""The playtest runner: workers, memory, and what paired dice save.

As a script, it takes the larger number of runs of the memory test: bench_playtest.py 1000000
"""

import subprocess
import sys
from time import perf_counter

from measure import row, side_by_side

from radlog.playtest import Plan, compare, playtest, variant

_PEAK = """
import resource, sys
from radlog.playtest import Plan, playtest, variant
playtest(variant("reference-fight", party="first", foes="first"), Plan(int(sys.argv[1]), 0, 2))
whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
print(max(resource.getrusage(who).ru_maxrss for who in whose))
"""
PAIRS = (
    ("reference-fight", "house.flat_enemy_damage=on"),
    ("reference-fight", "characters.hp=11"),
    ("warehouse-demon", "demon.energy=48"),
)


def runs_per_second(workers, runs):
    """With the start-up of the workers."""
    fight, start = variant("reference-fight", party="first", foes="first"), perf_counter()
    playtest(fight, Plan(runs, 0, workers))
    return runs / (perf_counter() - start)


def peak_kib(runs):
    """Of the largest process: the runner or a worker."""
    # A process inherits its parent's peak, so a small shell goes between.
    command = ["sh", "-c", '"$@" && true', "sh", sys.executable, "-c", _PEAK, str(runs)]
    done = subprocess.run(command, capture_output=True, check=True)
    return int(done.stdout) / (1024 if sys.platform == "darwin" else 1)


def main(most=100_000):
    runs = min(most, 60_000)
    rates = side_by_side(
        lambda: runs_per_second(2, runs), lambda: runs_per_second(1, runs), rounds=1 + most // 10**6
    )
    row("two workers / one", *rates, "runs/s")
    row(f"peak memory at {most:,} runs / at 10,000", peak_kib(most), peak_kib(10_000), "KiB")
    for scenario, setting in PAIRS:
        runs = min(most, 1_000)
        study = compare([variant(scenario), variant(scenario, setting)], Plan(runs, 0))
        gain = study.differences[0].pairing_gain
        row(f"unpaired / paired, {setting}"[:44], gain * runs, runs, "runs")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
