"""A scenario or content file, and the GM's commands that bring its things into play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from msgspec import Meta, field, structs

from ..aggregates import Character
from ..commands import After, Command, NewName, Pick
from ..common.rulings import bring_in, join_the_only_encounter
from ..events import Event
from ..refusal import AgainstTheRules
from ..scenario import Entry, Scenario
from ..text.names import plain, require_distinct, spelled, tidy
from .arrivals import EnemyArrived, HeroArrived, Measured
from .content import (
    BodyEntry,
    Build,
    Catalogue,
    CreatureEntry,
    Few,
    GearEntry,
    Many,
    standard_catalogue,
    standard_creatures,
    with_entries,
)
from .fighter import Cover
from .gear import Item
from .inventory import require_room
from .radiation import place_source
from .rulings import VisibilityChanged
from .shots import Visibility
from .skills import Skill
from .tables import Count, Position, Positive
from .vehicles import CarArrived
from .wild import roll_plain

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

Crowd = Annotated[int, Meta(ge=1, le=100)]


class SkillDefined(Event):
    name: str
    skill: Skill

    def apply(self, game: Fallout) -> None:
        game.skills[self.name] = self.skill

    def tell(self) -> str:
        return f"The GM adds the {self.skill.attribute} skill {self.name}."


class GearDefined(Event):
    item: Item

    def apply(self, game: Fallout) -> None:
        game.gear[plain(self.item.name)] = self.item

    def tell(self) -> str:
        return f"The GM adds the {self.item.name} to the gear."


class CreatureDefined(Event):
    build: Build

    def apply(self, game: Fallout) -> None:
        game.creatures[plain(self.build.name)] = self.build

    def tell(self) -> str:
        return f"The GM adds the {self.build.name} to the creatures."


def catalogue_of(game: Fallout) -> Catalogue:
    standard = standard_catalogue()
    return Catalogue(standard.skills | game.skills, with_entries(standard.gear, game.gear.values()))


def _creature(name: str, own: Mapping[str, Build], catalogue: Catalogue) -> Build:
    names = [*[it.name for it in own.values()], *standard_creatures()]
    name = spelled(name, names, "creature")
    return own.get(plain(name)) or standard_creatures()[name].build(catalogue)


def _measure(table: FalloutTable, who: str, build: Build, secret: bool) -> None:
    bp, (dice, pips) = build.bp, build.codes["Endurance"]
    # On this roll a 6 explodes, but a 1 does no harm.
    if build.rolls_bp and dice and table.game.house.wild_die != "off":
        bp += pips + sum(table.pool(who, "Body Points", dice, 6, secret))
    elif build.rolls_bp:
        bp += pips + roll_plain(table, who, "Body Points", dice, secret)
    measured = Measured(who, max(1, bp), build.codes, build.armour, build.plates, build.damage)
    (table.seal if secret else table.emit)(measured)


class HeroEntry(BodyEntry, kw_only=True):
    player: str = ""
    character_points: Count = 5
    luck_points: Count = 1
    position: Position = 0
    cover: Cover = "none"

    def build(self, catalogue: Catalogue) -> Build:
        build = super().build(catalogue)
        require_room(build.name, build.codes, build.figure.items)
        return build

    def arrive(self, table: FalloutTable, build: Build) -> Character:
        who, points = table.game.new_name(build.name), (self.character_points, self.luck_points)
        table.emit(HeroArrived(who, build.figure, self.position, self.cover, *points))
        _measure(table, who, build, False)
        return table.game.named[who]


class EnemyEntry(Entry):
    creature: str
    name: str = ""
    count: Crowd = 1
    position: Position = 10
    cover: Cover = "none"
    bp: Positive | None = None
    hidden: bool = False

    def arrive(self, table: FalloutTable, build: Build) -> list[Character]:
        if self.bp:
            build = structs.replace(build, bp=self.bp, rolls_bp=False)
        names = table.game.next_names(self.name or build.name, self.count)
        for who in names:
            bring_in(table, self.hidden, self._spawn, table, who, build)
        return [] if self.hidden else [table.game.named[who] for who in names]

    def _spawn(self, table: FalloutTable, who: str, build: Build) -> None:
        kind = tidy(self.name or build.name)
        table.emit(EnemyArrived(who, build.figure, self.position, self.cover, kind))
        _measure(table, who, build, True)


class VehicleEntry(Entry):
    name: str
    bp: Positive
    armour: Count = 0
    move: Positive = 30
    position: Position = 0

    def arrive(self, table: FalloutTable) -> None:
        who = table.game.new_name(self.name)
        table.emit(CarArrived(who, self.bp, self.armour, self.move, self.position))


class HazardEntry(Entry):
    hazard: str
    position: Position = 0
    dice: str = ""
    radius: Positive | None = None
    name: str = ""


class _Prepared(NamedTuple):
    """A file's entries, with every name looked up."""

    skills: dict[str, Skill]
    gear: list[Item]
    creatures: list[Build]
    heroes: list[Build]
    enemies: list[Build]


