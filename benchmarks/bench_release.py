"""`radlog playtest` under the default agent, on one core, beside release 0.1.0.

As a script, it also takes scenario files: bench_release.py mine.toml yours.toml
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from measure import HERE, row, side_by_side

RELEASE = "5c0724b"
FIGHTS = (
    "reference-fight",
    "slaver-camp",
    "highway-ambush",
    "raider-toll",
    "glowing-reactor",
    "back-alley",
    "warehouse-demon",
)
UNTUNED = sorted(map(str, HERE.glob("untuned/*.toml")))
"""Fights that no work on speed has looked at."""
SECONDS = 1.0
"""About how long the release takes over each playtest."""


def install_release(folder):
    """Returns its Python. In today's environment it would find today's rulesets too."""
    checkout, python = Path(folder, "checkout"), Path(folder, "venv/bin/python")
    for command in (
        ("git", "clone", "-q", "--no-checkout", HERE.parent, checkout),
        ("git", "-C", checkout, "checkout", "-q", "--detach", RELEASE),
        (sys.executable, "-m", "venv", python.parents[1]),
        (python, "-m", "pip", "install", "-qq", checkout),
    ):
        subprocess.run(command, check=True)
    return python


def playtest(python, scenario, runs):
    """The report, whose seconds leave out the start of the process."""
    words = scenario, "--runs", str(runs), "--seed", "bench", "--workers", "1", "--json"
    command = python, "-P", "-m", "radlog.interfaces.cli", "playtest", *words
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def rates(release, scenario, seconds, rounds):
    """Actions per second: today's, and the release's."""
    runs = max(1, round(20 * seconds / playtest(release, scenario, 20)["seconds"]))

    def rate(python):
        report = playtest(python, scenario, runs)
        return report["actions"] / report["seconds"]

    return side_by_side(lambda: rate(sys.executable), lambda: rate(release), rounds=rounds)


def main(*files, seconds=SECONDS, rounds=3):
    with tempfile.TemporaryDirectory() as folder:
        release, ratios = install_release(folder), []
        for scenario in (*FIGHTS, *UNTUNED, *files):
            ours, theirs = rates(release, scenario, seconds, rounds)
            row(f"{Path(scenario).stem} / 0.1.0", ours, theirs, "actions/s")
            ratios.append(ours / theirs)
    print(f"  The geometric mean is {geometric_mean(ratios):.2f}x, the lowest {min(ratios):.2f}x.")


if __name__ == "__main__":
    main(*sys.argv[1:])
