"""The GM's last word, in every system: encounters, values, and who is in play."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, cast

from msgspec import structs

from ..aggregates import NEUTRAL, PARTY, Aggregate, Character, Removed
from ..commands import After, Command, NewName, Pick, Side, Text, Typed, Who
from ..encounter import (
    Encounter,
    Outcome,
    carry_on,
    join_the_only_encounter,
    start_encounter,
    take_leave,
    which_encounter,
)
from ..events import Change
from ..game import Game
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.decoding import read_value, show_value
from ..text.names import resolve
from .adventures import Begin, prepared, regroup
from .sides import SideChanged
from .trackers import track, trackers


def _everything(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return game.named


def _hidden(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return [name for name, it in game.named.items() if it.hidden]


def _active(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return game.active


def _fields(game: Game, said: Mapping[str, Any]) -> Iterable[str]:
    aggregate = game.named.get(said["who"])
    return [*(aggregate.fields() if aggregate else ()), *trackers(game, said["who"])]


def _with_values(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return [*game.named, PARTY] if PARTY in game.trackers_of else [*game.named]


Anything = Annotated[str, Pick("character or vehicle", _everything)]
UnderWay = Annotated[str, Pick("encounter under way", _active)]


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


def _free(game: Game, name: str) -> Character:
    character = game.get(name, Character)
    if character.encounter:
        raise AgainstTheRules(f"{name} is already in {character.encounter}.")
    if character.down:
        raise AgainstTheRules(f"{name} is down.")
    return character


def _starters(game: Game, _: object) -> Iterable[str]:
    return [*(it.name for it in game.each(Character)), *prepared(game)]


class Start(Command):
    """Start an encounter: a prepared one by its name, or one with those named, or with everybody
    who is free and not neutral. The side after `surprise` is caught off guard, and has no turn in
    the first round."""

    verb = "start"
    aliases = ("fight",)

    members: Annotated[tuple[Annotated[str, Pick("character", _starters)], ...], Typed.BARE] = ()
    called: NewName = ""
    surprise: Side = ""

    def check(self, game: Game) -> str | None:
        for name in () if self.is_secret(game) else self.members:
            _free(game, name)
        return None

    def run(self, table: Table[Game]) -> None:
        game = table.game
        if self.is_secret(game):
            if self.members[1:] or self.called:
                raise AgainstTheRules("A prepared encounter has its own name and cast.")
            Begin(self.members[0], self.surprise).play(table)
            return
        members = [game.the(name, Character) for name in dict.fromkeys(self.members)] or [
            it for it in game.each(Character) if not (it.encounter or it.down or it.side == NEUTRAL)
        ]
        if not any(member.side == PARTY for member in members):
            raise AgainstTheRules("An encounter needs one of the party who is free and standing.")
        if self.surprise and not any(member.side == self.surprise for member in members):
            raise AgainstTheRules(f"None of the {self.surprise} are there to be surprised.")
        start_encounter(table, members, self.called, self.surprise)

    def is_routine(self, game: Game) -> bool:
        return not self.surprise

    def is_secret(self, game: Game) -> bool:
        """Whether it names a prepared encounter."""
        return any(it in prepared(game) and not game.find(it, Character) for it in self.members)


class End(Command):
    """End an encounter, however it stands."""

    verb = "end"

    encounter: Annotated[UnderWay, Typed.BARE] = ""
    outcome: Outcome = "ended"

    def check(self, game: Game) -> str | None:
        which_encounter(game, self.encounter)
        return None

    def run(self, table: Table[Game]) -> None:
        which_encounter(table.game, self.encounter).finish(table, self.outcome)

    def is_routine(self, game: Game) -> bool:
        return self.outcome == "ended"


class Join(Command):
    """Bring a character into an encounter."""

    verb = "join"
    routine = True

    who: Who
    encounter: Annotated[UnderWay, Typed.BARE, After("to")] = ""

    def check(self, game: Game) -> str | None:
        _free(game, self.who)
        which_encounter(game, self.encounter)
        return None

    def run(self, table: Table[Game]) -> None:
        character = table.game.the(self.who, Character)
        which_encounter(table.game, self.encounter).admit(table, character)


class Leave(Command):
    """Take a character out of their encounter; they stay in the game."""

    verb = "leave"

    who: Who

    def check(self, game: Game) -> str | None:
        fighting = game.get(self.who, Character).encounter
        return None if fighting else f"{self.who} is in no encounter."

    def run(self, table: Table[Game]) -> None:
        character = table.game.the(self.who, Character)
        table.game.the(character.encounter, Encounter).dismiss(table, character)
        carry_on(table)


class Load(Command):
    """Bring in a scenario. The game stores it, so that a replay needs no other file."""

    scenario: dict[str, Any]

    def run(self, table: Table[Game]) -> None:
        scenario = table.game.SCENARIO.read(self.scenario)
        if table.game.encounters and scenario.start and getattr(scenario, "enemies", ()):
            regroup(table)
        scenario.set_up(table)

    def is_secret(self, game: Game) -> bool:
        return True
