"""A new name for somebody. The past keeps the old one, and their dice stay theirs."""

from collections.abc import Iterable
from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, Union, cast, get_args, get_origin

from msgspec import Struct, structs

from ..aggregates import Aggregate, State
from ..commands import After, NewName, Pick, TableCommand
from ..events import TableEvent
from ..game import Game
from ..scenario import Entry
from ..table import Table
from ..text.names import plain, tidy
from ..values.gm_layer import Tag, Thing, Tracker


class Renamed(TableEvent):
    who: str
    name: str

    def apply(self, game: Game) -> None:
        old, new = self.who, self.name
        for key in [it for it in game.standing if it.startswith(f"{old}\n")]:
            game.standing[new + key.removeprefix(old)] = game.standing.pop(key)
        # In place, since whoever folds events may hold on to the mapping.
        cast_now = [*game.named.values()]
        game.named.clear()
        for aggregate in cast_now:
            _rename_in(aggregate, old, new)
            game.named[aggregate.name] = aggregate
        _rename_in(game, old, new)
        game.rollers[new] = game.rollers.pop(old, old)

    def tell(self) -> str:
        return f"{self.who} is now called {self.name}."


_GAME_WORDS = ("house", "named", "standing", "counters", "rollers")


def _rename_in(state: State, old: str, new: str) -> None:
    """A name is an identity, so every mention of it in the state is changed."""
    spared = _GAME_WORDS if isinstance(state, Game) else ("side",)
    for field in _free_text(type(state)):
        if field not in state.WORDS and field not in spared:
            setattr(state, field, _renamed(getattr(state, field), old, new))


def _renamed(value: Any, old: str, new: str) -> Any:
    match value:
        case str():
            return new if value == old else value
        case Entry() | Tag() | Thing() | Tracker():
            return value
        case State():
            _rename_in(twin := value.copy(), old, new)
            return twin
        case Struct():
            fields = [it for it in _free_text(type(value)) if it != "name"]
            changed = {it: _renamed(getattr(value, it), old, new) for it in fields}
            return structs.replace(value, **changed)
        case dict():
            items = cast(dict[object, object], value).items()
            return {_renamed(key, old, new): _renamed(it, old, new) for key, it in items}
        case list() | tuple() | set() | frozenset():
            kind = cast(Any, type(cast(object, value)))
            items = [_renamed(it, old, new) for it in cast(Iterable[object], value)]
            return getattr(kind, "_make", kind)(items)
        case _:
            return value


@cache
def _free_text(kind: type[Struct]) -> list[str]:
    """The fields that are not a choice among fixed words."""
    return [it.name for it in structs.fields(kind) if not _is_fixed(it.type)]


def _is_fixed(kind: object) -> bool:
    members = get_args(kind) if get_origin(kind) is Union else (kind,)
    return all(it is NoneType or get_origin(it) is Literal for it in members)


def _in_sight(game: Game, _: object) -> Iterable[str]:
    return [it.name for it in game.each(Aggregate)]


class Rename(TableCommand):
    """Give a character, vehicle or encounter a new name."""

    verb = "rename"
    routine = True

    who: Annotated[str, Pick("character", _in_sight)]
    name: Annotated[NewName, After("to")]

    def check(self, game: Game) -> str | None:
        game.get(self.who, Aggregate)
        if tidy(self.name) == self.who:
            return f"{self.who} is already called that."
        if plain(self.name) != plain(self.who):
            game.new_name(self.name)
        return None

    def run(self, table: Table[Game]) -> None:
        table.emit(Renamed(self.who, tidy(self.name)))
