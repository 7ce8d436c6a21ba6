"""Bringing characters, enemies and vehicles into play, from a file or by a command."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import structs

from ...commands import After, Command, NewName
from ...events import Sum
from ...kit.spawning import Adding, Crowd, spawning
from ...refusal import AgainstTheRules
from ...scenario import Entry, Step, emitting, sealing
from ...text.names import tidy
from ..events.arrivals import CarArrived, EnemyArrived, HeroArrived, Measured, Outfitted
from ..gear.carrying import is_overloaded
from ..secrecy import at_first_sight, emit_numbers
from ..state.builds import Build
from ..state.fighter import Cover, Fighter
from ..state.tables import Count, Position, Positive
from ..state.wasteland import FalloutTable, Wasteland
from .entries import CREATURES, BodyEntry


def _measuring(who: str, build: Build, sealed: bool) -> Step:
    """The step that gives a fighter its numbers."""
    measured = Measured(who, build.bp, build.codes, build.armour, build.plates, build.damage)
    if build.rolls_bp:
        return partial(_roll_body_points, measured)
    return sealing(measured) if sealed else emitting(measured)


def _roll_body_points(base: Measured, table: FalloutTable) -> None:
    """On this roll the Wild Die's 6 explodes, but its 1 takes nothing away."""
    fighter, (dice, pips) = table.game.fighters[base.who], base.codes["Endurance"]
    if dice and table.game.house.wild_die != "off":
        faces = table.pool(base.who, "Body Points", dice, 6, fighter.sealed)
    else:
        faces = table.roll(base.who, "Body Points", (6,) * dice, fighter.sealed)
    total = base.bp + sum(faces) + pips
    added = ("pips", pips), ("base", base.bp), ("no less than 1", max(0, 1 - total))
    working = Sum(max(1, total), faces, tuple(it for it in added if it[1]))
    emit_numbers(table, fighter, structs.replace(base, bp=working.total, working=working))


class HeroEntry(BodyEntry, kw_only=True):
    player: str = ""
    character_points: Count = 5
    luck_points: Count = 1
    position: Position = 0
    cover: Cover = "none"

    def arrivals(self, game: Wasteland) -> Iterator[Step]:
        build, points = self.build(game), (self.character_points, self.luck_points)

        who = game.new_name(build.name)
        yield emitting(HeroArrived(who, build.figure, self.position, self.cover, *points))
        yield _measuring(who, build, sealed=False)
        if reason := is_overloaded(game.fighters[who]):
            raise AgainstTheRules(reason)


class EnemyEntry(Entry):
    creature: str
    name: str = ""
    count: Crowd = 1
    position: Position = 10
    cover: Cover = "none"
    bp: Positive | None = None
    hidden: bool = False

    def arrivals(self, game: Wasteland) -> Iterator[Step]:
        found = CREATURES.get(game, self.creature)
        build = found if isinstance(found, Build) else found.build(game)
        if self.bp:
            build = structs.replace(build, bp=self.bp, rolls_bp=False)
        kind, seen = tidy(self.name or build.name), at_first_sight(build.figure)

        def one(who: str) -> Iterator[Step]:
            yield emitting(EnemyArrived(who, seen, self.position, self.cover, kind))
            yield sealing(Outfitted(who, build.name, build.figure))
            yield _measuring(who, build, sealed=True)

        return spawning(game, kind, self.count, self.hidden, one)


def imagine(table: FalloutTable, enemy: Fighter) -> None:
    """Guess its secrets: it is taken for the creature of its name, or else for the one that looks
    most like it."""
    builds = [
        it if isinstance(it, Build) else it.build(table.game)
        for it in CREATURES.entries(table.game)
    ]

    def likeness(it: Build) -> tuple[bool, ...]:
        figure = it.figure
        return it.name == enemy.kind, figure.species == enemy.species, figure.held == enemy.held

    build = max(builds, key=likeness)
    table.seal(Outfitted(enemy.name, build.name, build.figure))
    _measuring(enemy.name, build, sealed=True)(table)


class VehicleEntry(Entry):
    name: str
    bp: Positive
    armour: Count = 0
    move: Positive = 30
    position: Position = 0

    def arrival(self, game: Wasteland) -> CarArrived:
        return CarArrived(game.new_name(self.name), self.bp, self.armour, self.move, self.position)


class Add(Adding):
    """Add enemies. They join the fight under way, unless they are hidden."""

    verb = "add"
    routine = True

    creature: Annotated[str, CREATURES.pick]
    called: NewName = ""
    count: Crowd = 1
    position: Annotated[Position, After("at")] = 10
    cover: Cover = "none"
    bp: Positive | None = None
    hidden: bool = False

    def arrivals(self, game: Wasteland) -> Iterator[Step]:
        return EnemyEntry(*structs.astuple(self)).arrivals(game)


class AddVehicle(Command):
    """Add a vehicle."""

    verb = "vehicle"
    routine = True

    name: NewName
    bp: Positive = 40
    armour: Count = 0
    move: Positive = 30
    position: Annotated[Position, After("at")] = 0

    def run(self, table: FalloutTable) -> None:
        table.emit(VehicleEntry(*structs.astuple(self)).arrival(table.game))
