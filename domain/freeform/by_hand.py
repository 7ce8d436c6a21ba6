"""Play with no file: rolls that read a sheet, and changes to it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar

from msgspec import structs

from ..commands import Action, Command, Pick, Text, Typed, Who
from ..common.trackers import trackers
from ..encounter import carry_on
from ..refusal import AgainstTheRules, NotUnderstood, PastLimit
from ..table import Table
from ..text.names import plain, spelled
from .actions import roll_on
from .cast import MOST_FIELDS, draft, in_public, roll_gauge
from .changes import Cause, move, settle
from .expressions import CLOCKS, OWN, Expression, Numbers, Readable, contested, expression
from .persona import LineErased, Persona, SheetWritten, most_of
from .rolls import make_roll, sheets_of
from .state import AnyGame
from .typed_sheets import typed_sheet
from .verdicts import Attempted


def own_sheets(game: AnyGame, me: Persona, parts: Iterable[Expression]) -> list[Readable]:
    """A typed roll reads no other sheet and no secret clock, or it could find them out."""
    clocks = game.clocks()
    shown = {key: value for key, value in clocks.values.items() if key not in clocks.secret}
    for it in (it for part in parts for it in part.references):
        if it.owner == OWN and it.key not in me.values:
            spelled(it.name, [me.labels[key] for key in me.labels if key in me.known], "field")
        elif it.owner != OWN and not (it.owner == CLOCKS and it.key in shown):
            raise NotUnderstood(
                f"A typed roll reads {me.name}'s own fields and the party's clocks, and "
                f"{it.name!r} is neither."
            )
    sheets = sheets_of(game, me)
    sheets[CLOCKS] = Numbers(clocks.name, shown)
    return sheets


def _reads_a_secret(me: Persona, parts: Iterable[Expression]) -> bool:
    return any(it.key in me.secret for part in parts for it in part.references)


class RollFor(Action):
    """Roll dice that read your sheet: `Thorin roll d20 + @STR vs 15 # the door`. To roll under,
    type `d20 <= @STR`. Unlike a roll with no name before it, undo takes it back."""

    verb = "rolls"

    dice: Text

    def run(self, table: Table[AnyGame]) -> None:
        me, dice = table.game.get(self.actor, Persona), contested(self.dice)
        sheets = own_sheets(table.game, me, dice.parts)
        attempt = Attempted(me.name, f"roll for {dice.comment}" if dice.comment else "roll")
        make_roll(table, attempt, "test", dice, sheets)

    def is_secret(self, game: AnyGame) -> bool:
        return _reads_a_secret(game.get(self.actor, Persona), contested(self.dice).parts)


def _fields(game: AnyGame, said: Mapping[str, Any]) -> Iterable[str]:
    return game.get(said.get("actor") or said["who"], Persona).line_names()


Field = Annotated[str, Pick("field", _fields)]


def _key(game: AnyGame, who: str, name: str) -> str:
    """The key of the field of this name or, with none, of the first gauge."""
    if name:
        return plain(spelled(name, _fields(game, {"who": who}), "field"))
    if gauges := game.get(who, Persona).gauges:
        return gauges[0]
    raise AgainstTheRules(f"{who} has no gauge. Name a field, or write one, such as hp 10.")


def _no_number(game: AnyGame, who: str, key: str) -> str | None:
    me = game.get(who, Persona)
    if isinstance(me.values.get(key), str):
        return f"{who}'s {me.labels[key]} is no number, so it cannot go up or down."
    return None


def _move(table: Table[AnyGame], who: str, key: str, direction: int, amount: str) -> None:
    if amount.startswith(("-", "\N{MINUS SIGN}")):
        raise NotUnderstood("Say how much without a minus sign.")
    me, dice = table.game.get(who, Persona), expression(amount.removeprefix("+"))
    if reason := _no_number(table.game, who, key):  # No override makes it one.
        raise AgainstTheRules(reason)
    rolled = dice.filled(own_sheets(table.game, me, [dice])).roll(table, who, me.labels[key])
    move(table, me, key, direction, rolled, Cause())
    settle(table, me)
    carry_on(table)


class Lose(Action):
    """Take a number or dice off a gauge or field, by default the first gauge: `Thorin lose 2d6`,
    `Thorin lose 5 gold`."""

    verb = "lose"
    direction: ClassVar[int] = -1

    amount: str
    field: Annotated[Field, Typed.BARE] = ""

    def check(self, game: AnyGame) -> str | None:
        return _no_number(game, self.actor, _key(game, self.actor, self.field))

    def run(self, table: Table[AnyGame]) -> None:
        key = _key(table.game, self.actor, self.field)
        _move(table, self.actor, key, self.direction, self.amount)

    def is_secret(self, game: AnyGame) -> bool:
        return game.get(self.actor, Persona).guarded


class Gain(Lose):
    """Add a number or dice to a gauge or field, by default the first gauge: `Thorin gain d8+2`."""

    verb = "gain"
    direction = 1


class Damage(Command):
    """Harm somebody by a number or dice, in their first gauge or in another."""

    verb = "damage"
    direction: ClassVar[int] = -1

    who: Who
    amount: str
    field: Annotated[Field, Typed.BARE] = ""

    def check(self, game: AnyGame) -> str | None:
        return _no_number(game, self.who, _key(game, self.who, self.field))

    def run(self, table: Table[AnyGame]) -> None:
        key = _key(table.game, self.who, self.field)
        fills = key in table.game.personas[self.who].filling
        _move(table, self.who, key, -self.direction if fills else self.direction, self.amount)

    def is_secret(self, game: AnyGame) -> bool:
        return game.get(self.who, Persona).guarded


class Heal(Damage):
    """Heal somebody by a number or dice, in their first gauge or in another."""

    verb = "heal"
    direction = 1


class WriteDown(Action):
    """Add fields to your sheet, or change them: `Thorin write STR 4, luck 3 of 3`."""

    verb = "write"

    sheet: Text

    def run(self, table: Table[AnyGame]) -> None:
        game, me = table.game, table.game.get(self.actor, Persona)
        gauges, fields = typed_sheet(game, self.sheet)
        if len({*_fields(game, {"actor": me.name}), *gauges, *fields}) > MOST_FIELDS:
            raise PastLimit(f"A sheet has at most {MOST_FIELDS} fields.")
        tracked = {
            *map(plain, (it.name for it in trackers(game, me.name).values() if not it.secret))
        }
        for name, value in (gauges | fields).items():
            if plain(name) in tracked:
                raise AgainstTheRules(f"{name} is a counter, which only the GM can track.")
            self._write(table, me, name, value, name in gauges)
        game.settle(table, me)
        carry_on(table)

    def _write(
        self, table: Table[AnyGame], me: Persona, name: str, value: int | str, gauge: bool
    ) -> None:
        key = plain(name)
        if of := next((it for it in me.gauges if most_of(it) == key), None):
            if not isinstance(value, int):
                raise NotUnderstood(f"{name} must be a whole number.")
            key, value, gauge = of, f"{min(me.number(of), value)} of {value}", True
        elif key in me.gauges and isinstance(value, int):
            value = f"{value} of {me.values[most_of(key)]}"
        it = draft(table.game, me.labels.get(key, name), value, gauge, me.guarded)
        line = it.line
        if key in me.labels:  # A line stays as secret as it was, and a gauge runs the same way.
            secret, fills = key in me.secret, key in me.filling if key in me.gauges else line.fills
            unseen = line.unseen and key not in me.known
            line = structs.replace(line, secret=secret, unseen=unseen, fills=fills)
        if not line.unseen:
            table.emit(SheetWritten(me.name, (in_public(line),)))
        if it.dice:
            roll_gauge(me.name, it._replace(line=line), table)
        elif line.secret:
            table.seal(SheetWritten(me.name, (line,)))

    def is_secret(self, game: AnyGame) -> bool:
        return game.get(self.actor, Persona).guarded


class Erase(Action):
    """Take a field or gauge off your sheet."""

    verb = "erase"

    field: Field

    def run(self, table: Table[AnyGame]) -> None:
        me, key = table.game.get(self.actor, Persona), _key(table.game, self.actor, self.field)
        (table.emit if key in me.known else table.seal)(LineErased(me.name, me.labels[key]))

    def is_secret(self, game: AnyGame) -> bool:
        return game.get(self.actor, Persona).guarded


def _tables(game: AnyGame, _: object) -> Iterable[str]:
    return game.system.tables


class Consult(Action):
    """Roll on one of the tables of this game's file."""

    verb = "consult"

    table: Annotated[str, Pick("table", _tables)]

    def run(self, table: Table[AnyGame]) -> None:
        roll_on(table, self.character(table.game).name, self.table)
