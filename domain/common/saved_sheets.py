"""A character's or vehicle's whole state as plain data, and its arrival in another game.

It rests on the fields of the state class alone, so a system needs no code for it.
"""

from collections.abc import Container, Iterator
from functools import cache, lru_cache
from typing import Any, cast, get_args, get_origin

import msgspec
from msgspec import Struct, structs

from ..aggregates import PARTY, Aggregate, Arrival, Character
from ..events import TableEvent, table_tag
from ..game import Game
from ..text.decoding import read_entry

Values = dict[str, Any]
_OF_THIS_GAME = ("name", "hidden", "arrival", "encounter", "side")
_NOTHING = {"none": True}
"""TOML has no word for it."""
_fields = cache(structs.fields)


def values_of(aggregate: Aggregate) -> Values:
    """As a file has them. An item that is listed under its name does not repeat it."""
    values = _own_values(aggregate)
    for key, item in _named_items(values, type(aggregate)):
        if item.get("name") == key:
            del item["name"]
    return values


def _named_items(values: Values, kind: type[Aggregate]) -> Iterator[tuple[str, Values]]:
    for field in _listed_by_name(kind):
        if isinstance(table := values.get(field), dict):
            yield from (it for it in cast(Values, table).items() if isinstance(it[1], dict))


@cache
def _listed_by_name(kind: type[Aggregate]) -> list[str]:
    return [
        it.encode_name
        for it in _fields(kind)
        if get_origin(it.type) is dict
        and "name" in getattr(get_args(it.type)[1], "__struct_fields__", ())
    ]


def _own_values(aggregate: Aggregate) -> Values:
    """Its fields, but for those that follow from the others or belong to this game alone."""
    return as_table(aggregate, (*_OF_THIS_GAME, *aggregate.UNSAVED))


def as_table(struct: Struct, left_out: Container[str] = ()) -> Values:
    """Without the fields that have their usual values, however deep."""
    config = struct.__struct_config__
    table: Values = {config.tag_field: config.tag} if config.tag_field else {}
    for field in _fields(type(struct)):
        value, make = getattr(struct, field.name), field.default_factory
        usual = field.default if make is msgspec.NODEFAULT else make()
        if field.name not in left_out and value != usual:
            table[field.encode_name] = _as_data(value)
    return table


def _as_data(value: object) -> object:
    match value:
        case None:
            return _NOTHING
        case Struct():
            return as_table(value)
        case dict():
            return {str(key): _as_data(it) for key, it in cast(Values, value).items()}
        case set() | frozenset():
            return sorted(map(_as_data, cast(set[object], value)), key=repr)
        case list() | tuple():
            return [*map(_as_data, cast(list[object], value))]
        case _:
            return msgspec.to_builtins(value)


def as_stored(name: str, values: Values, kind: type[Aggregate]) -> str:
    """Values from a file, checked, as the JSON that an event holds."""
    given = _replaced(values, _NOTHING, None)
    for key, item in _named_items(given, kind):
        item.setdefault("name", key)
    read = _own_values(read_entry(given | {"name": name}, kind))
    return msgspec.json.encode(_replaced(read, _NOTHING, None)).decode()


def _replaced(data: Any, old: object, new: object) -> Any:
    if data == old:
        return new
    if isinstance(data, dict):
        return {key: _replaced(it, old, new) for key, it in cast(Values, data).items()}
    if isinstance(data, list):
        return [_replaced(it, old, new) for it in cast(list[object], data)]
    return data


@lru_cache(maxsize=256)
def _built(kind: type[Aggregate], values: str) -> Aggregate:
    """Not to be changed: every run of a playtest starts from the same one."""
    return msgspec.convert(msgspec.json.decode(values) | {"name": ""}, kind, str_keys=True)


@cache
def _kind(rules: str, name: str) -> type[Aggregate]:
    """The state class of this name.

    An Arrival has no game to ask, so the class is found among the rulesets that are loaded.
    """
    found = (getattr(it, "RULES", None) for it in _below(Game))
    return next(it.aggregates[name] for it in found if it and it.id == rules)


def _below(kind: type) -> Iterator[type]:
    for it in kind.__subclasses__():
        yield it
        yield from _below(it)


class SheetBrought(Arrival, tag=table_tag):
    """Somebody from another game, as its players knew them."""

    rules: str
    kind: str
    """The name of the state class."""
    values: str
    """Its fields, as JSON."""
    side: str = PARTY
    """A character's, when they first arrived."""
    clock: int | None = None
    """The time in the other game."""

    def build(self) -> Aggregate:
        aggregate = _built(_kind(self.rules, self.kind), self.values).copy()
        aggregate.name = self.who
        if isinstance(aggregate, Character):
            aggregate.side = self.side
        return aggregate

    def apply(self, game: Game) -> None:
        super().apply(game)
        game.take_in(game.named[self.who], self.clock)

    def tell(self) -> str:
        return f"{self.who} arrives from another game."


class SecretsBrought(TableEvent):
    """Always sealed. The whole of a sheet of which players know only a part."""

    sheet: SheetBrought

    def apply(self, game: Game) -> None:
        who = self.sheet.who
        seen, whole = game.named[who], self.sheet.build()
        whole.arrival = seen.arrival
        game.named[who] = whole
        game.take_in(whole, self.sheet.clock)
