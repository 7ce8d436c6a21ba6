"""Putting a party from a game into a scenario, in the place of the scenario's own."""

from collections.abc import Iterator
from typing import cast

from ..domain.aggregates import PARTY, Character
from ..domain.refusal import Refused
from ..domain.ruleset import Ruleset
from ..domain.text.names import meant, plain
from .party import Tables, game_set_up_by
from .scenario_files.loading import ScenarioFile, check_scenario

_CAST = ("characters", "party", "sheets")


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
        return [it for it in game_set_up_by(file).each(Character) if it.side == PARTY]
    except Refused:
        # It may need a party in order to begin. Any other fault shows when it is played.
        return []


def _placed(sheets: list[Tables], models: list[Character], rules: Ruleset) -> Iterator[Tables]:
    """Each sheet, placed where one of the scenario's own party stood.

    Vehicles and their crews go with the first.
    """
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
