"""Saying in which file, and where in it, the cause of a refusal lies.

The rules refuse an entry in the same words as a typed command. A refusal may know its entry, as
`place`, and the text at fault, as `name`, and that text can be looked up in the file.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import cast

from ...domain.refusal import BadFile, Refused
from ...domain.text.names import caseless, listed

_MOST_PLACES = 3


def in_file(
    refusal: Refused,
    file: Path | str,
    data: Mapping[str, object],
    cells: Mapping[str, str] | None = None,
) -> BadFile:
    """The refusal as a fault of this file, at the places that it may be about."""
    places = [*dict.fromkeys(_places(refusal, data))] or [refusal.place]
    if cells:
        places = [*dict.fromkeys(_cell(place, cells) for place in places)]
    if len(places) > _MOST_PLACES:
        places[_MOST_PLACES:] = ["elsewhere"]
    fault = BadFile(f"{file}: {f'At {listed(places)}: ' if places[0] else ''}{refusal.problem}")
    fault.name, fault.place, fault.problem = refusal.name, places[0], refusal.problem
    return fault


def _cell(place: str, cells: Mapping[str, str]) -> str:
    """The row and column of a spreadsheet that hold this place."""
    within = [it for it in cells if f"{caseless(place)}.".startswith(_openings(caseless(it)))]
    return cells[max(within, key=len)] if within else place


def _openings(place: str) -> tuple[str, str]:
    return f"{place}.", f"{place}["


def _places(refusal: Refused, data: Mapping[str, object]) -> Iterator[str]:
    name, entry = caseless(refusal.name), caseless(refusal.place)
    for place, text in _texts(data, "") if name else ():
        if caseless(text) == name and caseless(place).startswith(entry):
            yield place


def _texts(data: object, place: str) -> Iterator[tuple[str, str]]:
    """Every key and every text, with its place."""
    if isinstance(data, str):
        yield place, data
    elif isinstance(data, list):
        for n, item in enumerate(cast(list[object], data), 1):
            yield from _texts(item, f"{place}[{n}]")
    elif isinstance(data, dict):
        for key, value in cast(dict[str, object], data).items():
            inner = f"{place}.{key.strip()}".lstrip(".")
            yield inner, key
            yield from _texts(value, inner)
