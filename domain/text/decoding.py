"""Turning what people wrote, in a file or after `set`, into typed values."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Generator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from ..refusal import NotUnderstood, PastLimit, Refused
from .escaping import UNDECODED
from .limits import FILE_NESTING, NUMBER, TEXT_LENGTH
from .names import listed, plain, spelled

T = TypeVar("T")

SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}
_type_info = cache(inspect.type_info)


class BadValue(ValueError):
    """For an entry's `__post_init__`, which msgspec places only as far as the entry."""

    def __init__(self, message: str, text: str) -> None:
        super().__init__(message)
        self.text = text


def read_entry(data: object, kind: type[T]) -> T:
    """Decode a file's data. Keys and fixed words match in any case and spacing."""
    data = _respell(data, _type_info(kind), "")
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise explain(error, _key_at_fault(error, data, kind)) from None


def explain(error: msgspec.ValidationError, key: str = "") -> Refused:
    """Put msgspec's message in plain words. It gives the place of a fault in no other form."""
    problem, _, path = str(error).partition(" - at `$")
    if key:
        path = path.replace("[...]", f".{key}", 1)
    # People count entries from 1.
    place = re.sub(r"\[(\d+)\]", lambda m: f"[{int(m[1]) + 1}]", path.strip(".`"))
    fault = _fault(place, _in_words(problem))
    fault.name = error.__cause__.text if isinstance(error.__cause__, BadValue) else ""
    return fault


def read_value(value: object, kind: Any, field: str) -> Any:
    """Decode one value, which may be typed text: '12', 'on', 'Deadly'."""
    info = _type_info(kind)
    if isinstance(value, str):
        value = value.strip()
        if not isinstance(info, inspect.StrType):
            value = value.partition(" #")[0].rstrip()
        if isinstance(info, inspect.BoolType):
            value = SWITCH.get(plain(value), value)
        elif isinstance(info, inspect.IntType | inspect.FloatType):
            value = value.replace("\N{MINUS SIGN}", "-").removeprefix("+")
    try:
        read = msgspec.convert(_respell(value, info, field), kind, strict=False)
    except msgspec.ValidationError as error:
        problem = f"{field} cannot be {value!r}: {_in_words(str(error))}"
        raise NotUnderstood(problem, name=str(value)) from None
    return _respell(read, info, field)


@contextmanager
def at(place: str) -> Generator[None]:
    """Have a refusal say which place in a file it is about."""
    try:
        yield
    except Refused as refusal:
        refusal.at(place)
        raise


