"""The GM's last word, in every system, on the values of a sheet and on who is in play."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, cast

from msgspec import structs

from ..aggregates import PARTY, Aggregate, Character, Removed
from ..commands import After, Command, Pick, Text
from ..encounter import (
    carry_on,
    join_the_only_encounter,
    take_leave,
)
from ..events import Change
from ..game import Game
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.decoding import read_value, show_value
from ..text.names import resolve
from .sides import SideChanged
from .trackers import track, trackers


def _everything(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return game.named


def _hidden(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return [name for name, it in game.named.items() if it.hidden]


def _fields(game: Game, said: Mapping[str, Any]) -> Iterable[str]:
    aggregate = game.named.get(said["who"])
    return [*(aggregate.fields() if aggregate else ()), *trackers(game, said["who"])]


def _with_values(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return [*game.named, PARTY] if PARTY in game.trackers_of else [*game.named]


Anything = Annotated[str, Pick("character or vehicle", _everything)]


def _find(game: Game, name: str) -> Aggregate:
    return game.named.get(name) or game.get(name, Aggregate)


class ValueSet(Change):
    field: str
    value: bool | int | float | str

    def apply(self, aggregate: Aggregate) -> None:
        aggregate.write(self.field, self.value)

    def tell(self) -> str:
        return f"The GM sets {self.who}'s {self.field} to {show_value(self.value)}."


class Set(Command):
    """Set any value on a sheet."""

    verb = "set"
    mid_decision = True

    who: Annotated[str, Pick("character or vehicle", _with_values)]
    field: Annotated[str, Pick("field", _fields)]
    value: Annotated[Text, After("to")]

    def run(self, table: Table[Game]) -> None:
        game = table.game
        if tracker := trackers(game, self.who).get(self.field):
            value = read_value(self.value, int, self.field)
            track(table, self.who, structs.replace(tracker, value=value))
            carry_on(table)
            return
        aggregate = _find(game, self.who)
        field = resolve(self.field, aggregate.fields(), "field")
        event = ValueSet(self.who, field, read_value(self.value, aggregate.fields()[field], field))
        trial = aggregate.copy()
        event.apply(trial)
        if fault := trial.fault():
            raise AgainstTheRules(fault)
        (table.seal if self.is_secret(game) else table.emit)(event)
        if not aggregate.hidden:
            aggregate.show_as_set(table, field)
            table.game.settle(table, aggregate)
            carry_on(table)

    def is_secret(self, game: Game) -> bool:
        if tracker := trackers(game, self.who).get(self.field):
            return tracker.secret
        aggregate = _find(game, self.who)
        return aggregate.hidden or resolve(self.field, aggregate.fields(), "field") in (
            aggregate.SECRETS
        )


class Unhide(Command):
    """Show the players a hidden creature."""

    verb = "unhide"
    routine = True

    who: Annotated[str, Pick("hidden creature", _hidden)]

    def run(self, table: Table[Game]) -> None:
        game = table.game
        aggregate: Aggregate = game.named[resolve(self.who, _hidden(game, {}), "hidden creature")]
        arrival = aggregate.arrival
        assert arrival is not None
        seen = arrival.build()
        table.emit(arrival)
        if isinstance(aggregate, Character) and aggregate.side != cast(Character, seen).side:
            table.emit(SideChanged(arrival.who, aggregate.side))
        secrets = aggregate.SECRETS
        for field in aggregate.fields():
            if field not in secrets and aggregate.read(field) != seen.read(field):
                table.emit(ValueSet(arrival.who, field, aggregate.read(field)))
        table.game.settle(table, aggregate)
        if isinstance(aggregate, Character):
            join_the_only_encounter(table, aggregate)


class Remove(Command):
    """Take a character or vehicle out of the game."""

    verb = "remove"

    who: Anything

    def check(self, game: Game) -> str | None:
        if self.who in game.active:
            raise AgainstTheRules(f"{self.who} is under way.", (f"end {self.who}",))
        return None

    def run(self, table: Table[Game]) -> None:
        aggregate = _find(table.game, self.who)
        take_leave(table, aggregate)
        (table.seal if aggregate.hidden else table.emit)(Removed(self.who, ruling=True))
        carry_on(table)

    def is_secret(self, game: Game) -> bool:
        return _find(game, self.who).hidden

    def is_routine(self, game: Game) -> bool:
        """Clearing the table is routine. Removing one of the party, or a fighter, is not."""
        character = game.find(self.who, Character)
        fighting = character and character.encounter and not character.down
        return not (fighting or (character and character.side == PARTY))
