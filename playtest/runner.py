"""Playing a scenario many times."""

import secrets
from time import perf_counter

from msgspec import Struct

from ..domain.encounter import Encounter
from ..domain.names import resolve
from ..domain.refusal import NotUnderstood
from ..domain.table import first
from ..session.scenario_files import read_scenario
from .simulation import simulate


class Report(Struct, frozen=True):
    runs: int
    wins: int
    win_rate: float
    actions: int
    seconds: float
    seed: str


def playtest(scenario: str, runs: int, seed: str | None = None, agent: str = "greedy") -> Report:
    if runs < 1:
        raise NotUnderstood("A playtest needs at least one run.")
    file = read_scenario(scenario)
    agents = {"first": first, "greedy": file.rules.greedy}
    chooser = agents[resolve(agent, agents, "agent")]
    seed = secrets.token_hex(4) if seed is None else seed
    wins = actions = 0
    start = perf_counter()
    for run in range(runs):
        table, taken = simulate(file.rules, file.scenario, f"{seed}/{run}", chooser)
        actions += taken
        wins += any(it.outcome in file.scenario.wins for it in table.game.each(Encounter))
    return Report(runs, wins, wins / runs, actions, perf_counter() - start, seed)
