"""A view as numbers, whatever the system: every public value that play can change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from operator import attrgetter
from typing import Any, cast, get_type_hints

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ...domain.dice import DiceRolled
from ...domain.events import Verdict
from ...domain.game import Game
from ...domain.sheet import Hex
from ..views import View

Feature = tuple[str, float]

_LATEST = ("latest roll", "latest total", "latest target")
_LOOK_BACK = 8
"""Events, in search of the roll that a decision is about."""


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

    def changing(self) -> dict[tuple[str, str], list[str]]:
        """For each other field, by its owner and name, the features of it that ever differed."""
        return {key: sorted(found) for key, found in self._changing.items() if found}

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
    """A field that is not a plain number. It is flattened anew only when it has changed."""

    def __init__(self, field: str, features: list[str], start: int) -> None:
        self.field = field
        self.places = {feature: start + n for n, feature in enumerate(features)}
        self.span = slice(start, start + len(features))
        self.last: object = None


class Reader:
    """Turns the views of one environment into vectors."""

    def __init__(self, features: Features) -> None:
        self._flatten = features.flatten
        self._numbers: list[tuple[str, type, Callable[[Any], tuple[float, ...]], list[int]]] = []
        self.names = [*_LATEST]
        for name, (kind, fields) in features.numbers.items():
            self.names += [f"{name}.{field}" for field in ("absent", *fields)]
            # Nothing in a public state is hidden, so that field reads as 'not absent'.
            getter = attrgetter("hidden", *fields)
            self._numbers.append((name, kind, getter, [1, *[0] * len(fields)]))
        self._plain = len(self.names)
        self._columns: dict[str, list[_Column]] = {}
        for (owner, field), found in features.changing().items():
            self._columns.setdefault(owner, []).append(_Column(field, found, len(self.names)))
            self.names += [f"{owner}.{feature}" if owner else feature for feature in found]
        self._vector = np.zeros(len(self.names), np.float32)

    def read(self, view: View, choosing: Sequence[str]) -> NDArray[np.float32]:
        named, vector = view.game.named, self._vector
        numbers = _latest(view) if view.game.decision else [0.0, 0.0, 0.0]
        for name, kind, getter, absent in self._numbers:
            aggregate = named.get(name)
            numbers += getter(aggregate) if type(aggregate) is kind else absent
        vector[: self._plain] = numbers
        at_large = _at_large(view.game, choosing)
        for owner, columns in self._columns.items():
            holder = named.get(owner)
            for column in columns:
                value = getattr(holder, column.field, None) if owner else at_large[column.field]
                if value != column.last:
                    column.last = copy(value)
                    vector[column.span] = 0
                    for feature, number in self._flatten(value, column.field):
                        if place := column.places.get(feature):
                            vector[place] = number
        return vector.copy()


def _public(aggregate: Any) -> list[str]:
    unseen = {"name", "arrival", "hidden", *aggregate.SECRETS}
    return [field for field in aggregate.__struct_fields__ if field not in unseen]


def _at_large(game: Game, choosing: Sequence[str]) -> Mapping[str, object]:
    """What belongs to no aggregate: who is to choose, on what, and a system's own state."""
    own = game.__struct_fields__[len(Game.__struct_fields__) :]
    topic = game.decision.topic if game.decision else ""
    return {"choosing": choosing, "topic": topic, **{it: getattr(game, it) for it in own}}


def _latest(view: View) -> list[float]:
    """The roll that a decision is about is in no state, so it is read from the events."""
    roll = total = target = 0
    for event in view.events[-_LOOK_BACK:]:
        if isinstance(event, DiceRolled):
            roll, total, target = sum(event.faces), 0, 0
        elif isinstance(event, Verdict):
            total, target = event.total, event.against
    return [roll, total, target]
