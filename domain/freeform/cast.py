"""Bringing characters in: from the entries of a file, or from those typed at the table."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec import structs

from ..aggregates import FOES, PARTY
from ..kit.catalogue import Catalogue
from ..kit.spawning import spawning
from ..refusal import NotUnderstood, PastLimit
from ..scenario import Step, emitting, sealing
from ..table import Table
from ..text.decoding import at
from ..text.limits import NUMBER
from ..text.names import plain, require_distinct, spelled, tidy
from ..values.gm_layer import Thing
from .changes import settle
from .expressions import NOTHING, OF_THE_ROLL, OWN, Expression, expression
from .gear import GearChanged
from .persona import Persona, PersonaArrived, SheetLine, SheetWritten, as_value, most_of
from .state import AnyGame, FoeEntry, PlayerEntry, SheetEntry

MOST_FIELDS = 200
_SOME = 10
"""The guess at a gauge that none of the party has."""
CREATURES = Catalogue[AnyGame, FoeEntry]("creature", tuple, lambda game: game.creatures.values())

SO_MANY_OF = re.compile(r"([0-9]{1,18}) *(?:of|/) *([0-9]{1,18})", re.IGNORECASE)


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
    elif both := SO_MANY_OF.fullmatch(value):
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
    line, dice = it.line, it.dice.filled((table.game.personas[who], NOTHING))
    rolled = dice.roll(table, who, line.name, line.secret)
    line = structs.replace(line, value=(most := max(rolled.total, 1)), most=most)
    written = SheetWritten(who, (line,), "" if dice.secret and not line.secret else rolled.working)
    (table.seal if line.secret else table.emit)(written)


def own_actions(game: AnyGame, entry: SheetEntry) -> tuple[str, ...] | None:
    if not entry.actions:
        return entry.actions
    with at("actions"):
        names = [spelled(it, game.system.by_name, "action") for it in entry.actions]
    return tuple(dict.fromkeys(names))


def sample_sheet(game: AnyGame, entry: SheetEntry, side: str) -> Persona:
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


def imagined(game: AnyGame, foe: Persona) -> SheetWritten:
    """Each of its secrets is taken to be as on the first of the party's sheets that has it."""
    lines: list[SheetLine] = []
    party = [it for it in game.each(Persona) if it.side == PARTY]
    for key in sorted(foe.secret - {*map(most_of, foe.gauges)}):
        gauge = key in foe.gauges
        read = most_of(key) if gauge else key
        value = next((it.values[read] for it in party if read in it.values), _SOME if gauge else 1)
        most = value if gauge and isinstance(value, int) else None
        value = 0 if key in foe.filling else value
        lines.append(SheetLine(foe.labels[key], value, most, gauge, secret=True))
    return SheetWritten(foe.name, tuple(lines))


def _settle(who: str, table: Table[AnyGame]) -> None:
    settle(table, table.game.personas[who])
