"""The party's stash, and things on the ground."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Final

from msgspec import Meta, structs

from ..aggregates import PARTY, Character
from ..commands import Action, NewName, Pick, TableCommand, Typed
from ..events import TableEvent, table_tag
from ..game import Game
from ..table import Table
from ..text.names import known_as
from ..values.gm_layer import GROUND, Thing, add_things

STASH: Final = PARTY
Count = Annotated[int, Meta(ge=1, le=1_000_000), Typed.BARE]


def things(game: Game, holder: str) -> Counter[str]:
    counts = Counter[str]()
    for thing in game.things_of.get(holder, ()):
        counts[thing.name] += thing.count
    return counts


class ThingLeft(TableEvent):
    """`who` is nobody for the GM's own doing. What is `carried` is no gear to the rules."""

    who: str
    thing: Thing
    place: str
    carried: bool = False

    def apply(self, game: Game) -> None:
        add_things(game, self.place, self.thing, 1)
        if self.carried:
            add_things(game, self.who, self.thing, -1)

    def tell(self) -> str:
        where = "in the stash" if self.place == STASH else "on the ground"
        return f"{self.who or 'The GM'} puts {self.thing} {where}."


class ThingTaken(ThingLeft):
    def apply(self, game: Game) -> None:
        add_things(game, self.place, self.thing, -1)
        if self.carried:
            add_things(game, self.who, self.thing, 1)

    def tell(self) -> str:
        where = "the stash" if self.place == STASH else "the ground"
        return f"{self.who or 'The GM'} takes {self.thing} from {where}."


def _first(game: Game, holder: str, name: str, count: int) -> list[Thing]:
    """So many of this name, from the oldest stacks."""
    taken: list[Thing] = []
    for thing in game.things_of[holder]:
        if thing.name == name and count:
            taken.append(structs.replace(thing, count=min(count, thing.count)))
            count -= taken[-1].count
    return taken


def _too_few(held: Mapping[str, int], name: str, count: int, holder: str) -> str | None:
    has = held.get(name, 0)
    return f"{holder} has {f'only {has:,}' if has else 'no'} {name}." if has < count else None


def _place_called(place: str) -> str:
    return "The stash" if place == STASH else "The ground"


def _carried(game: Game, said: Mapping[str, Any]) -> Mapping[str, int]:
    gear = game.gear_of(game.get(said["actor"], Character))
    return {**things(game, said["actor"]), **(gear or {})}


def _in_stash(game: Game, _: object) -> Iterable[str]:
    return things(game, STASH)


def _on_ground(game: Game, _: object) -> Iterable[str]:
    return things(game, GROUND)


def _anywhere(game: Game, _: object) -> Iterable[str]:
    return things(game, STASH) + things(game, GROUND)


def _cannot_handle(game: Game, who: str) -> str | None:
    """The reason against moving gear.

    It takes no action, but in an encounter it waits for one's turn.
    """
    if game.get(who, Character).down:
        return f"{who} is down."
    encounter = game.encounter_of(who)
    return encounter and encounter.out_of_turn(who)


class Stash(Action, tag=table_tag):
    """Put gear in the party's stash."""

    verb = "stash"
    place: ClassVar[str] = STASH

    item: Annotated[str, Pick("item", _carried)]
    count: Count = 1

    def check(self, game: Game) -> str | None:
        held = _carried(game, {"actor": self.actor})
        return _cannot_handle(game, self.actor) or _too_few(held, self.item, self.count, self.actor)

    def run(self, table: Table[Game]) -> None:
        game, character = table.game, self.character(table.game)
        if self.item not in (game.gear_of(character) or ()):
            for thing in _first(game, self.actor, self.item, self.count):
                table.emit(ThingLeft(self.actor, thing, self.place, True))
        else:
            thing = game.part_with(table, character, self.item, self.count)
            table.emit(ThingLeft(self.actor, thing, self.place))


class PutDown(Stash):
    """Leave gear on the ground, where anybody can pick it up."""

    verb = "put down"
    place = GROUND


class Withhold(TableCommand):
    """For a playtest that forbids an item: all that somebody has of it goes to the stash."""

    who: str
    item: str

    def run(self, table: Table[Game]) -> None:
        game, character = table.game, table.game.get(self.who, Character)
        if count := (game.gear_of(character) or {}).get(self.item):
            thing = game.part_with(table, character, self.item, count)
            table.emit(ThingLeft(self.who, thing, STASH))


class Unstash(Action, tag=table_tag):
    """Take gear from the party's stash."""

    verb = "unstash"
    place: ClassVar[str] = STASH

    item: Annotated[str, Pick("item in the stash", _in_stash)]
    count: Count = 1

    def check(self, game: Game) -> str | None:
        held, place = things(game, self.place), _place_called(self.place)
        return _cannot_handle(game, self.actor) or _too_few(held, self.item, self.count, place)

    def run(self, table: Table[Game]) -> None:
        game, character = table.game, self.character(table.game)
        for thing in _first(game, self.place, self.item, self.count):
            is_gear = game.counts_as_gear(character, thing)
            table.emit(ThingTaken(self.actor, thing, self.place, not is_gear))
            if is_gear:
                game.receive(table, character, thing)


class PickUp(Unstash):
    """Take something from the ground."""

    verb = "pick up"
    place = GROUND

    item: Annotated[str, Pick("item on the ground", _on_ground)]


class Stock(TableCommand):
    """Put something new in the party's stash or, with `ground`, on the ground."""

    verb = "stock"
    mid_decision = True
    routine = True

    item: Annotated[NewName, Typed.BEFORE_NUMBER]
    count: Count = 1
    ground: bool = False

    def run(self, table: Table[Game]) -> None:
        thing = Thing(known_as(self.item, _anywhere(table.game, None)), self.count)
        table.emit(ThingLeft("", thing, GROUND if self.ground else STASH))


class Unstock(TableCommand):
    """Take something out of the game, from the stash or, with `ground`, from the ground."""

    verb = "unstock"
    mid_decision = True
    routine = True

    item: Annotated[str, Pick("item", _anywhere)]
    count: Count = 1
    ground: bool = False

    def check(self, game: Game) -> str | None:
        place = GROUND if self.ground else STASH
        return _too_few(things(game, place), self.item, self.count, _place_called(place))

    def run(self, table: Table[Game]) -> None:
        place = GROUND if self.ground else STASH
        for thing in _first(table.game, place, self.item, self.count):
            table.emit(ThingTaken("", thing, place))
