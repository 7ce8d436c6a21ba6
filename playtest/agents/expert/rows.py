"""The public state as a row of numbers for each aggregate, with no name of anybody's in it.

A plain number of the system's has a column of its own. Every other fact, such as a condition or
a weapon in hand, is a word that adds to one of a few columns, chosen by its checksum.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import compress, count
from math import asinh
from operator import attrgetter, ne
from typing import Any, cast, get_type_hints
from zlib import crc32

import numpy as np
from msgspec import Struct, msgpack
from numpy.typing import NDArray

from ....domain.aggregates import MUTABLE, Aggregate, Character
from ....domain.dice import DiceRolled
from ....domain.events import Event, Verdict
from ....domain.game import Game
from ....domain.ruleset import Ruleset
from ..harm_seen import Counts

Floats = NDArray[Any]
"""Of 32 bits. numpy's annotations lose track of that after any arithmetic."""

SEEN = ("harm seen", "hits seen")
COMMON = ("party", "foes", "side=party", "side=foes", "up", "waiting", "health", *SEEN)
"""The first columns in every system. `party` and `foes` mark those who still stand."""
LATEST = ("latest roll", "latest total", "latest target")
WORD_COLUMNS = 48
_UNREAD = frozenset(("name", "arrival", "hidden", "encounter", "members", "ordinal"))
_OF_THE_GAME = ("up", *SEEN, "tag", "tracker", "topic", *LATEST)
_DEEPEST = 4
_FEW_FIELDS = 5
"""A named thing with more fields is an entry of a catalogue, and its name says it all."""
_LOOK_BACK = 8
"""Events, in search of the roll that a decision is about."""
_REMEMBERED = 20_000
_encode = msgpack.Encoder().encode

_Amounts = list[tuple[int, float]]
"""What one field adds, and at which places."""


@cache
def columns(rules: Ruleset) -> tuple[str, ...]:
    """The same for every scenario of a system."""
    numbers = {
        field
        for kind in (*rules.aggregates.values(), rules.game.ENCOUNTER)
        for field, hint in get_type_hints(kind).items()
        if hint in (int, bool, float) and field in _fields(kind)
    }
    named = dict.fromkeys((*COMMON, *LATEST, *sorted(numbers)))
    return (*named, *(f"words {n}" for n in range(WORD_COLUMNS)))


def column_of(word: str, among: int) -> int:
    return crc32(word.encode(errors="replace")) % among


def scaled(numbers: NDArray[Any]) -> Floats:
    """Nearly as they are up to 1, and by their logarithm from there on."""
    return np.arcsinh(numbers, dtype=np.float32)


@cache
def _fields(kind: type[Aggregate]) -> tuple[str, ...]:
    return tuple([it for it in kind.__struct_fields__ if it not in _UNREAD])


class _Holder:
    """The values that an aggregate, or the game, had when last read, and what each added."""

    def __init__(self, owner: str, fields: Sequence[str]) -> None:
        self.owner, self.fields = owner, fields
        self.values: list[object] = [None] * len(fields)
        self.amounts: list[_Amounts] = [[] for _ in fields]
        self.known: list[dict[object, _Amounts]] = [{} for _ in fields]
        self.read: Callable[[Any], tuple[object, ...]] = attrgetter(*fields, "hidden")


