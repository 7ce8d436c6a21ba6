"""Bringing characters in: from a file, or typed at the table with `create` and `add`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, NamedTuple

from msgspec import structs

from ..aggregates import FOES, PARTY
from ..commands import After, Command, NewName, Text, Typed
from ..encounter import join_the_only_encounter
from ..game import Thing
from ..kit.catalogue import Catalogue
from ..kit.spawning import Adding, Crowd, spawning
from ..refusal import NotUnderstood, PastLimit
from ..scenario import Step, emitting, sealing
from ..table import Table
from ..text.decoding import at
from ..text.limits import NUMBER
from ..text.names import plain, require_distinct, spelled, tidy
from .changes import settle
from .expressions import NOTHING, OF_THE_ROLL, OWN, Expression, Value, expression
from .gear import GearChanged
from .mistakes import check_sheet
from .persona import Persona, PersonaArrived, SheetLine, SheetWritten, as_value
from .state import AnyGame, CreatureNoted, FoeEntry, PlayerEntry, SheetEntry

MOST_FIELDS = 200
CREATURES = Catalogue[AnyGame, FoeEntry]("creature", tuple, lambda game: game.creatures.values())

_SO_MANY_OF = re.compile(r"([0-9]{1,18}) *(?:of|/) *([0-9]{1,18})", re.IGNORECASE)
_HEALTH = ("hp", "health", "hitpoints")
_BETWEEN = re.compile(r"[,;](?![^{}]*\})")
_NAME_AND_VALUE = (
    re.compile(r"([^=:0-9]+?) *[=:] *(.+)"),
    re.compile(r"(.+?) +((?:[-+(@{0-9\N{MINUS SIGN}]|d[0-9%]|dF\b).*)", re.IGNORECASE),
    re.compile(r"(\S+) +(.+)"),
)


class Drafted(NamedTuple):
    """A line of a sheet that is to be written, with the dice for a gauge that is rolled."""

    line: SheetLine
    dice: Expression | None = None


def draft(game: AnyGame, name: str, written: object, gauge: bool, guarded: bool) -> Drafted:
    name, value = tidy(name), as_value(written)
    key = plain(name)
    if key in OF_THE_ROLL or "." in name:
        why = "it holds a full stop" if "." in name else f"@{key} belongs to the roll"
        raise NotUnderstood(f"{name!r} cannot name a field: {why}.", name=name)
    if isinstance(value, int) and abs(value) > NUMBER:
        raise PastLimit(f"A field's number is at most {NUMBER:,} in size.")
    secret = guarded and game.system.hides(key)
    unseen = secret and not gauge and key not in game.system.read
    line = SheetLine(name, value, None, gauge, False, secret, unseen)
    if not gauge:
        return Drafted(line)
    if isinstance(value, int):
        most = value
    elif both := _SO_MANY_OF.fullmatch(value):
        value, most = int(both[1]), int(both[2])
    else:
        dice = expression(value)
        if any(it.owner != OWN for it in dice.references):
            raise NotUnderstood(f"The dice of {name} can read only fields of the same sheet.")
        return Drafted(structs.replace(line, value=None), dice)
    if not 0 <= value <= most <= NUMBER:
        raise NotUnderstood(f"{name} must lie between 0 and its maximum, as in: 7 of 12.")
    return Drafted(structs.replace(line, value=value, most=most, fills=value == 0 < most))


def drafts(game: AnyGame, entry: SheetEntry, guarded: bool) -> list[Drafted]:
    """Its gauges, its fields, and those of the system that it does not give."""
    own = {plain(name) for name in (*entry.gauges, *entry.fields)}
    require_distinct((*entry.gauges, *(f"max {it}" for it in entry.gauges), *entry.fields), "field")
    if len(own) > MOST_FIELDS:
        raise PastLimit(f"A sheet has at most {MOST_FIELDS} fields.")
    usual = {name: it for name, it in game.system.fields.items() if plain(name) not in own}
    found: list[Drafted] = []
    for heading, table in (("gauges", entry.gauges), ("fields", entry.fields | usual)):
        for name, written in table.items():
            with at(f"{heading}.{name}"):
                found.append(draft(game, name, written, heading == "gauges", guarded))
    return found


def in_public(line: SheetLine) -> SheetLine:
    return structs.replace(line, value=None, most=None) if line.secret else line


def name_what_the_rules_read(table: Table[AnyGame], persona: Persona) -> None:
    """New rules may read a field whose very name was secret. Its value stays so."""
    keys = [it for it in persona.labels if it in table.game.system.read and it not in persona.known]
    if lines := tuple(SheetLine(persona.labels[key], secret=True) for key in keys):
        table.emit(SheetWritten(persona.name, lines))


def roll_gauge(who: str, it: Drafted, table: Table[AnyGame]) -> None:
    """A rolled gauge is at least 1, so that nobody arrives already down."""
    assert it.dice
    line, dice = it.line, it.dice.filled((table.game.the(who, Persona), NOTHING))
    total, working, *_ = dice.roll(table, who, line.name, line.secret)
    line = structs.replace(line, value=max(total, 1), most=max(total, 1))
    written = SheetWritten(who, (line,), "" if dice.secret and not line.secret else working)
    (table.seal if line.secret else table.emit)(written)


def own_actions(game: AnyGame, entry: SheetEntry) -> tuple[str, ...] | None:
    if not entry.actions:
        return entry.actions
    with at("actions"):
        names = [spelled(it, game.system.by_name, "action") for it in entry.actions]
    return tuple(dict.fromkeys(names))


def on_paper(game: AnyGame, entry: SheetEntry, side: str) -> Persona:
    """The sheet as it could be, with 1 in each gauge that is yet to be rolled."""
    persona = Persona(name=tidy(entry.name), side=side, actions=own_actions(game, entry))
    for line, dice in drafts(game, entry, guarded=False):
        persona.put([structs.replace(line, value=1, most=1) if dice else line])
    return persona


def arriving(game: AnyGame, entry: SheetEntry, side: str, who: str) -> Iterator[Step]:
    drafted, actions = drafts(game, entry, side != PARTY), own_actions(game, entry)
    lines = [it.line for it in drafted]
    shown = tuple(in_public(it) for it in lines if not it.unseen)
    yield emitting(PersonaArrived(who, side, shown, actions))
    if secrets := tuple(it for it in lines if it.secret and it.value is not None):
        yield sealing(SheetWritten(who, secrets))
    for it in drafted:
        if it.dice:
            with at(f"gauges.{it.line.name}"):
                yield partial(roll_gauge, who, it)


def player_arriving(game: AnyGame, entry: PlayerEntry) -> Iterator[Step]:
    who = game.new_name(entry.name)
    yield from arriving(game, entry, PARTY, who)
    for item in entry.gear:
        yield emitting(GearChanged(who, Thing(tidy(item))))
    yield partial(_settle, who)


def foes_arriving(game: AnyGame, entry: FoeEntry) -> Iterator[Step]:
    def one(who: str) -> Iterator[Step]:
        yield from arriving(game, entry, FOES, who)
        if not entry.hidden:
            yield partial(_settle, who)

    return spawning(game, entry.name, entry.count, entry.hidden, one)


def _settle(who: str, table: Table[AnyGame]) -> None:
    settle(table, table.game.the(who, Persona))


def typed_sheet(game: AnyGame, text: str) -> tuple[dict[str, Value], dict[str, Value]]:
    """The gauges and the fields of 'hp 12, AC 16, stress 0 of 6, class Dwarf'."""
    gauges, fields, names = dict[str, Value](), dict[str, Value](), list[str]()
    usual = {*_HEALTH, *(key for it in game.each(Persona) for key in it.gauges)}
    for part in filter(None, map(str.strip, _BETWEEN.split(text))):
        found = next(filter(None, (it.fullmatch(part) for it in _NAME_AND_VALUE)), None)
        if not found:
            raise NotUnderstood(f"{part!r} needs a value, as in: hp 12, STR 3, class Dwarf")
        name, value = found[1].strip('"'), as_value(found[2].strip('"'))
        gauge = plain(name) in usual or _SO_MANY_OF.fullmatch(found[2])
        (gauges if gauge else fields)[name] = value
        names.append(name)
    require_distinct(names, "field")
    return gauges, fields


def _besides(table: dict[str, Value], given: Iterable[str]) -> dict[str, Value]:
    keys = {*map(plain, given)}
    return {name: value for name, value in table.items() if plain(name) not in keys}


Lines = Annotated[Text, After("with")]


class Create(Command):
    """Make one of the party: `create Thorin with hp 12, stress 0 of 6, STR 3, damage d8+3`."""

    verb = "create"
    makes_character = routine = True

    name: NewName
    sheet: Lines = ""

    def run(self, table: Table[AnyGame]) -> None:
        game = table.game
        gauges, fields = typed_sheet(game, self.sheet)
        entry = PlayerEntry(name=self.name, gauges=gauges, fields={**fields})
        check_sheet(game.system, on_paper(game, entry, PARTY))
        for step in player_arriving(game, entry):
            step(table)
        join_the_only_encounter(table, game.the(tidy(self.name), Persona))


class Add(Adding):
    """Bring in foes: a creature of a file, or your own: `add Gnoll 2 with hp 5d8, AC 15`. They
    join the encounter under way, unless they are hidden."""

    verb = "add"
    routine = True

    name: Annotated[NewName, Typed.BEFORE_NUMBER, CREATURES.suggest]
    count: Annotated[Crowd, Typed.BARE] = 1
    like: Annotated[str, CREATURES.pick] = ""
    hidden: bool = False
    sheet: Lines = ""

    def arrivals(self, game: AnyGame) -> Iterator[Step]:
        if re.search(r"\bhidden$", self.sheet, re.IGNORECASE):
            raise NotUnderstood("To hide them, type 'hidden' before 'with'.")
        known = CREATURES.get(game, self.like) if self.like else CREATURES.find(game, self.name)
        entry = known or FoeEntry(name=self.name)
        gauges, fields = typed_sheet(game, self.sheet)
        given = *gauges, *fields
        entry = FoeEntry(
            name=tidy(self.name) if self.like else tidy(entry.name),
            gauges=_besides(entry.gauges, given) | gauges,
            fields={
                **_besides({k: as_value(it) for k, it in entry.fields.items()}, given),
                **fields,
            },
            actions=entry.actions,
        )
        check_sheet(game.system, on_paper(game, entry, FOES))
        if self.sheet and not CREATURES.find(game, entry.name):
            yield sealing(CreatureNoted(entry))
        yield from foes_arriving(game, structs.replace(entry, count=self.count, hidden=self.hidden))
