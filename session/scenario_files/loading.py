"""Finding and reading scenario files."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ...domain.refusal import BadFile, Refused
from ...domain.ruleset import Ruleset
from ...domain.scenario import Scenario
from ...domain.text.names import plain, spelled
from ..rulesets import ruleset, ruleset_ids
from ..store.files import user_path
from .faults import in_file
from .spreadsheets import ENDINGS, Spreadsheet, read_spreadsheet
from .toml import as_written, parse_toml, read_text


class ScenarioFile(NamedTuple):
    name: str
    rules: Ruleset
    data: dict[str, Any]
    """The tables as the file has them."""
    scenario: Scenario
    path: Path | None = None
    cells: dict[str, str] | None = None
    """For a spreadsheet, the row and column of each place in `data`."""
    folder: Path | None = None
    """Where its pictures lie. A file that came as text alone has none."""


def _built_in() -> Iterator[Path]:
    for id in ruleset_ids():
        if folder := ruleset(id).scenarios:
            yield from sorted(folder.glob("*.toml"))


def scenarios() -> list[ScenarioFile]:
    """The built-in scenarios."""
    return [_read(path, None) for path in _built_in()]


def read_scenario(
    source: str | os.PathLike[str] | ScenarioFile, rules: Ruleset | None = None
) -> ScenarioFile:
    """A TOML or CSV file, or a built-in scenario by name. With `rules`, it need not name them."""
    if isinstance(source, ScenarioFile):
        if rules is None:
            return source
        checked = check_scenario(source.name, source.data, rules, source.path)
        return checked._replace(cells=source.cells, folder=source.folder)
    path = user_path(source)
    if not (path.suffix or path.parent.name or path.is_file()):
        built_in = {it.stem: it for it in _built_in()}
        path = built_in[spelled(path.name, built_in, "scenario")]
    return _read(path, rules)


def _read(path: Path, rules: Ruleset | None) -> ScenarioFile:
    return scenario_from_text(read_text(path), path, rules)._replace(folder=path.parent)


def scenario_from_text(text: str, path: Path, rules: Ruleset | None = None) -> ScenarioFile:
    """The path only names it, and says whether it is a spreadsheet's: no file is read."""
    if path.suffix.lower() in ENDINGS:
        data, cells = _spreadsheet(as_written(text, path), path, rules)
    else:
        data, cells = parse_toml(text, path), None
    if not data:
        raise BadFile(f"{path} is empty.")
    try:
        return check_scenario(path.stem, data, rules, path)._replace(cells=cells)
    except Refused as refusal:
        # Decoding knows the place. Only the column of a spreadsheet is worth looking up.
        raise in_file(refusal, path, data if cells else {}, cells) from None


def _spreadsheet(text: str, path: Path, rules: Ruleset | None) -> Spreadsheet:
    if rules is None:
        raise BadFile(f"{path} does not say which rules it is for. Load it into a game.")
    try:
        return read_spreadsheet(text, path, rules.game.SCENARIO)
    except Refused as refusal:
        raise in_file(refusal, path, {}) from None


def check_scenario(
    name: str, data: dict[str, Any], rules: Ruleset | None = None, path: Path | None = None
) -> ScenarioFile:
    """A scenario from the tables of its file."""
    named = next((value for key, value in data.items() if plain(key) == "rules"), None)
    own = rules if named is None else ruleset(str(named))
    if own is None:
        raise BadFile(
            f'It must name its system before any [table], as in: rules = "{ruleset_ids()[0]}"'
        )
    if rules and own.id != rules.id:
        raise BadFile(f"It is for {own.id}, and this game plays {rules.id}.")
    return ScenarioFile(name, own, data, own.game.SCENARIO.read(data), path)
