"""Playing a scenario with no store: the same handlers and events as at the table."""

from ..domain.dice import Dice
from ..domain.game import Game
from ..domain.ruleset import Ruleset
from ..domain.scenario import Scenario
from ..domain.table import Chooser, Table

MOST_ACTIONS = 10_000


def simulate(
    rules: Ruleset, scenario: Scenario, seed: str, agent: Chooser
) -> tuple[Table[Game], int]:
    """One game, on the dice that `new --seed` would give it, and how many actions it took."""
    game = rules.game()
    table = Table(game, *Dice.seeded(seed), agent)
    scenario.set_up(table)
    actions, active, named = 0, game.active, game.named
    while active and actions < MOST_ACTIONS:
        agent(game, named[active[0]].options(game)).run(table)
        actions += 1
    return table, actions
