"""Who is in a Rad-Hack scenario, and adding enemies in play."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, field, structs

from ..aggregates import Character
from ..commands import Command, NewName
from ..events import Fact
from ..game import Game
from ..gm import bring_in, join_the_only_encounter
from ..names import spelled, tidy
from ..scenario import Scenario
from ..table import Table
from .classes import CLASSES, ClassName
from .creature import CreatureArrived, spawn
from .fighter import Count, Positive
from .gear import GEAR, Die, Item
from .hero import HeroArrived
from .vehicle import CarArrived

HitDice = Annotated[int, Meta(ge=1, le=100)]


class Entry(Fact, forbid_unknown_fields=True):
    pass


class ItemEntry(Entry):
    item: str
    name: str = ""
    die: Die | None = None


class StatsEntry(Entry):
    STR: Count = 10
    DEX: Count = 10
    CON: Count = 10
    INT: Count = 10
    WIS: Count = 10
    CHA: Count = 10


class HeroEntry(Entry):
    name: str
    hp: Positive
    kind: ClassName = field(name="class", default="Human")
    stats: StatsEntry = StatsEntry()
    level: Positive = 1
    gear: tuple[str | ItemEntry, ...] = ()
    player: str = ""


class EnemyEntry(Entry):
    name: str
    hd: HitDice
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    hp: Positive | None = None
    ap: Count | None = None
    ranged: bool = False
    hidden: bool = False

    def arrive(self, table: Table[Game]) -> list[Character]:
        game, arrived = table.game, list[Character]()
        for name in game.next_names(self.name, self.count):
            arrival = CreatureArrived(name, self.hd, self.ranged)
            bring_in(table, self.hidden, spawn, table, arrival, self.hp, self.ap)
            arrived.append(game.named[name])
        return [] if self.hidden else arrived


class VehicleEntry(Entry):
    name: str
    hp: Positive
    ap: Count = 0


def _item(entry: str | ItemEntry) -> Item:
    entry = ItemEntry(entry) if isinstance(entry, str) else entry
    item = GEAR[spelled(entry.item, GEAR, "item")]
    die = item.die if entry.die is None else entry.die
    return structs.replace(item, name=tidy(entry.name or item.name), die=die)


@lru_cache(maxsize=256)
def _arrival(entry: HeroEntry) -> HeroArrived:
    items = tuple(map(_item, entry.gear))
    ap = CLASSES[entry.kind].own_ap + sum(item.ap for item in items if item.die)
    weapon = next((item.name for item in items if item.kind in ("melee", "ranged")), "")
    stats = structs.astuple(entry.stats)
    return HeroArrived(
        tidy(entry.name), entry.kind, entry.level, stats, entry.hp, ap, items, weapon
    )


class RadHackScenario(Scenario, frozen=True, kw_only=True):
    characters: tuple[HeroEntry, ...] = ()
    enemies: tuple[EnemyEntry, ...] = ()
    vehicles: tuple[VehicleEntry, ...] = ()

    def arrive(self, table: Table[Game]) -> list[Character]:
        game, arrived = table.game, list[Character]()
        for hero in self.characters:
            name = game.new_name(hero.name)
            table.emit(_arrival(hero))
            arrived.append(game.named[name])
        for car in self.vehicles:
            table.emit(CarArrived(game.new_name(car.name), car.hp, car.ap))
        for enemy in self.enemies:
            arrived += enemy.arrive(table)
        return arrived

    def players(self) -> Mapping[str, str]:
        return {hero.name: hero.player or hero.name for hero in self.characters}


class Add(Command):
    """Add enemies. They join the fight under way, unless they are hidden."""

    verb = "add"

    name: NewName
    hd: HitDice = 1
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    hp: Positive | None = None
    ap: Count | None = None
    ranged: bool = False
    hidden: bool = False

    def run(self, table: Table[Game]) -> None:
        for enemy in EnemyEntry(*structs.astuple(self)).arrive(table):
            join_the_only_encounter(table, enemy)

    def is_secret(self, game: Any) -> bool:
        return True
