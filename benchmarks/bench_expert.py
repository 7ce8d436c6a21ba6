"""What `expert` wins beside `greedy` and `search:60`, what its training takes, and its speed.

All on one core, in CPU time, and on seeds that training never saw. The arguments are how many games
to train for, and how many `search` plays. With `others`, it tries every built-in scenario
instead, and those of untuned/, by which no setting of the training was chosen.
"""

import sys
from pathlib import Path
from time import process_time

from msgspec import structs

from radlog.playtest import Plan, playtest, train, variant
from radlog.playtest.agents.cast import GAMES
from radlog.session import scenarios

EXAMPLES = Path(__file__).parents[1] / "examples"
UNTUNED = sorted(Path(__file__).with_name("untuned").glob("*.toml"))
FIGHTS = (
    (EXAMPLES / "two-at-the-gate.toml",),
    ("raider-toll", "raider-gunner.count=3"),
    (EXAMPLES / "worn-out-in-the-alley.toml",),
)


def measure(fight, name, agent, runs):
    began = process_time()
    report = playtest(structs.replace(fight, party=agent), Plan(runs, "bench", workers=1))
    pace, (low, high) = runs / (process_time() - began), report.interval
    rate = f"{report.win_rate:4.0%} ({low:.0%} to {high:.0%})"
    print(f"    {name:<10} wins {rate} of {runs:,}, at {pace:,.1f} games/s", flush=True)
    return pace


def study(fight, games, searches):
    began = process_time()
    expert = train(fight, games=games)
    verdict = "passed" if expert.exam.passed else "plays as greedy"
    print(f"  {fight.start.name}: {games:,} games in {process_time() - began:.1f} s; {verdict}")
    measure(fight, "greedy", "greedy", 1_000)
    if not (expert.exam.passed or searches):
        return
    pace = measure(fight, "expert", expert, 1_000)
    if searches:
        measure(fight, "random", "random", 1_000)
        ratio = pace / measure(fight, "search:60", "search:60", searches)
        print(f"    expert plays {ratio:,.0f}x the games/s of search:60")


def main(games=GAMES, searches=100, which=""):
    if which == "others":
        for file in (*UNTUNED, *scenarios()):
            study(variant(file), int(games), 0)
    else:
        for fight in FIGHTS:
            study(variant(*fight), int(games), int(searches))


if __name__ == "__main__":
    main(*sys.argv[1:])
