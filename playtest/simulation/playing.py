"""Playing a scenario with no store: the same handlers and events as at the table."""

from collections.abc import Callable

from ...domain.commands import Command
from ...domain.dice import Dice
from ...domain.encounter import Encounter
from ...domain.game import Game
from ...domain.ruleset import Ruleset
from ...domain.scenario import Scenario
from ...domain.table import Chooser, Table
from .retakes import Handler

MOST_ACTIONS = 10_000

Mover = Callable[[Game, Encounter], Command]
"""Picks an encounter's next action. Unlike a `Chooser`, it need not have the options listed."""


def among_options(chooser: Chooser) -> Mover:
    return lambda game, encounter: chooser(game, encounter.options(game))


def simulate(
    rules: Ruleset, scenario: Scenario, seed: str, agent: Chooser
) -> tuple[Table[Game], int]:
    """One game, on the dice that `new --seed` would give it, and how many actions it took."""
    game = rules.game()
    table = Table(game, *Dice.seeded(seed), agent)
    scenario.set_up(table)
    if not game.active:
        return table, 0
    return table, play_out(table, game.the(game.active[0], Encounter), among_options(agent))


def play_out(
    table: Table[Game],
    encounter: Encounter,
    move: Mover,
    last_round: int = MOST_ACTIONS,
    steps: list[tuple[Handler, int]] | None = None,
) -> int:
    """Play until the encounter is decided or the rounds run out.

    Returns how many actions it took. `steps` is given each, with the place of its first event.
    """
    game, events = table.game, table.events
    for actions in range(MOST_ACTIONS):
        if encounter.outcome or encounter.round > last_round:
            return actions
        perform = move(game, encounter).perform
        if steps is not None:
            steps.append((perform, len(events)))
        perform(table)
    return MOST_ACTIONS
