"""An adventure: encounters that wait in secret until the GM begins each by name."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any, Final, Literal

from msgspec import structs

from ..aggregates import PARTY, Character, Vehicle
from ..commands import Pick, Side, TableCommand
from ..dice import Dice
from ..encounter import EncounterEnded
from ..events import TableEvent
from ..game import Game
from ..refusal import AgainstTheRules, NotUnderstood, PastLimit, Refused
from ..scenario import MOST_ENCOUNTERS, Scenario, Step, sealing
from ..sheet import Row, Section, Sheet
from ..table import Table
from ..text.decoding import at, read_entry
from ..text.names import counted, known_as, meant, plain, require_distinct, spelled, unknown
from ..text.parser import read_command
from ..values.file_tables import PreparedEncounter

ADVENTURE: Final = "adventure"
"""The name of the GM's sheet of what is waiting."""
_OF_THE_WHOLE_FILE = ("rules", "title", "encounters", "journal", "sheets", "clock")


class EncounterPrepared(TableEvent):
    """Always sealed. It takes the place of one with the same name."""

    encounter: PreparedEncounter

    def apply(self, game: Game) -> None:
        game.prepared = (*(prepared(game) | {self.encounter.name: self.encounter}).values(),)

    def tell(self) -> str:
        return f"{self.encounter.name} is prepared."


class EncounterTaken(TableEvent):
    """Always sealed: it waits no longer."""

    name: str
    discarded: bool = False

    def apply(self, game: Game) -> None:
        game.prepared = tuple([it for it in game.prepared if it.name != self.name])

    def tell(self) -> str:
        return f"The GM discards {self.name}." if self.discarded else ""


class Regrouped(TableEvent):
    who: str
    field: str
    value: int | str

    def apply(self, game: Game) -> None:
        game.named[self.who].write(self.field, self.value)


def prepared(game: Game) -> dict[str, PreparedEncounter]:
    """The encounters that wait, in the order of their files."""
    return {it.name: it for it in game.prepared}


def scenario_of(game: Game, encounter: PreparedEncounter) -> Scenario:
    scenario = game.SCENARIO.read(encounter.tables, part=True)
    return structs.replace(scenario, encounter=scenario.encounter or encounter.name)


def preparing(game: Game, entries: Iterable[dict[str, Any]]) -> Iterator[Step]:
    """The steps of a file's [[encounters]]."""
    names: list[str] = []
    for n, entry in enumerate(entries, 1):
        with at(f"encounters[{n}]"):
            encounter = _read(game, entry)
            require_distinct(names := [*names, encounter.name], "encounter")
            if len({*prepared(game), encounter.name}) > MOST_ENCOUNTERS:
                raise PastLimit(f"At most {MOST_ENCOUNTERS} encounters wait in one game.")
            _rehearse(game, encounter)
        # Its text to read aloud waits in the journal.
        tables = {key: it for key, it in encounter.tables.items() if not meant(key, ["read_aloud"])}
        yield sealing(EncounterPrepared(structs.replace(encounter, tables=tables)))


def _read(game: Game, entry: dict[str, Any]) -> PreparedEncounter:
    """All but its `name` and `after` is a scenario, which is read when it is needed."""
    own = ("name", "after")
    keys = [*own, *game.SCENARIO.__struct_encode_fields__]
    keys = [it for it in keys if it not in _OF_THE_WHOLE_FILE]
    for key in entry:
        if meant(key, _OF_THE_WHOLE_FILE):
            raise NotUnderstood(f"{key} belongs at the top of the file, not in an encounter.")
        spelled(key, keys, "key")
    tables = {key: value for key, value in entry.items() if not meant(key, own)}
    read = read_entry({key: entry[key] for key in entry if key not in tables}, PreparedEncounter)
    with at("name"):
        return PreparedEncounter(known_as(read.name, prepared(game)), read.after, tables)


