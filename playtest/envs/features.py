"""A view as numbers, whatever the system: every public value that play can change."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import chain
from operator import attrgetter
from struct import Struct as Packer
from typing import Any, cast, get_type_hints

import numpy as np
from msgspec import Struct, msgpack
from numpy.typing import NDArray

from ...domain.decisions import DecisionAnswered, DecisionRequested
from ...domain.dice import DiceRolled
from ...domain.events import Change, Event, Verdict
from ...domain.game import Game
from ...domain.sheet import Hex
from ..views import View

Feature = tuple[str, float]

_LATEST = ("latest roll", "latest total", "latest target")
_LOOK_BACK = 8
"""Events, in search of the roll that a decision is about."""
_LEAVE_AGGREGATES_BE = {it.apply for it in (Event, DiceRolled, DecisionRequested, DecisionAnswered)}
_REMEMBERED = 2_000
_encode = msgpack.Encoder().encode


class Features:
    """Learns from a survey of games which values there are; then `Reader`s fill in a vector."""

    def __init__(self, hexes: Sequence[Hex]) -> None:
        self.hexes = {it.label: it for it in hexes}
        self.numbers: dict[str, tuple[type, tuple[str, ...]]] = {}
        """Each aggregate's kind, and its fields that are plain numbers."""
        self._last: dict[tuple[str, str], Any] = {}
        self._first: dict[tuple[str, str], dict[str, float]] = {}
        self._changing: dict[tuple[str, str], dict[str, None]] = {}

    def learn(self, game: Game, choosing: Sequence[str]) -> None:
        for name, aggregate in game.named.items():
            if name not in self.numbers:
                kinds = get_type_hints(aggregate.__class__)
                plain = [it for it in _public(aggregate) if kinds[it] in (int, bool, float)]
                self.numbers[name] = type(aggregate), tuple(plain)
            for field in _public(aggregate):
                if field not in self.numbers[name][1]:
                    self._note(name, field, getattr(aggregate, field))
        for field, value in _at_large(game, choosing).items():
            self._note("", field, value)

    def changing(self, owner: str) -> dict[str, list[str]]:
        """For each of the owner's other fields, the features of it that ever differed."""
        found = ((field, it) for (name, field), it in self._changing.items() if name == owner)
        return {field: sorted(features) for field, features in found if features}

    def flatten(self, value: object, path: str) -> Iterator[Feature]:
        if isinstance(value, int | float):
            yield path, value
        elif isinstance(value, str):
            if spot := self.hexes.get(value):
                yield from ((f"{path}.q", spot.q), (f"{path}.r", spot.r))
            elif value:
                yield f"{path}={value}", 1
        elif isinstance(value, Struct):
            for field in value.__struct_fields__:
                yield from self.flatten(getattr(value, field), f"{path}.{field}")
        elif isinstance(value, dict):
            for key, item in cast(dict[object, object], value).items():
                yield from self.flatten(item, f"{path}.{key}")
        elif isinstance(value, set | frozenset):
            yield from ((f"{path}={item}", 1) for item in cast(set[object], value))
        elif isinstance(value, list | tuple):
            for place, item in enumerate(cast(Sequence[object], value)):
                if isinstance(item, str):
                    yield f"{path}={item}", 1
                else:
                    yield from self.flatten(item, f"{path}.{place}")

    def _note(self, owner: str, field: str, value: object) -> None:
        key = owner, field
        if key in self._last and self._last[key] == value:
            return
        self._last[key] = copy(value)
        now = dict(self.flatten(value, field))
        first, found = self._first.setdefault(key, now), self._changing.setdefault(key, {})
        found.update((it, None) for it in {*first, *now} if first.get(it) != now.get(it))


class _Column:
    """A field's features as packed floats. Flattening is slow, and values come round again."""

    def __init__(self, features: Features, field: str, names: list[str]) -> None:
        self._flatten = features.flatten
        self._field = field
        self._names = names
        self._known: dict[bytes, bytes] = {}
        self.take(None)

    def take(self, value: Any) -> None:
        self.value = value.copy() if type(value) in (list, dict, set) else value
        key = _encode(value)
        if key not in self._known:
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            found = dict(self._flatten(value, self._field))
            self._known[key] = array("f", [found.get(name, 0) for name in self._names]).tobytes()
        self.packed = self._known[key]


