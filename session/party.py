"""Taking the party out of a game, as the tables of a scenario file."""

import re
from collections.abc import Iterator
from typing import Any

from ..domain.aggregates import Character
from ..domain.common.adventures import EncounterTaken, prepared
from ..domain.common.loading import Load
from ..domain.common.party_leaving import homebrew, party_tables
from ..domain.dice import Dice
from ..domain.game import Game
from ..domain.refusal import BadFile, Refused
from ..domain.table import Table
from ..projections.history import History
from ..projections.records import commands_in
from .scenario_files.loading import ScenarioFile, check_scenario

Tables = dict[str, Any]
_HEADING = "# A party, as `radlog party` wrote it. Bring it into a game with: load FILE\n"


def party_of(whole: History, public: History, with_secrets: bool = False) -> Tables:
    game, rules = whole.game, whole.rules
    holders = {it.name: whole.register.holder(it.name) for it in _characters(game)}
    party = party_tables(game, public.game, holders, with_secrets)
    tables = {"rules": rules.id, **party, **homebrew(game, files_played(whole), party)}
    try:
        arrived = game_set_up_by(check_scenario("party", tables, rules))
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


def game_set_up_by(file: ScenarioFile) -> Game:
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
