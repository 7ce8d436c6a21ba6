"""The laws of playtests: they play the same game as the table, from any start."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from ...domain.dice import Dice
from ...domain.game import Game
from ...domain.refusal import Refused
from ...domain.scenario import Prepared
from ...domain.table import Table
from ..simulation.playing import simulate
from ..studies.hindsight import crossroads
from ..studies.runs import play
from .trial import Trial


def a_simulation_is_the_same_game(trial: Trial) -> None:
    file, session = trial.file, trial.begin()
    table, _ = simulate(file.rules, file.scenario, str(trial.seed), file.rules.greedy)
    if session.state().active:
        session.auto()
    played = [it for record in session.records() if record.kind != "aside" for it in record.events]
    assert played == table.events


def a_prepared_scenario_is_the_same_game(trial: Trial) -> None:
    """Its steps are worked out in one game, and must suit the next ones, on other dice."""
    scenario = trial.file.scenario
    prepared = Prepared(scenario)

    def outcome(set_up: Callable[[Table[Game]], None], seed: str) -> object:
        table = Table(trial.file.rules.game(), *Dice.seeded(seed))
        set_up(table)
        return table.events, table.sealed, table.game

    for seed in (f"{trial.seed}/{n}" for n in range(4)):
        same = outcome(prepared.set_up, seed) == outcome(scenario.set_up, seed)
        assert same, "a step of the scenario rests on a die, or `set_up` does more than its steps"


def odds_can_be_asked_for_after_every_record(trial: Trial) -> None:
    """They are refused only where there is nothing to play out."""
    session, random = trial.played(), Random(trial.seed)
    records = range(1, session.status().records + 1)
    searched = random.choice(records)
    for n in records:
        game = session.state(at=n)
        if not any(it.can_end() for it in game.under_way()):
            with suppress(Refused):
                crossroads(session, n, "greedy", "greedy")
                raise AssertionError(f"after record {n} there are odds of no encounter")
            continue
        party = "search:2" if n == searched else "greedy"
        variants = crossroads(session, n, party, "greedy", rounds=1).variants
        for variant in variants[:1] if n == searched else (variants[0], random.choice(variants)):
            fault = play(variant, str(trial.seed), 0).fault
            assert not fault, f"after record {n}, {' '.join(variant.settings)}: {fault}"