class _Part:
    """One aggregate's stretch of the vector, or that of the game at large, as packed floats."""

    def __init__(self, features: Features, owner: str) -> None:
        self._kind, numbers = features.numbers.get(owner, (None, ()))
        changing = features.changing(owner)
        self._fields = [*changing]
        self._columns = [_Column(features, field, names) for field, names in changing.items()]
        # Nothing in a public state is hidden, so that field reads as 'not absent'.
        self._read = attrgetter("hidden", *numbers, *changing)
        plain = ("absent", *numbers) if owner else _LATEST
        self.names = [f"{owner}.{it}" if owner else it for it in chain(plain, *changing.values())]
        self._plain = len(plain)
        self._pack = Packer(f"{len(plain)}f").pack

    def of(self, aggregate: object) -> bytes:
        if type(aggregate) is not self._kind:
            return array("f", [1, *[0] * (len(self.names) - 1)]).tobytes()
        values = self._read(aggregate)
        return self._packed(values[: self._plain], values[self._plain :])

    def at_large(self, view: View, choosing: Sequence[str]) -> bytes:
        state = _at_large(view.game, choosing)
        return self._packed(_latest(view), map(state.get, self._fields))

    def _packed(self, numbers: Sequence[float], others: Iterable[object]) -> bytes:
        packed = self._pack(*numbers)
        for column, value in zip(self._columns, others, strict=True):
            if value != column.value:
                column.take(value)
            packed += column.packed
        return packed


class Reader:
    """Turns the views of one environment into vectors, reading only what events have touched."""

    def __init__(self, features: Features) -> None:
        self._game = _Part(features, "")
        self._parts = {name: _Part(features, name) for name in features.numbers}
        self.names = [name for it in (self._game, *self._parts.values()) for name in it.names]
        self._packed = dict.fromkeys(("", *self._parts), b"")
        self._events: Sequence[Event] = ()
        self._read = 0

    def read(self, view: View, choosing: Sequence[str]) -> NDArray[np.float32]:
        named, parts, packed = view.game.named, self._parts, self._packed
        for name in self._touched(view.events):
            if name in parts:
                packed[name] = parts[name].of(named.get(name))
        packed[""] = self._game.at_large(view, choosing)
        return np.frombuffer(bytearray().join(packed.values()), np.float32)

    def _touched(self, events: Sequence[Event]) -> Iterable[str]:
        same_episode, new = events is self._events, events[self._read :]
        self._events, self._read = events, len(events)
        if not same_episode:
            return self._parts
        touched = set[str]()
        for event in new:
            if isinstance(event, Change):
                touched.add(event.who)
            elif type(event).apply not in _LEAVE_AGGREGATES_BE:
                return self._parts
        return touched


def _public(aggregate: Any) -> list[str]:
    unseen = {"name", "arrival", "hidden", *aggregate.SECRETS}
    return [field for field in aggregate.__struct_fields__ if field not in unseen]


def _at_large(game: Game, choosing: Sequence[str]) -> Mapping[str, object]:
    """What belongs to no aggregate: who is to choose, on what, and a system's own state."""
    state = {"choosing": choosing, "topic": game.decision.topic if game.decision else ""}
    for field in game.__struct_fields__[len(Game.__struct_fields__) :]:
        state[field] = getattr(game, field)
    return state


def _latest(view: View) -> list[float]:
    """The roll that a decision is about is in no state, so it is read from the events."""
    roll = total = target = 0
    for event in view.events[-_LOOK_BACK:] if view.game.decision else ():
        if isinstance(event, DiceRolled):
            roll, total, target = sum(event.faces), 0, 0
        elif isinstance(event, Verdict):
            total, target = event.total, event.against
    return [roll, total, target]