class FalloutScenario(Scenario, frozen=True, kw_only=True, dict=True):
    visibility: Visibility | None = None
    skills: Annotated[dict[str, Skill], Many] = field(default_factory=dict[str, Skill])
    gear: Annotated[tuple[GearEntry, ...], Many] = ()
    creatures: Annotated[tuple[CreatureEntry, ...], Many] = ()
    characters: Annotated[tuple[HeroEntry, ...], Few] = ()
    enemies: Annotated[tuple[EnemyEntry, ...], Few] = ()
    vehicles: Annotated[tuple[VehicleEntry, ...], Few] = ()
    hazards: Annotated[tuple[HazardEntry, ...], Few] = ()

    def _prepare(self, known: Catalogue, creatures: Mapping[str, Build]) -> _Prepared:
        require_distinct(self.skills, "skill")
        require_distinct([it.name for it in self.gear], "item")
        require_distinct([it.name for it in self.creatures], "creature")
        spellings = {plain(name): name for name in known.skills}
        skills = {spellings.get(plain(it)) or _skill_name(it): of for it, of in self.skills.items()}
        gear = [entry.item(known.skills | skills) for entry in self.gear]
        catalogue = Catalogue(known.skills | skills, with_entries(known.gear, gear))
        own = [entry.build(catalogue) for entry in self.creatures]
        creatures = {**creatures, **{plain(it.name): it for it in own}}
        heroes = [entry.build(catalogue) for entry in self.characters]
        enemies = [_creature(entry.creature, creatures, catalogue) for entry in self.enemies]
        return _Prepared(skills, gear, own, heroes, enemies)

    @cached_property
    def _for_a_new_game(self) -> _Prepared:
        """A playtest sets the same scenario up thousands of times."""
        return self._prepare(standard_catalogue(), {})

    def arrive(self, table: FalloutTable) -> list[Character]:
        game = table.game
        if game.skills or game.gear or game.creatures:
            prepared = self._prepare(catalogue_of(game), game.creatures)
        else:
            prepared = self._for_a_new_game
        for name, skill in prepared.skills.items():
            table.emit(SkillDefined(name, skill))
        for event in (*map(GearDefined, prepared.gear), *map(CreatureDefined, prepared.creatures)):
            table.seal(event)
        if self.visibility:
            table.emit(VisibilityChanged(self.visibility))
        heroes = zip(self.characters, prepared.heroes, strict=True)
        arrived = [entry.arrive(table, build) for entry, build in heroes]
        for vehicle in self.vehicles:
            vehicle.arrive(table)
        for hazard in self.hazards:
            place_source(table, *structs.astuple(hazard))
        for entry, build in zip(self.enemies, prepared.enemies, strict=True):
            arrived += entry.arrive(table, build)
        return arrived

    def players(self) -> Mapping[str, str]:
        return {hero.name: hero.player or hero.name for hero in self.characters}


def _skill_name(name: str) -> str:
    if ":" in name:
        raise AgainstTheRules(f"A colon marks a specialisation, so {name!r} cannot be a skill.")
    return tidy(name)


def _creatures(game: Fallout, _: Mapping[str, Any]) -> Iterable[str]:
    names = (*standard_creatures(), *[it.name for it in game.creatures.values()])
    return {plain(name): name for name in names}.values()


class Add(Command):
    """Add enemies. They join the fight under way, unless they are hidden."""

    verb = "add"

    creature: Annotated[str, Pick("creature", _creatures)]
    called: NewName = ""
    count: Crowd = 1
    position: Annotated[Position, After("at")] = 10
    cover: Cover = "none"
    bp: Positive | None = None
    hidden: bool = False

    def run(self, table: FalloutTable) -> None:
        build = _creature(self.creature, table.game.creatures, catalogue_of(table.game))
        for enemy in EnemyEntry(*structs.astuple(self)).arrive(table, build):
            join_the_only_encounter(table, enemy)

    def is_secret(self, game: Fallout) -> bool:
        return True


class AddVehicle(Command):
    """Add a vehicle."""

    verb = "vehicle"

    name: NewName
    bp: Positive = 40
    armour: Count = 0
    move: Positive = 30
    position: Annotated[Position, After("at")] = 0

    def run(self, table: FalloutTable) -> None:
        VehicleEntry(*structs.astuple(self)).arrive(table)
