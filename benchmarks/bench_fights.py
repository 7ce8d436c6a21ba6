"""Simulated play on one core, with every event emitted."""

from pathlib import Path
from time import perf_counter

from measure import peer, row, side_by_side

from radlog.domain.table import first
from radlog.playtest import Plan, playtest, variant
from radlog.playtest.simulation.match import Match
from radlog.session import scenarios

RUNS = 2_000
CORE = Path(__file__).with_name("reference-core.toml")


def play(file, runs):
    """Actions and events per second. The file is read once, and set up anew for each run."""
    opening, actions, events = variant(file).start, 0, 0
    start = perf_counter()
    for run in range(runs):
        match = Match(opening, f"bench/{run}")
        match.play(match.begin(first))
        actions, events = actions + match.actions, events + len(match.table.events)
    seconds = perf_counter() - start
    return actions / seconds, events / seconds


def study(file, agent, runs):
    """Actions per second as `radlog playtest` counts them, with all its bookkeeping."""
    report = playtest(variant(file, party=agent, foes=agent), Plan(runs, "bench", workers=1))
    return report.actions / report.seconds


def d20_script():
    result = peer("d20_fight.py", RUNS)
    return result["actions"] / result["seconds"]


def main():
    files = {file.name: file for file in scenarios()}
    reference = files.pop("reference-fight")
    rates = side_by_side(lambda: play(reference, RUNS)[0], d20_script)
    row("reference-fight / a script on d20", *rates, "actions/s")
    for agent in ("first", "greedy"):
        rates = side_by_side(lambda agent=agent: study(reference, agent, RUNS), d20_script)
        row(f"a playtest of it, by {agent} / the script", *rates, "actions/s")
    for agent in ("first", "greedy"):
        rates = side_by_side(lambda agent=agent: study(CORE, agent, RUNS), d20_script)
        row(
            f"a playtest of its core as a freeform file, by {agent} / the script",
            *rates,
            "actions/s",
        )
    for name, file in files.items():
        rates = side_by_side(
            lambda file=file: play(file, 200)[1], lambda: play(reference, 500)[1], rounds=3
        )
        row(f"{name} / reference-fight", *rates, "events/s")
    for name, file in files.items():
        rates = side_by_side(
            *(lambda it=it, file=file: study(file, it, 200) for it in ("greedy", "first")), rounds=3
        )
        row(f"a playtest of {name}, greedy / first", *rates, "actions/s")
