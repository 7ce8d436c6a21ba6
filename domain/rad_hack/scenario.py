"""A Rad-Hack scenario: its cast, and the GM's own additions to the catalogue."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, cast

from msgspec import Meta, structs

from ..aggregates import Character
from ..refusal import AgainstTheRules
from ..scenario import Scenario
from ..text.names import plain, spelled, tidy
from .catalogue import Ability, ContentAdded, Die, Item, Model, Profession, Species, find, look_up
from .driving import seat
from .effects import BANDS, Band, Condition, Count, Effect, Entry, Move, Positive
from .enemies import EnemyEntry
from .fighter import Fighter, Play
from .paper import HeroEntry
from .radiation import Zone
from .resolve import SPECIAL_GAINS
from .trade import FULL_TANK, SLUGS
from .vehicle import CarArrived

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

    def arrive(self, table: Play) -> None:
        game = table.game
        name = game.new_name(self.name)
        if self.hp and not self.model and not find(game, Model, name):
            model = Model(name, self.hp)
        else:
            model = look_up(game, Model, self.model or name)
        ap = model.ap if self.ap is None else self.ap
        model = structs.replace(model, hp=self.hp or model.hp, ap=ap)
        if len(self.crew) > model.seats:
            raise AgainstTheRules(f"{name} seats {model.seats}.")
        table.emit(CarArrived(name, model, self.fuel, BANDS.index(self.at)))
        car = game.named[name]
        car.set_moving(table, self.moving and bool(self.crew and self.fuel))
        for who in self.crew:
            if who not in game.named:
                who = spelled(who, [it.name for it in game.each(Fighter)], "character")
            seat(table, game.get(who, Fighter), car)


class RadHackScenario(Scenario, frozen=True, kw_only=True):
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

    def arrive(self, table: Play) -> list[Character]:
        public = self.items, self.abilities, self.conditions, self.professions, self.models
        if self.creatures or any(public):
            _add_content(
                table,
                ContentAdded(*map(_tidied, public)),
                ContentAdded(creatures=_tidied(self.creatures)),
            )
        arrived: list[Character] = [hero.arrive(table) for hero in self.characters]
        if [hero for hero in self.characters if hero.hp is None]:
            owners = [it.name for it in arrived]
            arrived += [it for it in table.game.heroes() if it.owner in owners]
        for enemy in self.enemies:
            creatures = enemy.arrive(table)
            arrived += () if enemy.hidden else creatures
        for car in self.vehicles:
            car.arrive(table)
        if self.radiation:
            Zone(self.radiation).run(table)
        return arrived

    def players(self) -> Mapping[str, str]:
        return {hero.name: hero.player or hero.name for hero in self.characters}


def _tidied(entries: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(structs.replace(it, name=tidy(it.name)) for it in entries)


def _add_content(table: Play, public: ContentAdded, secret: ContentAdded) -> None:
    """Players never see the GM's creatures, but for those that turn up."""
    if public.added:
        table.emit(public)
    if secret.added:
        table.seal(secret)
    for entry in (*public.added, *secret.added):
        _check(table, entry)


def _check(table: Play, entry: Any) -> None:
    """A name that leads nowhere is refused now, not in the middle of a fight."""
    game = table.game
    for part in _parts(entry):
        if isinstance(part, Effect) and isinstance(part.gain, str):
            if plain(part.gain) not in SPECIAL_GAINS:
                look_up(game, Condition, part.gain)
        elif isinstance(part, Item):
            for poison in part.loads:
                look_up(game, Condition, poison)
        elif isinstance(part, Profession):
            for name in [name for grant in part.gear for name in grant.items]:
                if plain(name) != plain(SLUGS):
                    look_up(game, Item, name)
        elif isinstance(part, Move):
            if isinstance(entry, Species) and not part.name:
                raise AgainstTheRules(f"Each move of {entry.name} needs a name.")
            if not part.target and any(it.attack and not it.to for it in part.does):
                raise AgainstTheRules(f'An attack of {entry.name} needs: target = "foe"')


def _parts(value: Any) -> Iterator[Entry]:
    if isinstance(value, Entry):
        yield value
        yield from _parts(structs.astuple(value))
    elif isinstance(value, tuple):
        for part in cast(tuple[object, ...], value):
            yield from _parts(part)
