"""What a RADS scenario holds, and adding Extras in play."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from msgspec import Meta, structs

from ...commands import NewName
from ...kit.spawning import Adding, Crowd, seats_of, spawning
from ...refusal import AgainstTheRules, NotUnderstood
from ...scenario import Entry, Scenario, Step, each_entry, emitting, sealing
from ...text.decoding import at
from ...text.names import listed, meant, without_number
from ..basics.placing import HexLabel, deploy_the_fighting, laid_out, placed_near, standing_on
from ..events.fighters import (
    CreatureDefined,
    ExtraArrived,
    ExtraMeasured,
    FreeRadArrived,
    WeaponDefined,
)
from ..state.entries import ALWAYS_TO_HAND, Creature, GearEntry
from ..state.fighters import Extra
from ..state.grid import BattleMap
from ..state.terms import (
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
from ..state.world import CREATURES, WEAPONS, RadsWorld
from .creation import armed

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

    def arrivals(self, game: RadsWorld) -> Iterator[Step]:
        best = self.best or ("quick" if self.worst == "forceful" else "forceful")
        most = self.max_energy or max(FULL_ENERGY, self.energy or 0)
        arrival = FreeRadArrived(
            game.new_name(self.name),
            self.speciality,
            (self.moves[0], self.moves[1]),
            best,
            self.worst or ("quick" if best == "careful" else "careful"),
            most if self.energy is None else self.energy,
            most,
            armed(game, self.gear),
            self.job,
            self.gift,
        )
        if fault := arrival.build().fault():
            raise AgainstTheRules(fault)
        yield emitting(arrival)
        if self.hex:
            yield standing_on(game, arrival.who, self.hex)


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
    looks_demonic: bool | None = None
    count: Crowd = 1
    hex: str = ""
    hidden: bool = False

    def creature(self, game: RadsWorld) -> Creature:
        given = {key: value for key in _NUMBERS if (value := getattr(self, key)) is not None}
        if kind := CREATURES.get(game, self.like) if self.like else CREATURES.find(game, self.name):
            return structs.replace(kind, **given)
        if missing := [key for key in _NEEDED if key not in given]:
            if not given:
                CREATURES.require(
                    game, self.name, f"give its {listed(missing)}, or say `like` whom."
                )
            known = listed(CREATURES.names(game), "or")
            raise NotUnderstood(
                f"{self.name} needs its {listed(missing)}, or to be `like` {known}."
            )
        return Creature(self.name, **given)

    def arrivals(self, game: RadsWorld) -> Iterator[Step]:
        it, arrived = self.creature(game), list[str]()
        # Under another name than its kind's, a demon passes for human until it is hit.
        disguised = self.like and not meant(self.name, [it.name])
        looks = it.demonic and not disguised if self.looks_demonic is None else self.looks_demonic

        def one(who: str) -> Iterator[Step]:
            yield emitting(ExtraArrived(who, looks))
            yield sealing(_measured(who, it))
            if self.hex and arrived and not self.hidden:
                yield emitting(placed_near(game, game.extras[who], self.hex))
            elif self.hex:
                yield standing_on(game, who, self.hex, self.hidden)
            arrived.append(who)

        return spawning(game, self.name, self.count, self.hidden, one)


def _measured(who: str, it: Creature) -> ExtraMeasured:
    scores = it.attack, it.defence, it.tactics, it.energy, it.damage, it.fearless
    return ExtraMeasured(who, *scores, (it.demonic, it.range, it.movement, it.attacks))


def imagined(game: RadsWorld, extra: Extra) -> ExtraMeasured:
    """Guess its secrets: it is taken for the creature of its name, or else for a Demon or an Agent
    by its looks."""
    usual = CREATURES.get(game, "Demon" if extra.looks_demonic else "Agent")
    return _measured(extra.name, CREATURES.find(game, without_number(extra.name)) or usual)


class RadsScenario(Scenario, frozen=True, kw_only=True):
    SHOWN = ("map", "enemies.hex", "enemies.demonic", "enemies.looks_demonic")

    map: BattleMap | None = None
    gear: Annotated[tuple[GearEntry, ...], Meta(max_length=1_000)] = ()
    creatures: Annotated[tuple[Creature, ...], Meta(max_length=1_000)] = ()
    characters: tuple[RadEntry, ...] = ()
    enemies: tuple[ExtraEntry, ...] = ()

    def arrivals(self, game: RadsWorld) -> Iterator[Step]:
        names = WEAPONS.spellings(game, [it.name for it in self.gear])
        for n, (name, entry) in enumerate(zip(names, self.gear, strict=True), 1):
            with at(f"gear[{n}]"):
                if name in ALWAYS_TO_HAND:
                    raise NotUnderstood(f"{name} is what everybody has. Pick another name.")
                yield sealing(WeaponDefined(structs.replace(entry, name=name).weapon()))
        names = CREATURES.spellings(game, [it.name for it in self.creatures])
        for name, creature in zip(names, self.creatures, strict=True):
            yield sealing(CreatureDefined(structs.replace(creature, name=name)))
        if self.map:
            with at("map"):
                yield emitting(laid_out(self.map))
        yield from each_entry("characters", self.characters, lambda it: it.arrivals(game))
        yield from each_entry("enemies", self.enemies, lambda it: it.arrivals(game))
        if self.map and game.active:
            yield deploy_the_fighting

    def players(self) -> Mapping[str, str]:
        return seats_of(self.characters)


class Add(Adding):
    """Add Extras: a known creature, one `like` it, or one with scores of its own."""

    verb = "add"

    name: Annotated[NewName, CREATURES.suggest]
    like: Annotated[str, CREATURES.pick] = ""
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
    looks_demonic: bool = False
    count: Crowd = 1
    hex: HexLabel = ""
    hidden: bool = False

    def arrivals(self, game: RadsWorld) -> Iterable[Step]:
        # A switch that is not typed leaves the creature's own as it is.
        given = {key: value for key, value in structs.asdict(self).items() if value is not False}
        return ExtraEntry(**given).arrivals(game)
