"""A view as numbers, whatever the system: every public value that play can change."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, cast, get_type_hints

from msgspec import Struct

from ...domain.game import Game
from ...domain.sheet import Hex

Feature = tuple[str, float]

GAME, CHOICE = "", "\n"
"""The owners of what belongs to no aggregate. Neither can be a name."""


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
        for field in _own_fields(game):
            self._note(GAME, field, getattr(game, field))
        self._note(CHOICE, "choosing", choosing)
        self._note(CHOICE, "topic", game.decision.topic if game.decision else "")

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


def _public(aggregate: Any) -> list[str]:
    unseen = {"name", "arrival", "hidden", *aggregate.SECRETS}
    return [field for field in aggregate.__struct_fields__ if field not in unseen]


def _own_fields(game: Game) -> tuple[str, ...]:
    """The state that a system keeps in no aggregate."""
    return game.__struct_fields__[len(Game.__struct_fields__) :]
