"""Changing a scenario without editing its file: `demon.defence=5..8`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple, cast

from msgspec import structs

from ...domain.refusal import NotUnderstood, PastLimit, Refused
from ...domain.text.decoding import SWITCH
from ...domain.text.names import meant, plain, spelled_as, unknown
from ...session.scenario_files.loading import ScenarioFile, check_scenario

MOST_VALUES = 10_000

_Table = dict[str, Any]
_RANGE = re.compile(r"([-+]?[0-9]{1,9})\s*\.\.\s*([-+]?[0-9]{1,9})(?:\s*:\s*([1-9][0-9]{0,8}))?")


class Setting(NamedTuple):
    path: str
    values: Sequence[str]


def read_setting(text: str) -> Setting:
    """PATH=VALUES, where the values are `6`, `5,7,9`, `5..8` or, in steps, `10..50:10`."""
    path, _, listed = (part.strip() for part in text.partition("="))
    if not all(path.split(".")) or not all(part.strip() for part in listed.split(",")):
        raise NotUnderstood(f"A setting looks like thug.hd=3 or thug.hd=1..4, not {text!r}.")
    values: list[str] = []
    for part in map(str.strip, listed.split(",")):
        if found := _RANGE.fullmatch(part):
            start, end, step = int(found[1]), int(found[2]), int(found[3] or 1)
            span = range(start, end + 1, step) if start <= end else range(start, end - 1, -step)
            if len(values) + len(span) > MOST_VALUES:
                raise PastLimit(f"A setting has at most {MOST_VALUES:,} values.")
            values += map(str, span)
        else:
            values.append(part)
    return Setting(path, values)


def changed(file: ScenarioFile, path: str, value: str) -> ScenarioFile:
    """The scenario with one value set, checked as if its file said so."""
    refusals: list[Refused] = []
    for words in _paths(file, _words(file, path)):
        for reading in _readings(value):
            data = deepcopy(file.data)
            try:
                _set(data, words, reading)
                return _checked(file, data)
            except Refused as refusal:
                refusals.append(refusal)
    # An entry that has the key says more about a bad value than one that lacks it.
    refusal = min(refusals, key=lambda it: it.name in path.split("."))
    raise NotUnderstood(f"Cannot set {path} to {value}. {refusal}")


def _checked(file: ScenarioFile, data: _Table) -> ScenarioFile:
    """An adventure's encounters are otherwise read only as it is set up."""
    found = check_scenario(file.name, data, file.rules)
    for part in found.scenario.common().encounters:
        tables = {key: it for key, it in part.items() if not meant(key, ("name", "after"))}
        found.scenario.read(tables, part=True)
    return found


def _paths(file: ScenarioFile, words: list[str]) -> list[list[str]]:
    """A file may define a creature in one list and field it in another, each with its own keys."""
    lists = [key for key, it in file.data.items() if _called(words[0], _entries({key: it}))]
    return [words, *([key, *words] for key in lists if len(lists) > 1 and len(words) > 1)]


def _words(file: ScenarioFile, path: str) -> list[str]:
    """The steps of a path. The first may be a name with dots of its own, such as Dr. No."""
    words = path.split(".")
    known = [*_names(file.data), *(it.encode_name for it in structs.fields(file.scenario))]
    for end in range(1, len(words) + 1):
        if spelled_as(head := ".".join(words[:end]), known):
            return [head, *words[end:]]
    raise unknown(words[0], known, "entry or key")


def _readings(value: str) -> Iterator[object]:
    """What the text may stand for; the scenario knows which it wants."""
    for number in (int, float):
        with suppress(ValueError):
            yield number(value)
    if plain(value) in SWITCH:
        yield SWITCH[plain(value)]
    yield value


def _set(node: Any, path: Sequence[str], value: object) -> None:
    word, rest = path[0], path[1:]
    if isinstance(node, list):
        return _set_in_list(cast(list[Any], node), path, value)
    if not isinstance(node, dict):
        raise NotUnderstood(f"{node!r} has no {word}.")
    table = cast(_Table, node)
    key = _key(table, word)
    if key is None and rest and (entries := _called(word, _entries(table))):
        for entry in entries:
            _set(entry, rest, value)
    elif rest:
        _set(table.setdefault(key or word, {}), rest, value)
    else:
        # `ada.STR` will do for `ada.stats.STR`.
        inner = [cast(_Table, it) for it in table.values() if isinstance(it, dict)]
        holders = [it for it in inner if _key(it, word)]
        holder = holders[0] if key is None and len(holders) == 1 else table
        holder[_key(holder, word) or word] = value
    return None


def _set_in_list(items: list[Any], path: Sequence[str], value: object) -> None:
    """By number from 1, by name, or else in every entry."""
    word, rest = path[0], path[1:]
    if word.isdecimal():
        if not 1 <= int(word) <= len(items):
            raise NotUnderstood(f"There is no entry {word}: they run from 1 to {len(items)}.")
        if rest:
            return _set(items[int(word) - 1], rest, value)
        items[int(word) - 1] = value
        return None
    if not items:
        raise NotUnderstood("The list is empty.")
    named = _called(word, items) if rest else []
    holders = [it for it in items if _holds(it, word)]
    for item in named or (rest and holders) or items:
        _set(item, rest if named else path, value)
    return None


def _holds(entry: Any, name: str) -> bool:
    return isinstance(entry, dict) and bool(_called(name, _entries(cast(_Table, entry))))


def _key(table: _Table, word: str) -> str | None:
    return meant(word, table)


def _entries(table: _Table) -> list[Any]:
    """Those of its lists, and those of an adventure's encounters."""
    own = [item for it in table.values() if isinstance(it, list) for item in cast(list[Any], it)]
    parts = table.get(_key(table, "encounters") or "", ())
    return own + [entry for part in parts for entry in _entries(part)]


def _name(entry: Any) -> str:
    """An entry goes by its name or, lacking one, by its first text."""
    table = cast(_Table, entry) if isinstance(entry, dict) else {}
    texts = (value for value in table.values() if isinstance(value, str))
    return str(table[key]) if (key := _key(table, "name")) else next(texts, "")


def _names(table: _Table) -> list[str]:
    return [name for entry in _entries(table) if (name := _name(entry))]


def _called(word: str, entries: Sequence[Any]) -> list[Any]:
    name = meant(word, {plain(it): it for it in map(_name, entries) if it}.values())
    return [entry for entry in entries if name and plain(_name(entry)) == plain(name)]
