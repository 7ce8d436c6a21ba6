"""What belongs to no fighter and no fight: the map, house rules and the GM's own entries."""

from pathlib import Path
from typing import Final

from ...game import Game, HouseRules, roster
from ...kit.catalogue import Catalogue, read_book
from ...table import Table
from .combat import Combat
from .entries import ALWAYS_TO_HAND, Creature, GearEntry, Weapon
from .fighters import Extra, Fighter, FreeRad
from .grid import BattleMap, grid_of
from .terms import Range

_BOOK = Path(__file__).parents[1] / "data" / "catalogue.toml"


class RadsHouse(HouseRules):
    speciality_once_per_round: bool = False


class RadsWorld(Game):
    WORDS = Game.WORDS | {"board", "gear", "creatures"}

    fighters = roster(Fighter)
    extras = roster(Extra)
    rads = roster(FreeRad)
    fights = roster(Combat)

    house: RadsHouse = RadsHouse()
    board: BattleMap | None = None
    gear: dict[str, Weapon] = {}
    creatures: dict[str, Creature] = {}
    """Like `gear`, the GM's own and the GM's secret."""

    def in_range(self, attacker: Fighter, target: Fighter, range: Range) -> bool:
        """With no map, everybody is."""
        board = self.board
        return board is None or grid_of(board).in_range(attacker.hex, target.hex, range)

    def gap(self, one: Fighter, other: Fighter) -> int:
        """How many spaces apart they are."""
        return grid_of(self.board).distance(one.hex, other.hex) if self.board else 1

    def opponents(self, fight: Combat, fighter: Fighter) -> list[Fighter]:
        return self.those(fight.opponents_of(fighter.side), Fighter)


RadsTable = Table[RadsWorld]

WEAPONS: Final = Catalogue[RadsWorld, Weapon](
    "weapon",
    lambda: (*map(GearEntry.weapon, read_book(_BOOK, "gear", GearEntry)), *ALWAYS_TO_HAND.values()),
    lambda game: game.gear.values(),
)
CREATURES: Final = Catalogue[RadsWorld, Creature](
    "creature",
    lambda: read_book(_BOOK, "creatures", Creature),
    lambda game: game.creatures.values(),
)
