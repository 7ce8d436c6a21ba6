"""Made-up values for the fields of a scenario, found from their types and from real files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from typing import cast

from msgspec import inspect

from ...domain.ruleset import Ruleset
from ...domain.text.decoding import alternatives
from ...session.scenario_files.loading import ScenarioFile, scenarios

Fields = dict[str, object]
"""A table of a TOML file."""

WORD = "Zyxquorb"
"""No rulebook has it, so wherever it turns up, it came from us."""

_TEXTS = (f"{WORD} one", f"{WORD} two", "3D", "4D", "d6", "d8", "2 minutes", "3 minutes")
_FEW = 3
_MOST_GUESSES = 40


class Samples:
    """A type cannot say that a text must name a skill, so what real files say is tried first."""

    def __init__(self, file: ScenarioFile) -> None:
        self._written = defaultdict[str, list[object]](list)
        self._words: dict[str, None] = {}
        for it in (file, *_built_in(file.rules)):
            self._learn(it.data)

    def _learn(self, table: Fields) -> None:
        for key, value in table.items():
            if value not in self._written[key]:
                self._written[key].append(value)
            self._words |= dict.fromkeys(it for it in (key, value) if isinstance(it, str))
            for inner in _tables(value):
                self._learn(inner)

    def values(self, field: inspect.Field) -> list[object]:
        """Some may not suit the field."""
        if field.name == "name":
            return [*_TEXTS[:2]]  # The name of another entry would replace that one.
        written = self._written[field.encode_name][:_FEW]
        return [*written, *_of_type(field.type, (*_TEXTS, *self._words))]

    def written(self, kind: inspect.StructType, key: str) -> Iterator[Fields]:
        """Tables that real files have under this key, with a name of ours."""
        for value in self._written[key][:_FEW]:
            yield from (table | _named(kind) for table in _tables(value)[:_FEW])

    def tables(self, kind: inspect.StructType, key: str) -> Iterator[Fields]:
        """Tables that may be valid: those written under this key, and then the simplest."""
        yield from self.written(kind, key)
        named = _named(kind)
        needed = [it for it in kind.fields if it.required and it.name not in named]
        guesses = product(*(self._simplest(it) for it in needed))
        keys = [it.encode_name for it in needed]
        plain = [named | dict(zip(keys, it, strict=True)) for it in islice(guesses, _MOST_GUESSES)]
        yield from plain
        for table in plain[:1]:
            for field in kind.fields:
                yield from (table | {field.encode_name: it} for it in self.values(field))

    def _simplest(self, field: inspect.Field) -> list[object]:
        inner = [
            [table] if listed else table
            for kind, listed in structs_in(field.type)
            for table in islice(self.tables(kind, field.encode_name), _MOST_GUESSES)
        ]
        return [*inner, *self.values(field)]


@cache
def _built_in(rules: Ruleset) -> list[ScenarioFile]:
    return [it for it in scenarios() if it.rules is rules]


def _named(kind: inspect.StructType) -> Fields:
    return {it.name: _TEXTS[0] for it in kind.fields if it.name == "name"}


def structs_in(info: inspect.Type) -> Iterator[tuple[inspect.StructType, bool]]:
    """The kinds of table that a field may hold, each with whether it holds a list of them."""
    for option in alternatives(info):
        if isinstance(option, inspect.StructType):
            yield option, False
        elif isinstance(option, inspect.CollectionType):
            yield from ((kind, True) for kind, _ in structs_in(option.item_type))


def _of_type(info: inspect.Type, texts: Sequence[str]) -> Iterable[object]:
    match info:
        case inspect.BoolType():
            return False, True
        case inspect.IntType() | inspect.FloatType():
            least = max(int(info.ge or 0), 1)
            return least, least + 1
        case inspect.StrType():
            return texts
        case inspect.LiteralType():
            return info.values[:_FEW]
        case inspect.CollectionType():
            items, fullest = _of_type(info.item_type, texts), min(info.max_length or 1, _FEW)
            return [[it] * size for it in items for size in {info.min_length or 1, fullest}]
        case inspect.DictType():
            keys, values = [*_of_type(info.key_type, texts)][:1], _of_type(info.value_type, texts)
            return [{key: value} for key, value in product(keys, values)]
        case inspect.UnionType():
            return [value for option in info.types for value in _of_type(option, texts)]
        case inspect.Metadata():
            return _of_type(info.type, texts)
        case _:
            return ()


def _tables(value: object) -> list[Fields]:
    items = cast(list[object], value) if isinstance(value, list) else [value]
    return [cast(Fields, it) for it in items if isinstance(it, dict)]
