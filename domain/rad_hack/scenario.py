"""A Rad-Hack scenario: its cast, and the GM's own additions to the catalogues."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, TypeVar, cast

from msgspec import Meta, structs

from ..kit.spawning import seats_of
from ..refusal import AgainstTheRules
from ..scenario import Entry, Scenario, Step, each_entry, emitting, sealing
from ..text.names import plain, spelled, tidy
from .book.effects import BANDS, SPECIAL_GAINS, Band, Condition, Count, Effect, Move, Positive
from .book.entries import SLUGS, Ability, Die, Item, Model, Profession, Species
from .characters.entering import HeroEntry
from .core.seats import boarding
from .harm.radiation import Zone
from .state.catalogues import CONDITIONS, ITEMS, MODELS, ContentAdded
from .state.fighter import Fighter
from .state.vehicle import FULL_TANK, CarArrived, MotionChanged
from .state.wasteland import Play, Wasteland
from .vehicles.driving import Alight
from .world.enemies import EnemyEntry

_AT_MOST = Meta(max_length=500)


class VehicleEntry(Entry):
    """Of a `model`, or of the model that it is named after, or else with `hp` of its own."""

    name: str
    model: str = ""
    hp: Positive | None = None
    ap: Count | None = None
    fuel: Die = FULL_TANK
    at: Band = "close"
    crew: tuple[str, ...] = ()
    moving: bool = False

    def arrivals(self, game: Wasteland) -> Iterator[Step]:
        name = game.new_name(self.name)
        if self.hp and not self.model and not MODELS.find(game, name):
            model = Model(name, self.hp)
        else:
            model = MODELS.get(game, self.model or name)
        ap = model.ap if self.ap is None else self.ap
        model = structs.replace(model, hp=self.hp or model.hp, ap=ap)
        if len(self.crew) > model.seats:
            raise AgainstTheRules(f"{name} seats {model.seats}.")
        yield emitting(CarArrived(name, model, self.fuel, BANDS.index(self.at)))
        if self.moving and self.crew and self.fuel:
            yield emitting(MotionChanged(name, True, game.clock))
        for who in self.crew:
            who = spelled(who, [it.name for it in game.each(Fighter)], "character")
            rider = game.fighters[who]
            if rider.vehicle:
                yield Alight(who).run
            yield from map(emitting, boarding(game, rider, game.cars[name]))


class RadHackScenario(Scenario, frozen=True, kw_only=True):
    SHOWN = (
        *("items", "abilities", "conditions", "professions", "models"),
        *("creatures.hd", "creatures.machine", "creatures.human", "creatures.on_meeting"),
        *("enemies.hd", "enemies.machine", "enemies.human", "enemies.at"),
        # Which creature it is shows in its HD and in whether it is a machine or a human.
        "enemies.creature",
    )

    characters: tuple[HeroEntry, ...] = ()
    enemies: tuple[EnemyEntry, ...] = ()
    vehicles: tuple[VehicleEntry, ...] = ()
    radiation: Literal["low", "moderate", "high", "extreme"] | None = None

    items: Annotated[tuple[Item, ...], _AT_MOST] = ()
    abilities: Annotated[tuple[Ability, ...], _AT_MOST] = ()
    conditions: Annotated[tuple[Condition, ...], _AT_MOST] = ()
    professions: Annotated[tuple[Profession, ...], _AT_MOST] = ()
    models: Annotated[tuple[Model, ...], _AT_MOST] = ()
    creatures: Annotated[tuple[Species, ...], _AT_MOST] = ()

    def arrivals(self, game: Wasteland) -> Iterator[Step]:
        yield from self._content(game)
        if all(hero.hp for hero in self.characters):
            yield from self._cast(game)
        else:
            # Dice decide who has a companion, and so which names are still free.
            yield self._roll_cast
        if self.radiation:
            yield Zone(self.radiation).run

    def _content(self, game: Wasteland) -> Iterator[Step]:
        """Players never see the GM's creatures, but for those that turn up."""
        public = ContentAdded(
            _tidied(self.items),
            _tidied(self.abilities),
            _tidied(self.conditions),
            _tidied(self.professions),
            _tidied(self.models),
        )
        secret = ContentAdded(creatures=_tidied(self.creatures))
        if public.added:
            yield emitting(public)
        if secret.added:
            yield sealing(secret)
        for entry in (*public.added, *secret.added):
            _check(game, entry)

    def _cast(self, game: Wasteland) -> Iterator[Step]:
        yield from each_entry("characters", self.characters, lambda it: it.arrivals(game))
        yield from each_entry("enemies", self.enemies, lambda it: it.arrivals(game))
        yield from each_entry("vehicles", self.vehicles, lambda it: it.arrivals(game))

    def _roll_cast(self, table: Play) -> None:
        for step in self._cast(table.game):
            step(table)

    def players(self) -> Mapping[str, str]:
        return seats_of(self.characters)


_Named = TypeVar("_Named", Item, Ability, Condition, Profession, Model, Species)


def _tidied(entries: tuple[_Named, ...]) -> tuple[_Named, ...]:
    return tuple(structs.replace(it, name=tidy(it.name)) for it in entries)


def _check(
    game: Wasteland, entry: Item | Ability | Condition | Profession | Model | Species
) -> None:
    """A name that leads nowhere is refused now, not in the middle of a fight."""
    for part in _parts(entry):
        if isinstance(part, Effect) and isinstance(part.gain, str):
            if plain(part.gain) not in SPECIAL_GAINS:
                CONDITIONS.get(game, part.gain)
        elif isinstance(part, Item):
            for poison in part.loads:
                CONDITIONS.get(game, poison)
        elif isinstance(part, Profession):
            for name in [name for grant in part.gear for name in grant.items]:
                if plain(name) != plain(SLUGS):
                    ITEMS.get(game, name)
        elif isinstance(part, Move):
            if isinstance(entry, Species) and not part.name:
                raise AgainstTheRules(f"Each move of {entry.name} needs a name.")
            if not part.target and any(it.attack and not it.to for it in part.does):
                raise AgainstTheRules(f'An attack of {entry.name} needs: target = "foe"')


def _parts(value: object) -> Iterator[Entry]:
    if isinstance(value, Entry):
        yield value
        yield from _parts(structs.astuple(value))
    elif isinstance(value, tuple):
        for part in cast(tuple[object, ...], value):
            yield from _parts(part)
