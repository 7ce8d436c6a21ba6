"""The public state as a row of numbers for each aggregate, with no name of anybody's in it.

A plain number of the system's has a column of its own. Every other fact, such as a condition or
a weapon in hand, is a word that adds to one of a few columns, chosen by its checksum.
"""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import compress, repeat
from math import asinh
from operator import ne
from typing import Any, cast, get_type_hints
from zlib import crc32

import numpy as np
from msgspec import Struct, msgpack
from numpy.typing import NDArray

from ....domain.aggregates import Character
from ....domain.dice import DiceRolled
from ....domain.events import Event, Verdict
from ....domain.game import Game
from ....domain.ruleset import Ruleset
from ..harm_seen import Counts
from ..mirrors import S, Writers, blank_mirror, reflect, writers_of

Floats = NDArray[Any]
"""Of 32 bits. numpy's annotations lose track of that after any arithmetic."""

SEEN = ("harm seen", "hits seen")
COMMON = ("party", "foes", "side=party", "side=foes", "up", "waiting", "health", *SEEN)
"""The first columns in every system. `party` and `foes` mark those who still stand."""
LATEST = ("latest roll", "latest total", "latest target")
WORD_COLUMNS = 48
_UNREAD = frozenset(("name", "arrival", "hidden", "encounter", "members", "ordinal"))
_WORDS = {it.replace(" ", "_"): it for it in LATEST}
_KEYS = (int, bool, str)
"""The values that are remembered as they are. Any other is encoded first."""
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
        if hint in (int, bool, float) and field in kind.__struct_fields__ and field not in _UNREAD
    }
    named = dict.fromkeys((*COMMON, *LATEST, *sorted(numbers)))
    return (*named, *(f"words {n}" for n in range(WORD_COLUMNS)))


def column_of(word: str, among: int) -> int:
    return crc32(word.encode(errors="replace")) % among


def scaled(numbers: NDArray[Any]) -> Floats:
    """Nearly as they are up to 1, and by their logarithm from there on."""
    return np.arcsinh(numbers, dtype=np.float32)


class _OfTheGame(Struct):
    """The facts that no aggregate holds."""

    up: list[str]
    tag: object
    tracker: object
    topic: str
    latest_roll: int
    latest_total: int
    latest_target: int


class _Resources(Struct):
    health: int
    has: Mapping[str, int]


class _Field:
    """What one field adds to the rows now, and what each of its earlier values added."""

    def __init__(
        self, floats: "array[float]", learn: Callable[["_Field", object], _Amounts]
    ) -> None:
        self.known: dict[object, _Amounts] = {}
        self._floats, self._learn = floats, learn
        self._amounts: _Amounts = []

    def write(self, value: object) -> None:
        floats, key = self._floats, value if type(value) in _KEYS else _encode(value)
        for place, amount in self._amounts:
            floats[place] -= amount
        if (amounts := self.known.get(key)) is None:
            amounts = self.known[key] = self._learn(self, value)
        self._amounts = amounts
        for place, amount in amounts:
            floats[place] += amount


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
        self._seen = [slice(self._columns[it], None, self._width) for it in SEEN]
        self._remembered = 0
        self._game = self._follow(encounter, _OfTheGame([], {}, {}, "", 0, 0, 0))
        self._cast = {name: self._follow(name, it) for name, it in game.named.items()}
        self._mirrors = [mirror for mirror, _ in self._cast.values()]
        self._resources = {name: self._follow(name, _Resources(0, {})) for name in game.named}

    def read(self, game: Game, harm: Counts, events: Sequence[Event]) -> NDArray[Any]:
        """The matrix is rewritten by the next reading."""
        cast = game.named.values()
        for aggregate in compress(cast, map(ne, cast, self._mirrors)):
            reflect(aggregate, *self._cast[aggregate.name])
            if isinstance(aggregate, Character):
                left = aggregate.resources()
                mirror, writers = self._resources[aggregate.name]
                if left != mirror.has:
                    reflect(_Resources(next(iter(left.values()), 0), left), mirror, writers)
        about = (game.decision.topic, *latest(events)) if game.decision else ("", 0, 0, 0)
        reflect(_OfTheGame(game.up(), game.tags_of, game.trackers_of, *about), *self._game)
        for column, counts in zip(self._seen, harm, strict=True):
            self._floats[column] = array("d", map(counts.get, self.places, repeat(0)))
        return self._matrix

    def _follow(self, owner: str, state: S) -> tuple[S, Writers]:
        writers = {
            field: _Field(self._floats, partial(self._learn, owner, _WORDS.get(field, field))).write
            for field in state.__struct_fields__
            if field not in _UNREAD
        }
        return blank_mirror(state), writers_of(type(state), writers)

    def _learn(self, owner: str, about: str, field: _Field, value: object) -> _Amounts:
        self._remembered += 1
        if self._remembered > _REMEMBERED:
            self._remembered -= len(field.known)
            field.known.clear()
        amounts: _Amounts = []
        for who, word, number in self._facts(owner, about, value, 0):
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
