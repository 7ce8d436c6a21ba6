"""Setting up what a file may hold in every system, beside the system's own cast and content."""

from collections.abc import Iterator
from functools import partial

from ..game import Game
from ..scenario import Scenario, Step
from ..table import Table
from ..text.decoding import at
from ..text.names import tidy
from ..values.gm_layer import Thing, Treasure
from .adventures import preparing
from .party_arriving import arriving, settling
from .treasure import TreasureHidden


def before_the_cast(game: Game, scenario: Scenario) -> Iterator[Step]:
    yield from arriving(game, scenario)


def after_the_cast(game: Game, scenario: Scenario) -> Iterator[Step]:
    yield from settling(game, scenario)


def left_for_later(
    game: Game, scenario: Scenario, earlier: frozenset[str], prepared_as: str
) -> Iterator[Step]:
    """The steps that hide the treasure and prepare the encounters.

    `earlier` are those who were in play before, and `prepared_as` names an adventure's part.
    """
    things: list[Thing] = []
    for n, entry in enumerate(scenario.treasure, 1):
        with at(f"treasure[{n}]"):
            things.append(Thing(tidy(entry.name), entry.count))
    if things:
        yield partial(_hide, things, earlier, prepared_as)
    yield from preparing(game, scenario.encounters)


def _hide(
    things: list[Thing], earlier: frozenset[str], prepared_as: str, table: Table[Game]
) -> None:
    game = table.game
    encounter = next((it for it in game.active if it not in earlier), prepared_as)
    treasure = [Treasure(it, encounter) for it in things]
    for it in treasure:
        table.seal(TreasureHidden(it))
    if prepared_as and game.named.keys() <= earlier:  # Nobody guards it.
        game.uncover(table, treasure)
