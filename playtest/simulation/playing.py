"""Playing a scenario with no store: the same handlers and events as at the table."""

from ...domain.dice import Dice
from ...domain.encounter import Encounter
from ...domain.game import Game
from ...domain.ruleset import Ruleset
from ...domain.scenario import Scenario
from ...domain.table import Chooser, Table
from .retakes import Handler

MOST_ACTIONS = 10_000


def simulate(
    rules: Ruleset, scenario: Scenario, seed: str, agent: Chooser
) -> tuple[Table[Game], int]:
    """One game, on the dice that `new --seed` would give it, and how many actions it took."""
    game = rules.game()
    table = Table(game, *Dice.seeded(seed), agent)
    scenario.set_up(table)
    return table, play_out(table, game.named[game.active[0]]) if game.active else 0


def play_out(
    table: Table[Game],
    encounter: Encounter,
    last_round: int = MOST_ACTIONS,
    steps: list[tuple[Handler, int]] | None = None,
) -> int:
    """Have the table's chooser play until the encounter is decided or the rounds run out.

    Returns how many actions it took. `steps` is given each, with the place of its first event.
    """
    game, choose = table.game, table.chooser
    for actions in range(MOST_ACTIONS):
        if encounter.outcome or encounter.round > last_round:
            return actions
        option = choose(game, encounter.options(game))
        if steps is not None:
            steps.append((option.run, len(table.events)))
        option.run(table)
    return MOST_ACTIONS
