"""Taking the party out of a game, as the tables of a scenario file."""

import re
from collections.abc import Iterator
from typing import Any, cast

from ..domain.aggregates import PARTY, Character
from ..domain.common.adventures import EncounterTaken, prepared
from ..domain.common.party_leaving import homebrew, party_tables
from ..domain.common.rulings import Load
from ..domain.dice import Dice
from ..domain.game import Game
from ..domain.refusal import BadFile, Refused
from ..domain.ruleset import Ruleset
from ..domain.table import Table
from ..domain.text.names import meant, plain
from ..projections.history import History
from ..projections.records import commands_in
from .scenario_files.loading import ScenarioFile, check_scenario

Tables = dict[str, Any]
_CAST = ("characters", "party", "sheets")
_HEADING = "# A party, as `radlog party` wrote it. Bring it into a game with: load FILE\n"


def party_of(whole: History, public: History, with_secrets: bool = False) -> Tables:
    game, rules = whole.game, whole.rules
    holders = {it.name: whole.register.holder(it.name) for it in _characters(game)}
    party = party_tables(game, public.game, holders, with_secrets)
    tables = {"rules": rules.id, **party, **homebrew(game, files_played(whole), party)}
    try:
        arrived = _set_up(check_scenario("party", tables, rules))
    except Refused as refusal:
        raise BadFile(f"This party cannot be written as a file. {refusal}") from None
    # Some rules have a goal in place of enemies, and would start on it at once.
    return tables | {"start": False} if arrived.active else tables


def _characters(game: Game) -> list[Character]:
    return [*game.each(Character), *(it.character for it in game.absent.values())]


def files_played(history: History) -> Iterator[Tables]:
    """What has been loaded or begun, in order, and not undone."""
    for record, *_ in (it for step in history.steps() for it in commands_in(step)):
        if record.sealed and isinstance(command := history.command(record), Load):
            yield command.scenario
        for event in record.events:
            if isinstance(event, EncounterTaken) and not event.discarded:
                yield prepared(history.met_by(record))[event.name].tables


def _set_up(file: ScenarioFile) -> Game:
    table = Table(file.rules.game(), *Dice.seeded("rehearsal"))
    file.scenario.set_up(table)
    return table.game


def as_toml(tables: Tables) -> str:
    import tomli_w

    def on_one_line(found: re.Match[str]) -> str:
        items = ", ".join(line.strip().removesuffix(",") for line in found[1].split("\n")[:-1])
        return f"[{items}]" if len(items) <= 80 else found[0]

    # The library gives each item of a list a line, even the two numbers of a pair.
    return _HEADING + re.sub(r"\[\n((?: +[^\[\]\n]+,\n)+) *\]", on_one_line, tomli_w.dumps(tables))


def with_party(file: ScenarioFile, party: Tables) -> ScenarioFile:
    """The scenario, with this party in the place of its own, and standing where that one stood."""
    replaced, keys = _own_party(file), file.scenario.__struct_encode_fields__
    data = {str(meant(key, keys)): value for key, value in file.data.items()}
    data = {key: value for key, value in data.items() if key not in _CAST}
    gone = {plain(it.name) for it in replaced} | {plain(it["name"]) for it in party["sheets"]}
    if "vehicles" in data:
        data["vehicles"] = [it for it in data["vehicles"] if gone.isdisjoint(_names_in(it))]
    for key, value in party.items():
        own = data.get(key)
        if own and key in file.scenario.catalogues():
            names = {name for it in own for name in _names_in(it)}
            data[key] = [it for it in value if names.isdisjoint(_names_in(it))] + own
        elif own and file.scenario.RULE_KEYS.get(key):
            data[key] = value | own
        # The party's clocks are those of another story, and a full one could end this at once.
        elif key not in ("start", "trackers") and (own is None or key == "stash"):
            data[key] = value
    data["sheets"] = [*_placed(party["sheets"], replaced, file.rules)]
    return check_scenario(file.name, data, file.rules, file.path)


def _own_party(file: ScenarioFile) -> list[Character]:
    try:
        return [it for it in _set_up(file).each(Character) if it.side == PARTY]
    except Refused:
        # It may need a party in order to begin. Any other fault shows when it is played.
        return []


def _placed(sheets: list[Tables], models: list[Character], rules: Ruleset) -> Iterator[Tables]:
    """Each stands where one of the models does. Vehicles and their crews go with the first."""
    aboard = {who for it in sheets for who in it.get("values", {}).get("crew", ())}
    for n, sheet in enumerate(sheets):
        kind = rules.aggregates[sheet["kind"]]
        place = dict(kind.PLACE)
        if models:
            on_foot = issubclass(kind, Character) and sheet["name"] not in aboard
            model = models[n % len(models) if on_foot else 0]
            place |= {key: model.read(key) for key in place if key in model.PLACE}
        yield sheet | {"values": sheet.get("values", {}) | place}


def _names_in(entry: Tables) -> list[str]:
    """An entry's own name, and those of any crew."""
    keys = {plain(key): value for key, value in entry.items()}
    return [plain(it) for it in (keys["name"], *cast(list[str], keys.get("crew", [])))]
