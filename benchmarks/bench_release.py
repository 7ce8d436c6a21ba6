"""`radlog playtest` under the default agent, on one core, beside release 0.1.0.

As a script, it also takes scenario files: bench_release.py mine.toml yours.toml
"""

import json
import os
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
    """Into a folder of its own, with today's dependencies. Returns the environment that uses it."""
    checkout, site = Path(folder, "checkout"), Path(folder, "site")
    pip = sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"
    for command in (
        ("git", "clone", "-q", "--no-checkout", HERE.parent, checkout),
        ("git", "-C", checkout, "checkout", "-q", "--detach", RELEASE),
        (*pip, "--target", site, checkout),
    ):
        subprocess.run(command, check=True)
    env = {**os.environ, "PYTHONPATH": str(site)}
    where = python(env, "-c", "import radlog.domain; print(radlog.domain.__file__)")
    assert where.startswith(str(site)), f"Today's radlog hides the release: {where}"
    return env


def python(env, *words):
    command = [sys.executable, *words]
    return subprocess.run(command, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout


def playtest(env, scenario, runs):
    """The report, whose seconds leave out the start of the process."""
    words = scenario, "--runs", str(runs), "--seed", "bench", "--workers", "1", "--json"
    return json.loads(python(env, "-m", "radlog.interfaces.cli", "playtest", *words))


def rates(release, scenario, seconds, rounds):
    """Actions per second: today's, and the release's."""
    runs = max(1, round(20 * seconds / playtest(release, scenario, 20)["seconds"]))

    def rate(env):
        report = playtest(env, scenario, runs)
        return report["actions"] / report["seconds"]

    return side_by_side(lambda: rate(os.environ), lambda: rate(release), rounds=rounds)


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
