"""A view as numbers, whatever the system: every public value that play can change."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, cast, get_type_hints

from msgspec import Struct

from ...domain.aggregates import MUTABLE, Aggregate
from ...domain.game import Game
from ...domain.sheet import Hex

Names = tuple[str, ...]

GAME, CHOICE = "", "\n"
"""The owners of what belongs to no aggregate. Neither can be a name."""


class WhoChooses(Struct, gc=False):
    choosing: Names
    topic: str
    """That of the open decision, if there is one."""


class Features:
    """Learns from a survey of games which values there are, and so what an observation holds."""

    def __init__(self, hexes: Sequence[Hex]) -> None:
        self.hexes = {it.label: it for it in hexes}
        self.numbers: dict[str, tuple[type, Names]] = {}
        """Each aggregate's kind, and its fields that are plain numbers."""
        self._fields: dict[str, dict[str, _Field]] = {}
        self._last: dict[str, Aggregate] = {}

    def learn(self, game: Game, choosing: Names) -> None:
        for aggregate in game.each(Aggregate):
            if aggregate == self._last.get(aggregate.name):
                continue
            self._last[aggregate.name] = aggregate.copy()
            numbers, others = _public_fields(type(aggregate), aggregate.SECRETS)
            self.numbers.setdefault(aggregate.name, (type(aggregate), numbers))
            self._note(aggregate.name, aggregate, others)
        # A system may keep state of its own in no aggregate.
        self._note(GAME, game, game.__struct_fields__[len(Game.__struct_fields__) :])
        choice = WhoChooses(choosing, game.decision.topic if game.decision else "")
        self._note(CHOICE, choice, choice.__struct_fields__)

    def changing(self, owner: str) -> dict[str, list[str]]:
        """For each of the owner's other fields, the features of it that ever differed."""
        fields = self._fields[owner].items()
        return {name: sorted(field.changing) for name, field in fields if field.changing}

    def flatten(self, value: object, path: str) -> dict[str, float]:
        found: dict[str, float] = {}
        self._flatten(value, path, found)
        return found

    def _flatten(self, value: object, path: str, found: dict[str, float]) -> None:
        if isinstance(value, (int, float)):
            found[path] = value
        elif isinstance(value, str):
            if spot := self.hexes.get(value):
                found[f"{path}.q"], found[f"{path}.r"] = spot.q, spot.r
            elif value:
                found[f"{path}={value}"] = 1
        elif isinstance(value, (list, tuple)):
            for place, item in enumerate(cast("Sequence[object]", value)):
                if isinstance(item, str):
                    found[f"{path}={item}"] = 1
                else:
                    self._flatten(item, f"{path}.{place}", found)
        elif isinstance(value, dict):
            for key, item in cast("dict[object, object]", value).items():
                self._flatten(item, f"{path}.{key}", found)
        elif isinstance(value, Struct):
            for field in value.__struct_fields__:
                self._flatten(getattr(value, field), f"{path}.{field}", found)
        elif isinstance(value, (set, frozenset)):
            for item in cast("set[object]", value):
                found[f"{path}={item}"] = 1

    def _note(self, owner: str, holder: object, names: Iterable[str]) -> None:
        fields = self._fields.setdefault(owner, {})
        for name in names:
            value, field = getattr(holder, name), fields.get(name)
            if field is None:
                fields[name] = _Field(self.flatten(value, name), _snapshot(value), set())
            elif value != field.last:
                field.last = _snapshot(value)
                now = self.flatten(value, name)
                field.changing.update(dict(now.items() ^ field.first.items()))


class _Field(Struct):
    first: dict[str, float]
    last: object
    changing: set[str]


def _snapshot(value: Any) -> Any:
    """A field's value as it is now. What its list, dict or set holds is immutable."""
    return value.copy() if value.__class__ in MUTABLE else value


@cache
def _public_fields(kind: type[Aggregate], secrets: frozenset[str]) -> tuple[Names, Names]:
    """Those that are plain numbers, and the others."""
    unseen, hints = {"name", "arrival", "hidden", *secrets}, get_type_hints(kind)
    public = [field for field in kind.__struct_fields__ if field not in unseen]
    numbers = tuple(field for field in public if hints[field] in (int, bool, float))
    return numbers, tuple(field for field in public if field not in numbers)
