"""Filling in the observation vector at each step, rewriting only what has changed."""

from array import array
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import compress
from operator import ne
from typing import Any

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from ...domain.aggregates import Aggregate
from ...domain.events import Event
from ...domain.game import Game
from ..agents.expert.rows import LATEST, latest
from ..agents.mirrors import Writer, blank_mirror, reflect, writers_of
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

    def __init__(
        self, features: Features, field: str, names: list[str], span: slice, floats: "array[float]"
    ) -> None:
        self._flatten, self._field = features.flatten, field
        self._span, self._floats = span, floats
        self._places = {name: place for place, name in enumerate(names)}
        self._known: dict[bytes, array[float]] = {}

    def write(self, value: object) -> None:
        key = _encode(value)
        self._floats[self._span] = self._known.get(key) or self._learn(key, value)

    def _learn(self, key: bytes, value: object) -> "array[float]":
        if len(self._known) >= _REMEMBERED:
            self._known.clear()
        floats = self._known[key] = array("f", [0]) * len(self._places)
        for name, number in self._flatten(value, self._field).items():
            if name in self._places:
                floats[self._places[name]] = number
        return floats


def _columns(features: Features, owner: str, vector: _Vector) -> dict[str, Writer]:
    return {
        field: _Column(features, field, names, vector.add(owner, names), vector.floats).write
        for field, names in features.changing(owner).items()
    }


class _Stretch:
    """One aggregate's part of the vector."""

    def __init__(self, features: Features, owner: str, vector: _Vector) -> None:
        self._kind, numbers = features.numbers[owner]
        start, floats = vector.add(owner, ("absent", *numbers)).start, vector.floats
        plain = {it: partial(floats.__setitem__, n) for n, it in enumerate(numbers, start + 1)}
        self.writers = writers_of(self._kind, {**plain, **_columns(features, owner, vector)})
        self._unread = [field for field, write in self.writers if not write]
        self._span, self._floats = slice(start, len(floats)), floats
        self.begin(None)

    def begin(self, aggregate: Aggregate | None) -> Aggregate | None:
        """Zero it, as its owner has come or gone. Returns a blank mirror if the owner is there."""
        present = type(aggregate) is self._kind
        self._floats[self._span] = array("f", [0]) * (self._span.stop - self._span.start)
        self._floats[self._span.start] = not present
        return blank_mirror(aggregate) if present and aggregate is not None else None

    def share(self, aggregate: Aggregate, mirror: Aggregate) -> None:
        """Give the mirror the very objects of the fields that no feature reads, so that comparing
        them costs nothing."""
        for field in self._unread:
            setattr(mirror, field, getattr(aggregate, field))


class ObservationReader:
    """Turns what the players have seen into vectors."""

    def __init__(self, features: Features) -> None:
        vector = _Vector()
        vector.add(GAME, LATEST)
        of_the_choice = _columns(features, CHOICE, vector)
        self._head_span = slice(len(vector.floats))

        @lru_cache(_REMEMBERED)
        def head(choosing: Names, topic: str) -> "array[float]":
            """How the vector begins, with no latest roll."""
            for field, write in of_the_choice.items():
                write(getattr(WhoChooses(choosing, topic), field))
            return array("f", [0]) * len(LATEST) + vector.floats[len(LATEST) : self._head_span.stop]

        self._head = head
        self._of_the_game = _columns(features, GAME, vector).items()
        self._owners = [*features.numbers]
        self._stretches = [*enumerate(_Stretch(features, it, vector) for it in self._owners)]
        self._mirrors: list[Any] = [None] * len(self._owners)
        self._game: Game | None = None
        self.names, self._floats = vector.names, vector.floats
        self._vector = np.frombuffer(vector.floats, np.float32)

    def read(self, game: Game, events: Sequence[Event], choosing: Names) -> NDArray[np.float32]:
        floats, mirrors = self._floats, self._mirrors
        cast: list[Any] = [*map(game.named.get, self._owners)]
        for n, stretch in compress(self._stretches, map(ne, cast, mirrors)):
            if type(cast[n]) is not type(mirrors[n]):
                mirrors[n] = stretch.begin(cast[n])
            if mirrors[n] is not None:
                reflect(cast[n], mirrors[n], stretch.writers)
        if game is not self._game:
            self._game = game
            for n, stretch in self._stretches:
                if mirrors[n] is not None:
                    stretch.share(cast[n], mirrors[n])
        for field, write in self._of_the_game:
            write(getattr(game, field))
        asked = game.decision
        floats[self._head_span] = self._head(choosing, asked.topic if asked else "")
        if asked:
            floats[0], floats[1], floats[2] = latest(events)
        return self._vector.copy()
