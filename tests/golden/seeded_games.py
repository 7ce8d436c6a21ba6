"""Note what seeded games do: python tests/golden/seeded_games.py [SCENARIO ...]

Each line of digests/SCENARIO.txt stands for all the events of one game. They guard against
change and prove no rule right, so note them again whenever a ruleset's version is raised.
"""

import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import msgspec

from radlog.domain.table import first
from radlog.playtest.simulation.playing import simulate
from radlog.session import scenarios
from radlog.session.scenario_files.loading import read_scenario

FOLDER = Path(__file__).with_name("digests")
GAMES = 200


def at_random(seed):
    pick = Random(seed).choice
    return lambda _, options: pick(list(options))


def digests(scenario, games=GAMES):
    file = read_scenario(scenario)
    for seed in map(str, range(games)):
        for name, agent in (("first", first), ("random", at_random(seed))):
            table, _ = simulate(file.rules, file.scenario, seed, agent)
            digest = sha256(msgspec.json.encode([table.events, table.sealed])).hexdigest()
            yield f"{name} {seed} {digest[:10]}"


def noted(scenario):
    return (FOLDER / f"{scenario}.txt").read_text().splitlines()


if __name__ == "__main__":
    for scenario in sys.argv[1:] or [it.name for it in scenarios()]:
        (FOLDER / f"{scenario}.txt").write_text("".join(f"{it}\n" for it in digests(scenario)))
