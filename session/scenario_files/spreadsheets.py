"""A bestiary or a gear list from a spreadsheet's CSV, whose columns are the keys of a TOML file."""

import csv
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import inspect

from ...domain.refusal import NotUnderstood, Refused
from ...domain.scenario import Scenario
from ...domain.text.decoding import at
from ...domain.text.names import listed, plain
from .cells import Column, Keys, read_cell, read_heading

ENDINGS = (".csv", ".tsv")
_SUMS = ("total", "totals", "sum", "subtotal", "grandtotal")
_OTHER_WORDS = {"creatures": "bestiary", "items": "gear"}
"""What else a file of such a list may be called."""


class Spreadsheet(NamedTuple):
    data: dict[str, Any]
    """The tables of the TOML file that would say the same."""
    cells: dict[str, str]
    """The row and column of each place in those tables."""


def read_spreadsheet(text: str, path: Path, kind: type[Scenario]) -> Spreadsheet:
    (top, headings), *rows = _rows(text)
    key = _list_meant(path, headings, kind.catalogues())
    columns = _columns(top, headings, kind.catalogues()[key])
    entries: list[object] = []
    cells: dict[str, str] = {}
    named: dict[str, int] = {}
    for n, row in rows:
        values = dict(_values(n, row, headings, columns))
        name = str(values.get(("name",), ("", ""))[0])
        if not name:
            raise NotUnderstood("It has no name.").at(f"row {n}")
        if plain(name) in _SUMS:
            raise NotUnderstood(f"{name!r} looks like a row of sums. Delete it.").at(f"row {n}")
        if (first := named.setdefault(plain(name), n)) != n:
            raise NotUnderstood(f"{name!r} is also the name in row {first}.").at(f"row {n}")
        cells[place := f"{key}[{len(entries) + 1}]"] = f"row {n}"
        entries.append({**kind.ON_FILE.get(key, {}), **_nested(values, place, cells)})
    if not entries:
        raise NotUnderstood(f"There is nothing under the headings in row {top}.")
    return Spreadsheet({key: entries}, cells)


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The headings and the filled rows below them, each with its number in the spreadsheet."""
    found = {mark: _headings(text, mark) for mark in ",;\t"}
    mark = max(found, key=lambda it: len(found[it][1]))
    top, headings = found[mark]
    if not headings:
        raise NotUnderstood("No row has the heading 'name'. The headings are the keys of an entry.")
    rows: list[tuple[int, list[str]]] = []
    again = [*map(plain, headings)]
    for n, row in _numbered(text, mark, strict=True):
        filled = "".join(row).strip("`")  # Text copied from a chat ends in a row of these.
        if n == top or (n > top and filled and [*map(plain, row)] != again):
            rows.append((n, row))
    return rows


def _headings(text: str, mark: str) -> tuple[int, list[str]]:
    rows = _numbered(text, mark, strict=False)
    return next(
        (it for it in rows if any(cell.lower() == "name" for cell in it[1])), (0, list[str]())
    )


def _numbered(text: str, mark: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    n = 0
    try:
        for row in csv.reader(StringIO(text), delimiter=mark, skipinitialspace=True, strict=strict):
            yield (n := n + 1), [cell.strip() for cell in row]
    except csv.Error as error:
        if strict:
            problem = f"A cell's quotes do not pair up, or it is too long ({error})."
            raise NotUnderstood(problem).at(f"row {n + 1}") from None


def _is_key(heading: str) -> bool:
    """A column whose heading begins with # is the GM's own, and is passed over."""
    return bool(heading) and not heading.startswith("#")


def _list_meant(path: Path, headings: list[str], lists: Mapping[str, inspect.StructType]) -> str:
    """The list whose keys the headings are. If none, the nearest, whose refusal will say why."""
    if not lists:
        raise NotUnderstood("These rules have no list of creatures or gear to add to.")

    def fit(key: str) -> tuple[int, int, bool]:
        known: list[str | int] = []
        for heading in filter(_is_key, headings):
            with suppress(Refused):
                known.append(read_heading(heading, lists[key]).keys[0])
        lacking = sum(it.required and it.encode_name not in known for it in lists[key].fields)
        words = key.removesuffix("s"), _OTHER_WORDS.get(key, key)
        return len(known), -lacking, any(word in plain(path.stem) for word in words)

    fits = {key: fit(key) for key in lists}
    best = [key for key in lists if fits[key] == max(fits.values())]
    if best[1:] and fits[best[0]][:2] == (len([*filter(_is_key, headings)]), 0):
        raise NotUnderstood(
            f"These columns could be of {listed(best, 'or')}. "
            f"Say which in the file's name, as in {best[0]}.csv"
        )
    return best[0]


def _columns(top: int, headings: list[str], entry: inspect.StructType) -> dict[int, Column]:
    columns: dict[int, Column] = {}
    first: dict[str, str] = {}
    for place, heading in enumerate(headings):
        if _is_key(heading):
            with at(f"row {top}, column {heading}"):
                columns[place] = _column(heading, entry)
                same = ".".join(plain(str(key)) for key in columns[place].keys)
                if same in first:
                    raise NotUnderstood(f"An earlier column, {first[same]}, has the same key.")
                first[same] = heading
    return columns


def _column(heading: str, entry: inspect.StructType) -> Column:
    try:
        return read_heading(heading, entry)
    except NotUnderstood as refusal:
        raise NotUnderstood(f"{refusal} To leave a column out, begin it with #.") from None


Cell = tuple[object, str]
"""A value, with its row and column."""


def _values(
    n: int, row: list[str], headings: list[str], columns: Mapping[int, Column]
) -> Iterator[tuple[Keys, Cell]]:
    for place, text in enumerate(row):
        if not text or "".join(headings[place : place + 1]).startswith("#"):
            continue
        if place not in columns:
            raise NotUnderstood(
                f"{text[:80]!r} is under no heading. If a cell holds the mark that parts the "
                "cells, it goes in quotes."
            ).at(f"row {n}, column {place + 1}")
        with at(where := f"row {n}, column {headings[place]}"):
            value = read_cell(text, columns[place].kinds)
        yield columns[place].keys, (value, where)


def _nested(values: Mapping[Keys, Cell], place: str, cells: dict[str, str]) -> Any:
    """The tables and lists that dotted headings stand for. Notes each value's cell in `cells`."""
    if () in values:
        value, cells[place] = values[()]
        if others := [where for keys, (_, where) in values.items() if keys]:
            raise NotUnderstood(f"It is also given in parts, at {others[0]}.").at(cells[place])
        return value
    inner: dict[str | int, dict[Keys, Cell]] = {}
    for (key, *rest), cell in values.items():
        inner.setdefault(key, {})[tuple(rest)] = cell
    if all(isinstance(key, int) for key in inner):
        in_order = enumerate(sorted(inner), 1)
        return [_nested(inner[key], f"{place}[{n}]", cells) for n, key in in_order]
    return {key: _nested(it, f"{place}.{key}", cells) for key, it in inner.items()}