def _rehearse(game: Game, encounter: PreparedEncounter) -> None:
    """Begin it in a copy of the game, so that a mistake shows now and not at the table."""
    table = Table(game.copy(), *Dice.seeded("rehearsal"))
    for name in game.active:
        table.emit(EncounterEnded(name, "ended"))
    has_party = any(it.side == PARTY for it in game.each(Character))
    try:
        scenario_of(game, encounter).set_up(table)
    except AgainstTheRules as refusal:
        # The party may come later, from another file.
        if has_party or refusal.place:
            raise
    for n, text in enumerate(encounter.after, 1):
        with at(f"after[{n}]"):
            _require_command(table.game, text)


def _require_command(game: Game, text: str) -> None:
    """Refuse a text with no known verb. Whom and what it names may not be there yet."""
    verbs, words = game.RULES.verbs, text.split()
    if {plain(verb.split()[0]) for verb in verbs}.isdisjoint(map(plain, words)):
        with suppress(Refused):
            read_command(text, verbs, game)
            return
        raise unknown(text, [*verbs], "command")


def _waiting(game: Game, _: object) -> Iterable[str]:
    return prepared(game)


Waiting = Annotated[str, Pick("prepared encounter", _waiting)]


class Begin(TableCommand):
    """Begin an encounter of an adventure that you have loaded. The sheet `adventure` lists them.
    The side after `surprise` is caught off guard."""

    verb = "begin"
    routine = True

    name: Waiting
    surprise: Side = ""

    def check(self, game: Game) -> str | None:
        spelled(self.name, prepared(game), "prepared encounter")
        party = [it for it in game.each(Character) if it.side == PARTY and not it.down]
        if party and all(it.encounter for it in party):
            return f"The party is still in {party[0].encounter}. End that first."
        return None if party else "An encounter needs one of the party who is standing."

    def run(self, table: Table[Game]) -> None:
        encounter = prepared(table.game)[spelled(self.name, prepared(table.game), "encounter")]
        scenario = scenario_of(table.game, encounter)
        if self.surprise:
            side: Literal["party", "foes"] = "party" if self.surprise == PARTY else "foes"
            scenario = structs.replace(scenario, surprise=side)
        table.seal(EncounterTaken(encounter.name))
        regroup(table)
        scenario.take_steps(table, encounter.name)

    def is_secret(self, game: Game) -> bool:
        return True


def regroup(table: Table[Game]) -> None:
    """Put the party back at its starting place, from which a file measures its distances."""
    game = table.game
    free = [it for it in game.each(Character) if it.side == PARTY and not it.encounter]
    names = {it.name for it in free}
    for it in (*free, *(it for it in game.each(Vehicle) if names.issuperset(it.crew))):
        for field, value in it.PLACE.items():
            if it.read(field) != value:
                table.emit(Regrouped(it.name, field, value))


class Discard(TableCommand):
    """Throw away a prepared encounter that the party will never meet."""

    verb = "discard encounter"
    routine = True

    name: Waiting

    def run(self, table: Table[Game]) -> None:
        table.seal(EncounterTaken(spelled(self.name, prepared(table.game), "encounter"), True))


def adventure_sheet(game: Game) -> Sheet:
    encounters = tuple(Row(it.name, outline(it)) for it in game.prepared)
    treasure = tuple(Row(it.thing.name, it.describe()) for it in game.treasure)
    sections = Section("Encounters to begin", encounters), Section("Treasure to uncover", treasure)
    summary = f"{counted(len(encounters), 'encounter')} waiting"
    shown = tuple(it for it in sections if it.rows)
    return Sheet(ADVENTURE, ADVENTURE, summary, sections=shown, hidden=True)


def outline(encounter: PreparedEncounter) -> str:
    """For the GM: its description, and who and what is in it."""
    tables = {plain(key): value for key, value in encounter.tables.items()}
    parts = [tables.get("description", "").strip()]
    for heading in ("enemies", "challenges", "treasure"):
        match tables.get(heading):
            case [{}, *_]:
                parts.append(f"{heading.title()}: {', '.join(map(_some, tables[heading]))}.")
            case _:
                pass
    return " ".join(filter(None, parts))


def _some(entry: dict[str, Any]) -> str:
    keys = {plain(key): value for key, value in entry.items()}
    count = keys.get("count", 1)
    return f"{keys.get('name', '')}{f' ({count})' * (count != 1)}"