def alternatives(kind: inspect.Type) -> list[inspect.Type]:
    """The types that a key of this type may hold: the members of a union, or else just itself."""
    if isinstance(kind, inspect.Metadata):
        return alternatives(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [member for it in kind.types for member in alternatives(it)]
    return [kind]


def show_value(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def _key_at_fault(error: msgspec.ValidationError, data: Any, kind: type) -> str:
    """msgspec writes [...] for a key of a free table, so bisect for the one that fails."""
    path, found, _ = str(error).partition(" - at `$")[2].partition("[...]")
    if not found:
        return ""
    table = data
    for name, index in re.findall(r"\.([^.\[]+)|\[(\d+)\]", path):
        table = table[name or int(index)]
    items = list(table.items())

    def fails_by(last: int) -> bool:
        table.clear()
        table.update(items[: last + 1])
        try:
            msgspec.convert(data, kind, str_keys=True)
        except msgspec.ValidationError as again:
            return str(again) == str(error)
        return False

    return items[bisect_left(range(len(items) - 1), True, key=fails_by)][0]


def _respell(data: object, info: inspect.Type, place: str) -> object:
    if isinstance(data, int | float) and not abs(data) <= NUMBER:
        raise _fault(place, f"a number is at most {NUMBER:,} in size.", PastLimit)
    if isinstance(data, str) and len(data) > TEXT_LENGTH:
        raise _fault(place, f"a text has at most {TEXT_LENGTH:,} characters.", PastLimit)
    if isinstance(data, str) and UNDECODED.search(data):
        raise _fault(place, "the text holds bytes that are not valid UTF-8.")
    if place.count(".") + place.count("[") > FILE_NESTING and isinstance(data, dict | list):
        raise _fault(place, f"tables and lists nest at most {FILE_NESTING} deep.", PastLimit)
    match info, data:
        case inspect.Metadata(type=inner), _:
            return _respell(data, inner, place)
        case inspect.UnionType(types=kinds), _:
            fitting = [kind for kind in kinds if _fits(kind, data)]
            return _respell(data, fitting[0], place) if len(fitting) == 1 else data
        case inspect.StructType(fields=fields), dict():
            return _respell_table(cast(dict[str, object], data), fields, info.tag_field, place)
        case inspect.DictType(key_type=keys, value_type=values), dict():
            table = cast(dict[str, object], data)
            if len(table) > len({plain(key) or key for key in table}):
                ((twice, _),) = Counter(map(plain, table)).most_common(1)
                spellings = listed(repr(key) for key in table if plain(key) == twice)
                raise _fault(place, f"{spellings} are one key, given twice.")
            return {
                _respell(key, keys, place): _respell(value, values, f"{place}.{key}")
                for key, value in table.items()
            }
        case inspect.AnyType(), dict() | list():
            inner = (
                inspect.DictType(info, info) if isinstance(data, dict) else inspect.ListType(info)
            )
            return _respell(cast(object, data), inner, place)
        case inspect.CollectionType(item_type=item), dict() if _fits(item, {}):
            raise _wrong_brackets(place, "a list of tables", "[[{0}]] above each entry, not [{0}]")
        case inspect.StructType() | inspect.DictType(), [dict()] if place:
            raise _wrong_brackets(place, "one table", "[{0}] above it, not [[{0}]]")
        case inspect.CollectionType(item_type=item), list():
            items = enumerate(cast(list[object], data), 1)
            return [_respell(value, item, f"{place}[{n}]") for n, value in items]
        case inspect.LiteralType(values=values), str():
            words = {str(value): value for value in values}
            return words[_spelled(data, list(words), "choice", place)]
        case inspect.StrType(), str():
            return data.strip()
        case _:
            return cast(object, data)


def _fits(kind: inspect.Type, data: object) -> bool:
    if isinstance(kind, inspect.Metadata):
        kind = kind.type
    if isinstance(data, dict):
        return isinstance(kind, inspect.StructType | inspect.DictType)
    if isinstance(data, list):
        return isinstance(kind, inspect.CollectionType)
    return isinstance(data, str) and isinstance(kind, inspect.StrType | inspect.LiteralType)


def _wrong_brackets(place: str, kind: str, remedy: str) -> Refused:
    heading = re.sub(r"\[\d+\]", "", place).lstrip(".")
    return _fault(place, f"this is {kind}. Write {remedy.format(heading)}.")


def _respell_table(
    table: dict[str, object], fields: tuple[inspect.Field, ...], tag: str | None, place: str
) -> dict[str, object]:
    kinds = {field.encode_name: field.type for field in fields}
    if tag:
        kinds[tag] = inspect.StrType()
    tidied: dict[str, Any] = {}
    for typed, value in table.items():
        key = typed if typed in kinds else _spelled(typed, list(kinds), "key", place)
        if key in tidied:
            # To TOML, [System] and [[system.actions]] belong to two tables.
            earlier, later = tidied[key], cast(Any, value)
            if not (type(earlier) is type(later) is dict and earlier.keys().isdisjoint(later)):
                raise _fault(place, f"{key} is given twice.")
            value = earlier | later
        tidied[key] = value
    return {key: _respell(value, kinds[key], f"{place}.{key}") for key, value in tidied.items()}


def _spelled(typed: str, names: list[str], what: str, place: str) -> str:
    with at(place):
        return spelled(typed, names, what)


def _in_words(problem: str) -> str:
    problem = re.sub(r"`(\w+)(?: \| null)?`", lambda m: _WORDS.get(m[1], m[1]), problem)
    problem = problem.replace("Object missing required field", "missing the key")
    return f"{problem[0].lower()}{problem[1:]}."


def _fault(place: str, problem: str, kind: type[Refused] = NotUnderstood) -> Refused:
    return kind(problem if place else problem[0].upper() + problem[1:]).at(place)
