"""The party of a live game, as it stands, against an encounter or a creature."""

import os
from pathlib import Path
from typing import Any

from msgspec import structs

from ...domain.common.adventures import prepared
from ...domain.common.bestiary import creature_names, enemy_entry
from ...domain.game import Game
from ...domain.ruleset import Ruleset
from ...domain.text.names import meant, plain, unknown
from ...domain.text.seats import GM
from ...session import Session
from ...session.party import Tables, files_played
from ...session.scenario_files.loading import ScenarioFile, check_scenario, read_scenario, scenarios
from ...session.store.files import user_path
from ...session.swapping_parties import with_party
from ..simulation.starts import Source

_ENEMIES = "enemies"
_OF_ONE_FIGHT = ("count", "hidden", "hex")


def party_against(
    party: Session | str | os.PathLike[str], opposition: Source, seat: str = GM
) -> ScenarioFile:
    """A scenario for a game's party, or for that of a file which `radlog party` wrote.

    `opposition` is a scenario, whose own party is left out, or the name of an encounter that
    waits in the game, or that of a creature.
    """
    if isinstance(party, Session):
        own = party.party(with_secrets=True, seat=seat)
        with party.history(seat=seat) as history:
            return _against(own, history.game, [*files_played(history)], opposition)
    if Path(party).suffix.lower() == ".toml":
        with Session.new(None, scenario=read_scenario(party)) as session:
            return party_against(session, opposition)
    with Session.open(party) as session:
        return party_against(session, opposition, seat)


def _against(party: ScenarioFile, game: Game, files: list[Tables], foe: Source) -> ScenarioFile:
    rules = party.rules
    if isinstance(foe, str) and (found := _named(rules, game, files, foe)):
        name, data = found
    else:
        file = read_scenario(foe, rules)
        name, data = file.name, file.data
    data = _by_key(rules, data)
    # The opposition may rest on the game's own creatures, gear and rules.
    for key in rules.game.SCENARIO.catalogues().keys() - {_ENEMIES}:
        if entries := _entries(rules, [*files, data], key):
            data[key] = [*{plain(_name(it)): it for it in entries}.values()]
    data = _with_enemies_in_full(rules, game, data)
    if borrowed := rules.game.SCENARIO.RULE_KEYS.keys() & party.data.keys() - data.keys():
        data |= {key: party.data[key] for key in borrowed}
        needed = rules.game.SCENARIO.trackers_needed(game)
        kept = [it for it in party.data.get("trackers", ()) if meant(_name(it), needed)]
        data["trackers"] = [*kept, *data.get("trackers", ())]
    usual, own = structs.asdict(rules.game().house), data.get("house", {})
    house = {key: it for key, it in structs.asdict(game.house).items() if it != usual[key]}
    data["house"] = {key: it for key, it in house.items() if not meant(key, own)} | own
    return with_party(check_scenario(name, {**data, "rules": rules.id}), party.data)


def _with_enemies_in_full(rules: Ruleset, game: Game, data: Tables) -> Tables:
    """A name stands for the game's creature, unless the file says somewhere what that is like."""
    encounters = [_by_key(rules, it) for it in data.get("encounters", ())]
    entries = _entries(rules, [data, *encounters], _ENEMIES)
    bare = ("name", *_OF_ONE_FIGHT)
    own = {plain(_name(it)) for it in entries if not all(meant(key, bare) for key in it)}

    def filled(tables: Tables) -> Tables:
        in_full = rules.game.SCENARIO.enemy_in_full
        given = tables.get(_ENEMIES, ())
        enemies = [it if plain(_name(it)) in own else in_full(game, it) for it in given]
        return tables | {_ENEMIES: enemies} if enemies else tables

    return filled(data) | ({"encounters": [*map(filled, encounters)]} if encounters else {})


def _named(rules: Ruleset, game: Game, files: list[Tables], text: str) -> tuple[str, Tables] | None:
    """Nothing, for what should be read as a scenario."""
    path = user_path(text)
    if path.suffix.lower() == ".toml" or path.parent.name or path.is_file():
        return None
    if name := meant(text, prepared(game)):
        return name, prepared(game)[name].tables
    met = [*files, *(it.tables for it in game.prepared)]
    creatures = {_name(it): it for it in _entries(rules, met, _ENEMIES)}
    # One fight's Raider may be wounded or far off. The bestiary's is the one that `add` brings.
    for name in creature_names(game):
        creatures[meant(name, creatures) or name] = enemy_entry(game, name)
    if name := meant(text, creatures):
        entry = {key: it for key, it in creatures[name].items() if not meant(key, _OF_ONE_FIGHT)}
        return name, {_ENEMIES: [entry | {"count": 1}]}
    if meant(text, [it.name for it in scenarios()]):
        return None
    built_in = [it.name for it in scenarios() if it.rules is rules]
    raise unknown(text, [*prepared(game), *creatures, *built_in], "creature, encounter or scenario")


def _by_key(rules: Ruleset, data: Tables) -> Tables:
    keys = rules.game.SCENARIO.__struct_encode_fields__
    return {meant(key, keys) or key: value for key, value in data.items()}


def _entries(rules: Ruleset, files: list[Tables], key: str) -> list[dict[str, Any]]:
    return [entry for file in files for entry in _by_key(rules, file).get(key, ())]


def _name(entry: dict[str, Any]) -> str:
    key = meant("name", entry)
    return str(entry[key]) if key else next((it for it in entry.values() if type(it) is str), "")


def head_count(file: ScenarioFile) -> str | None:
    """The setting that asks how many, for a scenario with one kind of enemy."""
    enemies = _entries(file.rules, [file.data], _ENEMIES)
    return f"{_name(enemies[0])}.count=1..30" if len(enemies) == 1 else None
