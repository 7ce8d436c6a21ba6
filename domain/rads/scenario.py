"""What a RADS scenario holds, and adding Extras in play."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, structs

from ..aggregates import Character
from ..commands import Command, NewName, Pick, Suggest
from ..common.rulings import bring_in, join_the_only_encounter
from ..refusal import NotUnderstood
from ..scenario import Entry, Scenario
from ..table import Table
from ..text.names import known_as, listed, require_distinct, spelled
from .board import Board
from .catalogue import (
    DEBRIS,
    UNARMED,
    Creature,
    CreatureDefined,
    GearEntry,
    WeaponDefined,
    creatures,
    weapons,
)
from .creation import armed, bring
from .extra import spawn
from .free_rad import FreeRadArrived
from .placing import HexLabel, deploy_the_fighting, grid_in_play, hex_called, lay_out, put, put_near
from .terms import (
    DEATH,
    FULL_ENERGY,
    Approach,
    Count,
    Positive,
    Range,
    Score,
    Spaces,
    Speciality,
    TacticalMove,
)

_NUMBERS = Creature.__struct_fields__[1:]
_NEEDED = ("attack", "defence", "tactics", "energy")


class RadEntry(Entry):
    name: str
    speciality: Speciality
    moves: Annotated[tuple[TacticalMove, ...], Meta(min_length=2, max_length=2)]
    best: Approach | None = None
    worst: Approach | None = None
    job: str = ""
    gift: str = ""
    energy: Annotated[int, Meta(gt=DEATH, le=10_000)] | None = None
    max_energy: Positive | None = None
    gear: tuple[str, ...] = ()
    hex: str = ""
    player: str = ""

    def arrive(self, table: Table[Any]) -> Character:
        best = self.best or ("quick" if self.worst == "forceful" else "forceful")
        most = self.max_energy or max(FULL_ENERGY, self.energy or 0)
        arrival = FreeRadArrived(
            table.game.new_name(self.name),
            self.speciality,
            (self.moves[0], self.moves[1]),
            best,
            self.worst or ("quick" if best == "careful" else "careful"),
            most if self.energy is None else self.energy,
            most,
            armed(table.game, self.gear),
            self.job,
            self.gift,
        )
        rad = bring(table, arrival)
        if self.hex:
            put(table, rad, self.hex)
        return rad


class ExtraEntry(Entry):
    """Its numbers are those of the creature that it is `like` or named after, unless given."""

    name: str
    like: str = ""
    attack: Score | None = None
    defence: Score | None = None
    tactics: Score | None = None
    energy: Positive | None = None
    damage: Score | None = None
    demonic: bool | None = None
    range: Range | None = None
    movement: Spaces | None = None
    attacks: Count | None = None
    fearless: bool | None = None
    count: Count = 1
    hex: str = ""
    hidden: bool = False

    def creature(self, game: Any) -> Creature:
        known = creatures(game)
        given = {key: value for key in _NUMBERS if (value := getattr(self, key)) is not None}
        kind = spelled(self.like, known, "creature") if self.like else known_as(self.name, known)
        if kind in known:
            return structs.replace(known[kind], **given)
        if missing := [key for key in _NEEDED if key not in given]:
            raise NotUnderstood(
                f"{self.name} needs its {listed(missing)}, or to be `like` {listed(known, 'or')}."
            )
        return Creature(self.name, **given)

    def arrive(self, table: Table[Any]) -> list[Character]:
        game, arrived = table.game, list[Character]()
        creature = self.creature(game)
        for name in game.next_names(self.name, self.count):
            bring_in(table, self.hidden, spawn, table, name, creature)
            if self.hex and arrived and not self.hidden:
                put_near(table, game.named[name], hex_called(grid_in_play(game), self.hex))
            elif self.hex:
                put(table, game.named[name], self.hex)
            arrived.append(game.named[name])
        return [] if self.hidden else arrived


class RadsScenario(Scenario, frozen=True, kw_only=True):
    map: Board | None = None
    gear: Annotated[tuple[GearEntry, ...], Meta(max_length=1_000)] = ()
    creatures: Annotated[tuple[Creature, ...], Meta(max_length=1_000)] = ()
    characters: tuple[RadEntry, ...] = ()
    enemies: tuple[ExtraEntry, ...] = ()

    def arrive(self, table: Table[Any]) -> list[Character]:
        game = table.game
        require_distinct([it.name for it in self.gear], "gear")
        require_distinct([it.name for it in self.creatures], "creature")
        for entry in self.gear:
            named = structs.replace(entry, name=known_as(entry.name, weapons(game)))
            if named.name in (UNARMED, DEBRIS):
                raise NotUnderstood(f"{named.name} is what everybody has. Pick another name.")
            table.emit(WeaponDefined(named.weapon()))
        for creature in self.creatures:
            name = known_as(creature.name, creatures(game))
            table.seal(CreatureDefined(structs.replace(creature, name=name)))
        if self.map:
            lay_out(table, self.map)
        arrived = [entry.arrive(table) for entry in self.characters]
        for enemy in self.enemies:
            arrived += enemy.arrive(table)
        if self.map and game.active:
            deploy_the_fighting(table)
        return arrived

    def players(self) -> Mapping[str, str]:
        return {rad.name: rad.player or rad.name for rad in self.characters}


def _creatures(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return creatures(game)


class Add(Command):
    """Add Extras: a known creature, one `like` it, or one with scores of its own."""

    verb = "add"

    name: Annotated[NewName, Suggest(creatures)]
    like: Annotated[str, Pick("creature", _creatures)] = ""
    attack: Score | None = None
    defence: Score | None = None
    tactics: Score | None = None
    energy: Positive | None = None
    damage: Score | None = None
    demonic: bool = False
    range: Range | None = None
    movement: Spaces | None = None
    attacks: Count | None = None
    fearless: bool = False
    count: Count = 1
    hex: HexLabel = ""
    hidden: bool = False

    def run(self, table: Table[Any]) -> None:
        # A switch that is not typed leaves the creature's own as it is.
        given = {key: value for key, value in structs.asdict(self).items() if value is not False}
        for extra in ExtraEntry(**given).arrive(table):
            join_the_only_encounter(table, extra)

    def is_secret(self, game: Any) -> bool:
        return True
