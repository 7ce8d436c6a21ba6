"""Treasure that waits in secret until its encounter is won or the GM uncovers it."""

from collections.abc import Iterable
from typing import Annotated

from ..commands import Pick, TableCommand
from ..events import TableEvent
from ..game import Game
from ..table import Table
from ..text.names import spelled
from ..values.gm_layer import Treasure


class TreasureHidden(TableEvent):
    """Always sealed."""

    treasure: Treasure

    def apply(self, game: Game) -> None:
        game.treasure += (self.treasure,)

    def tell(self) -> str:
        it = self.treasure
        return f"{it.thing} waits to be found{it.encounter and f' in {it.encounter}'}."


def _unfound(game: Game, _: object) -> Iterable[str]:
    return dict.fromkeys(name for it in game.treasure for name in _names(it) if name)


def _names(treasure: Treasure) -> tuple[str, str]:
    return treasure.encounter, treasure.thing.name


class Uncover(TableCommand):
    """Let the party find an adventure's treasure: one thing, or all of an encounter's. It is then
    on the ground. Winning an encounter does this by itself."""

    verb = "uncover"
    routine = True

    name: Annotated[str, Pick("treasure", _unfound)]

    def run(self, table: Table[Game]) -> None:
        game = table.game
        name = spelled(self.name, _unfound(game, None), "treasure")
        of_an_encounter = [it for it in game.treasure if it.encounter == name]
        game.uncover(
            table, of_an_encounter or [it for it in game.treasure if name in _names(it)][:1]
        )

    def is_secret(self, game: Game) -> bool:
        """It may name an encounter of which the players have never heard."""
        return True
