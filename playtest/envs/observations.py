"""Filling in the observation vector at each step, rewriting only what has changed."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from struct import Struct as Packer
from typing import Any

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from ...domain.aggregates import Aggregate
from ...domain.events import Event
from ...domain.game import Game
from ..agents.expert.rows import LATEST, latest
from .features import CHOICE, GAME, Features, Names, WhoChooses, snapshot

_REMEMBERED = 2_000
_UNREAD = object()
_LAST = attrgetter("last")
_encode = msgpack.Encoder().encode


class _Vector:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.floats = array("f")

    def add(self, owner: str, names: Sequence[str]) -> slice:
        start = len(self.names)
        self.names += names if owner in (GAME, CHOICE) else [f"{owner}.{it}" for it in names]
        self.floats.extend([0] * len(names))
        return slice(start, len(self.names))


class _Column:
    """The features of a field that is no plain number. Its values come round again."""

    def __init__(self, features: Features, field: str, names: list[str], span: slice) -> None:
        self.field = field
        self.span = span
        self.last: object = _UNREAD
        self.known: dict[bytes, array[float]] = {}
        self._flatten = features.flatten
        self._places = {name: place for place, name in enumerate(names)}
        self._zeros = array("f", [0] * len(names))

    def learn(self, key: bytes, value: object) -> "array[float]":
        if len(self.known) >= _REMEMBERED:
            self.known.clear()
        floats = self.known[key] = self._zeros[:]
        for name, number in self._flatten(value, self.field).items():
            if name in self._places:
                floats[self._places[name]] = number
        return floats


def _columns(features: Features, owner: str, vector: _Vector) -> list[_Column]:
    fields = features.changing(owner).items()
    return [_Column(features, field, names, vector.add(owner, names)) for field, names in fields]


def _write(columns: Iterable[_Column], owner: object, floats: "array[float]") -> None:
    for column in columns:
        value = getattr(owner, column.field)
        if value is not column.last and value != column.last:
            column.last, key = snapshot(value), _encode(value)
            floats[column.span] = column.known.get(key) or column.learn(key, value)


class _AggregateSpan:
    """One aggregate's stretch of the vector."""

    def __init__(self, features: Features, owner: str, vector: _Vector) -> None:
        self.kind, numbers = features.numbers[owner]
        start = vector.add(owner, ("absent", *numbers)).start
        self._columns = _columns(features, owner, vector)
        self._span = slice(start, len(vector.names))
        self._offset = start * vector.floats.itemsize
        self._absent = array("f", [1, *[0] * (len(vector.names) - start - 1)])
        # Nothing in a public state is hidden, so that field reads as 'not absent'. The name comes
        # last, so that there is always a tuple.
        fields = "hidden", *numbers, *(it.field for it in self._columns), "name"
        self.values: Callable[[Any], tuple[Any, ...]] = attrgetter(*fields)
        self._plain = 1 + len(numbers)
        self._put = Packer(f"{self._plain}f").pack_into
        self._owner = owner
        self.last: object = _UNREAD

    def write(self, aggregate: Aggregate, values: tuple[Any, ...], floats: "array[float]") -> None:
        numbers = values[: self._plain]
        self._put(floats, self._offset, *numbers)
        _write(self._columns, aggregate, floats)
        self.last = (*numbers, *map(_LAST, self._columns), self._owner)

    def clear(self, floats: "array[float]") -> None:
        floats[self._span], self.last = self._absent, None
        for column in self._columns:
            column.last = _UNREAD


class ObservationReader:
    """Turns what the players have seen into vectors."""

    def __init__(self, features: Features) -> None:
        vector = _Vector()
        vector.add(GAME, LATEST)
        columns, scratch = _columns(features, CHOICE, vector), vector.floats[:]

        @lru_cache(_REMEMBERED)
        def head(choosing: Names, topic: str) -> "array[float]":
            """How the vector begins, with no latest roll."""
            _write(columns, WhoChooses(choosing, topic), scratch)
            return scratch[:]

        self._head, self._head_span = head, slice(len(scratch))
        self._game = _columns(features, GAME, vector)
        self._parts = {name: _AggregateSpan(features, name, vector) for name in features.numbers}
        self.names, self._floats = vector.names, vector.floats
        self._vector = np.frombuffer(vector.floats, np.float32)

    def read(self, game: Game, events: Sequence[Event], choosing: Names) -> NDArray[np.float32]:
        floats, named = self._floats, game.named.get
        for name, part in self._parts.items():
            aggregate: Any = named(name)
            if aggregate.__class__ is part.kind:
                if (values := part.values(aggregate)) != part.last:
                    part.write(aggregate, values, floats)
            elif part.last is not None:
                part.clear(floats)
        if self._game:
            _write(self._game, game, floats)
        asked = game.decision
        floats[self._head_span] = self._head(choosing, asked.topic if asked else "")
        if asked:
            floats[0], floats[1], floats[2] = latest(events)
        return self._vector.copy()
