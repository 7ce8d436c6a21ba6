"""Sheets as they are typed at the table, and the commands that bring somebody in with one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, TypeVar

from msgspec import structs

from ..aggregates import FOES, PARTY
from ..commands import After, Command, Label, Listing, NewName, Text, Typed
from ..encounter import join_the_only_encounter
from ..kit.spawning import Adding, Crowd
from ..refusal import NotUnderstood
from ..scenario import Step, sealing
from ..table import Table
from ..text.names import plain, require_distinct, tidy
from .cast import CREATURES, SO_MANY_OF, foes_arriving, player_arriving, sample_sheet
from .expressions import Value
from .persona import Persona, as_value
from .sheet_checks import check_sheet
from .state import AnyGame, CreatureNoted, FoeEntry, PlayerEntry

T = TypeVar("T")

_HEALTH = ("hp", "health", "hitpoints")
_PART = re.compile(r"""(?:"[^"]*"|\{[^{}]*\}|[^,;])+""")
_RUN_TOGETHER = re.compile(r"\S*[0-9] +(?!(?:of|x) )[^\W\d]\D* [-+d]?[0-9].*", re.IGNORECASE)
_SHEET_IN_A_NAME = re.compile(r" (hp|health|hit points)( [0-9]|$)|[0-9] \D+ [0-9]", re.IGNORECASE)
_NAME_AND_VALUE = (
    re.compile(r"([^=:0-9]+?) *[=:] *(.+)"),
    re.compile(r"(.+?) +((?:[-+(@{0-9\N{MINUS SIGN}]|d[0-9%]|dF\b).*)", re.IGNORECASE),
    re.compile(r"(\S+) +(.+)"),
)


def typed_sheet(game: AnyGame, text: str) -> tuple[dict[str, Value], dict[str, Value]]:
    """The gauges and the fields of 'hp 12, AC 16, stress 0 of 6, class Dwarf'."""
    gauges, fields, names = dict[str, Value](), dict[str, Value](), list[str]()
    usual = {*_HEALTH, *(key for it in game.each(Persona) for key in it.gauges)}
    for part in filter(None, map(str.strip, _PART.findall(text))):
        found = next(filter(None, (it.fullmatch(part) for it in _NAME_AND_VALUE)), None)
        if not found:
            raise NotUnderstood(f"{part!r} needs a value, as in: hp 12, STR 3, class Dwarf")
        if _RUN_TOGETHER.fullmatch(found[2]):
            raise NotUnderstood(
                f"Put commas between the fields of {part!r}, or its text in quotes."
            )
        name, value = found[1].strip('"'), as_value(found[2].strip('"'))
        gauge = plain(name) in usual or SO_MANY_OF.fullmatch(found[2])
        (gauges if gauge else fields)[name] = value
        names.append(name)
    require_distinct(names, "field")
    return gauges, fields


def _refuse_a_sheet_in(name: str, verb: str) -> None:
    if _SHEET_IN_A_NAME.search(name):
        raise NotUnderstood(f"Type 'with' before the sheet: {verb} {name.split()[0]} with hp 12")


def _besides(table: Mapping[str, T], given: Iterable[str]) -> dict[str, T]:
    keys = {*map(plain, given)}
    return {name: value for name, value in table.items() if plain(name) not in keys}


def _merged(gauges: Mapping[str, Value], changed: Mapping[str, Value]) -> dict[str, Value]:
    """In the first one's order, since the first gauge is the health."""
    names = {plain(name): name for name in gauges}
    return {**gauges, **{names.get(plain(name), name): it for name, it in changed.items()}}


def _fields_in_play(game: AnyGame) -> Iterable[str]:
    return {it: None for persona in game.each(Persona) for it in persona.line_names()} or ["hp"]


Lines = Annotated[Text, After("with"), Listing(_fields_in_play), Label("Field, and its value")]


class Create(Command):
    """Make one of the party: `create Thorin with hp 12, stress 0 of 6, STR 3, damage d8+3`."""

    verb = "create"
    makes_character = routine = True

    name: NewName
    sheet: Lines = ""

    def run(self, table: Table[AnyGame]) -> None:
        game = table.game
        _refuse_a_sheet_in(self.name, self.verb)
        gauges, fields = typed_sheet(game, self.sheet)
        entry = PlayerEntry(name=self.name, gauges=gauges, fields={**fields})
        check_sheet(game.system, sample_sheet(game, entry, PARTY))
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
        _refuse_a_sheet_in(self.name, self.verb)
        if re.match(r"[0-9]+ ", self.name):
            raise NotUnderstood("Type how many after the name, as in: add Gnoll 3")
        if not (self.sheet or self.like):
            CREATURES.require(game, self.name, f"give its sheet: add {self.name} with hp 10")
        known = CREATURES.get(game, self.like) if self.like else CREATURES.find(game, self.name)
        model = known or FoeEntry(name=self.name)
        gauges, fields = typed_sheet(game, self.sheet)
        # What is a gauge on the model stays one.
        for name in [it for it in fields if plain(it) in map(plain, model.gauges)]:
            gauges[name] = fields.pop(name)
        entry = FoeEntry(
            name=tidy(self.name if self.like else model.name),
            gauges=_merged(model.gauges, gauges),
            fields={**_besides(model.fields, (*gauges, *fields)), **fields},
            actions=model.actions,
        )
        check_sheet(game.system, sample_sheet(game, entry, FOES))
        if self.sheet and not CREATURES.find(game, entry.name):
            yield sealing(CreatureNoted(entry))
        yield from foes_arriving(game, structs.replace(entry, count=self.count, hidden=self.hidden))
