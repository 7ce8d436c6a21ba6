"""Filling in the vector at each step, with as little work as the latest events allow."""

from array import array
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from functools import lru_cache
from operator import attrgetter
from struct import Struct as Packer
from typing import Any, cast

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from ...domain.dice import DiceRolled
from ...domain.events import Event, Verdict
from ..views import Watcher
from .features import CHOICE, GAME, Features

_LATEST = ("latest roll", "latest total", "latest target")
_pack_latest = Packer("3f").pack
_NO_ROLL = _pack_latest(0, 0, 0)
_LOOK_BACK = 8
"""Events, in search of the roll that a decision is about."""
_REMEMBERED = 2_000
_MUTABLE = frozenset[type]((list, dict, set))
_FLOAT = np.dtype(np.float32)
_encode = msgpack.Encoder().encode


class _Column:
    """A field's features as packed floats. Flattening is slow, and values come round again."""

    def __init__(self, features: Features, field: str, names: list[str]) -> None:
        self._flatten = features.flatten
        self.field = field
        self.names = names
        self._known: dict[bytes, bytes] = {}
        self.take(None)

    def take(self, value: Any) -> bytes:
        self.value = value.copy() if value.__class__ in _MUTABLE else value
        key = _encode(value)
        packed = self._known.get(key)
        if packed is None:
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            found = dict(self._flatten(value, self.field))
            packed = array("f", [found.get(name, 0) for name in self.names]).tobytes()
            self._known[key] = packed
        self.packed = packed
        return packed


def _columns(features: Features, owner: str) -> list[_Column]:
    return [_Column(features, *it) for it in features.changing(owner).items()]


def _pack(columns: Iterable[_Column], owner: object, packed: bytes = b"") -> bytes:
    for column in columns:
        value = getattr(owner, column.field)
        same = value is column.value or value == column.value
        packed += column.packed if same else column.take(value)
    return packed


class _Part:
    """One aggregate's stretch of the vector."""

    def __init__(self, features: Features, owner: str) -> None:
        self._kind, numbers = features.numbers[owner]
        self._columns = _columns(features, owner)
        # Nothing in a public state is hidden, so that field reads as 'not absent'.
        self._numbers: Callable[[Any], Sequence[float]] = (
            attrgetter("hidden", *numbers) if numbers else lambda _: (0,)
        )
        self._pack = Packer(f"{1 + len(numbers)}f").pack
        self.names = [f"{owner}.{it}" for it in ("absent", *numbers, *_names(self._columns))]
        self._absent = array("f", [1, *[0] * (len(self.names) - 1)]).tobytes()

    def of(self, aggregate: object) -> bytes:
        if type(aggregate) is not self._kind:
            return self._absent
        return _pack(self._columns, aggregate, self._pack(*self._numbers(aggregate)))


class _Named(MutableMapping[str, Any]):
    """A game's aggregates. No event can change one without asking for it here."""

    def __init__(self, named: dict[str, Any], touched: set[str]) -> None:
        self.all = named
        self.touched = touched

    def __getitem__(self, name: str) -> Any:
        self.touched.add(name)
        return self.all[name]

    def __setitem__(self, name: str, aggregate: Any) -> None:
        self.touched.add(name)
        self.all[name] = aggregate

    def __delitem__(self, name: str) -> None:
        self.touched.add(name)
        del self.all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.all)

    def __len__(self) -> int:
        return len(self.all)


class Reader:
    """Turns what the players have seen into vectors, reading only what events have touched."""

    def __init__(self, features: Features) -> None:
        asked = _columns(features, CHOICE)

        @lru_cache(_REMEMBERED)
        def choice(choosing: tuple[str, ...], topic: str) -> bytes:
            return b"".join(it.take(topic if it.field == "topic" else choosing) for it in asked)

        self._choice = choice
        self._game = _columns(features, GAME)
        self._parts = {name: _Part(features, name) for name in features.numbers}
        self.names = [*_LATEST, *_names(asked), *_names(self._game)]
        self.names += [name for part in self._parts.values() for name in part.names]
        self._packed = dict.fromkeys((CHOICE, GAME, *self._parts), b"")

    def follow(self, watcher: Watcher) -> None:
        """Begin on another game, with a watcher that nobody else uses."""
        self._watcher = watcher
        self._named = _Named(watcher.game.named, {*self._parts})
        watcher.game.named = cast(Any, self._named)

    def read(self, choosing: tuple[str, ...]) -> NDArray[np.float32]:
        watcher, parts, packed = self._watcher, self._parts, self._packed
        watcher.catch_up()
        game, named, touched = watcher.game, self._named.all, self._named.touched
        while touched:
            if (name := touched.pop()) in parts:
                packed[name] = parts[name].of(named.get(name))
        if self._game:
            packed[GAME] = _pack(self._game, game)
        if asked := game.decision:
            packed[CHOICE] = _latest(watcher.events) + self._choice(choosing, asked.topic)
        else:
            packed[CHOICE] = _NO_ROLL + self._choice(choosing, "")
        return np.frombuffer(bytearray().join(packed.values()), _FLOAT)


def _names(columns: Iterable[_Column]) -> list[str]:
    return [name for column in columns for name in column.names]


def _latest(events: Sequence[Event]) -> bytes:
    """The roll that a decision is about is in no state, so it is read from the events."""
    roll = total = target = 0
    for event in events[-_LOOK_BACK:]:
        if isinstance(event, DiceRolled):
            roll, total, target = sum(event.faces), 0, 0
        elif isinstance(event, Verdict):
            total, target = event.total, event.against
    return _pack_latest(roll, total, target)