class Rows:
    """The rows of one cast. It rewrites only what has changed, from one game to the next too.

    All amounts are multiples of 1/256, so taking one away again leaves no trace.
    """

    def __init__(self, rules: Ruleset, game: Game, encounter: str) -> None:
        self.places = {name: place for place, name in enumerate(game.named)}
        self.encounter = encounter
        names = columns(rules)
        self._width = len(names)
        self._columns = {name: n for n, name in enumerate(names[:-WORD_COLUMNS])}
        self._floats = array("d", bytes(8 * self._width * len(self.places)))
        self._matrix = np.frombuffer(self._floats).reshape(len(self.places), self._width)
        self._game = _Holder(encounter, _OF_THE_GAME)
        everybody: list[Aggregate] = [*game.named.values()]
        self._holders = [_Holder(it.name, _fields(type(it))) for it in everybody]
        self._resources = {name: _Holder(name, ("health", "has")) for name in game.named}
        self._remembered = 0

    def read(self, game: Game, harm: Counts, events: Sequence[Event]) -> NDArray[Any]:
        """The matrix is rewritten by the next reading."""
        for holder, aggregate in zip(self._holders, game.named.values(), strict=True):
            *values, _ = holder.read(aggregate)
            if values != holder.values:
                self._rewrite(holder, values)
                if isinstance(aggregate, Character):
                    left = aggregate.resources()
                    health = next(iter(left.values()), 0)
                    self._rewrite(self._resources[holder.owner], (health, left))
        asked = game.decision
        about = (asked.topic, *latest(events)) if asked else ("", 0, 0, 0)
        self._rewrite(self._game, (game.up(), *harm, game.tags_of, game.trackers_of, *about))
        return self._matrix

    def _rewrite(self, holder: _Holder, values: Sequence[Any]) -> None:
        floats = self._floats
        for n in compress(count(), map(ne, values, holder.values)):
            key = value = values[n]
            if value.__class__ in MUTABLE:
                value = value.copy()
            if value.__class__ not in (int, bool, str):
                key = _encode(value)
            holder.values[n] = value
            for place, amount in holder.amounts[n]:
                floats[place] -= amount
            known = holder.known[n]
            amounts = holder.amounts[n] = (
                known[key] if key in known else self._learn(holder, n, key)
            )
            for place, amount in amounts:
                floats[place] += amount

    def _learn(self, holder: _Holder, n: int, key: object) -> _Amounts:
        known = holder.known[n]
        self._remembered += 1
        if self._remembered > _REMEMBERED:
            self._remembered -= len(known)
            known.clear()
        amounts = known[key] = []
        for who, word, number in self._facts(holder.owner, holder.fields[n], holder.values[n], 0):
            column = self._columns.get(word)
            if column is None:
                column, number = len(self._columns) + column_of(word, WORD_COLUMNS), asinh(number)
            if number:
                amounts.append((self.places[who] * self._width + column, round(number * 256) / 256))
        return amounts

    def _facts(
        self, who: str, word: str, value: object, depth: int
    ) -> Iterator[tuple[str, str, float]]:
        """A fact that names somebody goes to their row, which keeps the name itself out."""
        if isinstance(value, int | float):
            yield who, word, value
        elif isinstance(value, str):
            if value in self.places:
                yield value, word, 1
            elif value:
                yield who, f"{word}={value}", 1
        elif depth >= _DEEPEST:
            return
        elif isinstance(value, list | tuple | set | frozenset):
            for item in cast("Sequence[object]", value):
                yield from self._facts(who, word, item, depth + 1)
        elif isinstance(value, dict):
            for key, item in cast("dict[Any, object]", value).items():
                whose, about = (key, word) if key in self.places else (who, f"{word}.{key}")
                if word not in SEEN or key in self.places:
                    yield from self._facts(whose, about, item, depth + 1)
        elif isinstance(value, Struct):
            fields = value.__struct_fields__
            if (name := getattr(value, "name", "")) and name not in self.places:
                word = f"{word}={name}"
                fields = fields if len(fields) <= _FEW_FIELDS else ("name",)
            for field in fields:
                yield from self._facts(who, f"{word}.{field}", getattr(value, field), depth + 1)


def latest(events: Sequence[Event]) -> tuple[int, int, int]:
    """The roll that a decision is about is in no state, so it is read from the events."""
    roll = total = target = 0
    for event in events[-_LOOK_BACK:]:
        if isinstance(event, DiceRolled):
            roll, total, target = sum(event.faces), 0, 0
        elif isinstance(event, Verdict):
            total, target = event.total, event.against
    return roll, total, target
