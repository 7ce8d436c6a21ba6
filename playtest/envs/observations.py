"""Filling in the observation vector at each step, rewriting only what has changed."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from operator import ne

import numpy as np
from msgspec import msgpack
from msgspec.structs import astuple
from numpy.typing import NDArray

from ...domain.aggregates import MUTABLE, Aggregate
from ...domain.events import Event
from ...domain.game import Game
from ..agents.expert.rows import LATEST, latest
from .features import CHOICE, GAME, Features, Names, WhoChooses

_REMEMBERED = 2_000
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
        self._span = span
        self._known: dict[bytes, array[float]] = {}
        self._flatten = features.flatten
        self._places = {name: place for place, name in enumerate(names)}

    def write(self, value: object, floats: "array[float]") -> None:
        key = _encode(value)
        floats[self._span] = self._known.get(key) or self._learn(key, value)

    def _learn(self, key: bytes, value: object) -> "array[float]":
        if len(self._known) >= _REMEMBERED:
            self._known.clear()
        floats = self._known[key] = array("f", [0]) * len(self._places)
        for name, number in self._flatten(value, self.field).items():
            if name in self._places:
                floats[self._places[name]] = number
        return floats


def _columns(features: Features, owner: str, vector: _Vector) -> list[_Column]:
    fields = features.changing(owner).items()
    return [_Column(features, field, names, vector.add(owner, names)) for field, names in fields]


class _AggregateSpan:
    """One aggregate's stretch of the vector."""

    def __init__(self, features: Features, owner: str, vector: _Vector) -> None:
        self._kind, numbers = features.numbers[owner]
        start = vector.add(owner, ("absent", *numbers)).start
        places = {name: place for place, name in enumerate(numbers, start + 1)}
        columns = {it.field: it for it in _columns(features, owner, vector)}
        self._fields = [
            (it, places.get(it), columns.get(it)) for it in self._kind.__struct_fields__
        ]
        self._span, self._floats = slice(start, len(vector.names)), vector.floats
        self._absent = array("f", [1, *[0] * (len(vector.names) - start - 1)])
        self._floats[self._span] = self._absent

    def write(self, now: Aggregate | None, last: Aggregate | None) -> Aggregate | None:
        """`last` is a copy of what the stretch shows. It is brought up to date, and returned."""
        floats = self._floats
        if now is None or type(now) is not self._kind:
            floats[self._span] = self._absent
            return None
        if last is None:
            floats[self._span.start], last = 0, now.copy()
            changed: Iterable[tuple[str, int | None, _Column | None]] = self._fields
        else:
            changed = compress(self._fields, map(ne, astuple(now), astuple(last)))
        for field, place, column in changed:
            value = getattr(now, field)
            if place:
                floats[place] = value
            elif column:
                column.write(value, floats)
            setattr(last, field, value.copy() if type(value) in MUTABLE else value)
        return last


class ObservationReader:
    """Turns what the players have seen into vectors."""

    def __init__(self, features: Features) -> None:
        vector = _Vector()
        vector.add(GAME, LATEST)
        columns, scratch = _columns(features, CHOICE, vector), vector.floats[:]

        @lru_cache(_REMEMBERED)
        def head(choosing: Names, topic: str) -> "array[float]":
            """How the vector begins, with no latest roll."""
            for column in columns:
                column.write(getattr(WhoChooses(choosing, topic), column.field), scratch)
            return scratch[:]

        self._head, self._head_span = head, slice(len(scratch))
        self._game = _columns(features, GAME, vector)
        self._owners = [*features.numbers]
        self._spans = [*enumerate(_AggregateSpan(features, it, vector) for it in self._owners)]
        self._shown: list[Aggregate | None] = [None] * len(self._owners)
        self.names, self._floats = vector.names, vector.floats
        self._vector = np.frombuffer(vector.floats, np.float32)

    def read(self, game: Game, events: Sequence[Event], choosing: Names) -> NDArray[np.float32]:
        floats, shown = self._floats, self._shown
        cast = [*map(game.named.get, self._owners)]
        for n, span in compress(self._spans, map(ne, cast, shown)):
            shown[n] = span.write(cast[n], shown[n])
        for column in self._game:
            column.write(getattr(game, column.field), floats)
        asked = game.decision
        floats[self._head_span] = self._head(choosing, asked.topic if asked else "")
        if asked:
            floats[0], floats[1], floats[2] = latest(events)
        return self._vector.copy()
