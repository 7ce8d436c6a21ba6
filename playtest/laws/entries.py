"""Changing each field of each entry that a GM can write, to see whether players can tell.

All that players get is folded from the public events. So a field is secret just when two games
that differ only in it have the same public events.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec import inspect

from ...domain.aggregates import PARTY, Character
from ...domain.commands import Command
from ...domain.encounter import EncounterEnded
from ...domain.events import Event, unsealed
from ...domain.game import Game
from ...domain.refusal import Refused
from ...domain.scenario import Scenario
from ...domain.table import Table
from ...domain.text.decoding import read_entry
from ...domain.text.names import plain
from ...domain.text.syntax import Slot, slots
from ...session.verbs import vocabulary
from .samples import Fields, Samples, structs_in
from .trial import Trial

Keys = tuple[str, ...]
"""The keys that lead to a field, from the top of a file."""

_STRANGER = "Old Tom"
_PLAINLY_SEEN = ("name", "count", "hidden")
"""Of an entry that itself brings creatures into play."""


class _Seen(NamedTuple):
    """The public events of an entry."""

    defined: list[Event]
    """Those of putting it in the catalogue, if it is a creature that `add` can bring."""
    met: list[Event]


class _Place(NamedTuple):
    """A table within an entry, and how to make the whole entry around it."""

    path: Keys
    kind: inspect.StructType
    whole: Callable[[Fields], Fields]


_COMMON_KEYS = Scenario.__struct_fields__


class Entries:
    """Tries entries out in the trial's scenario, with its encounters ended."""

    def __init__(self, trial: Trial) -> None:
        self._trial, rules = trial, trial.file.rules
        self._samples = Samples(trial.file)
        self._add = vocabulary(rules).get("add")
        self._scenario = rules.game.SCENARIO
        table = trial.table(rules.game())
        trial.file.scenario.set_up(table)
        for name in tuple(table.game.active):
            table.emit(EncounterEnded(name, "ended"))
        self._game = table.game
        self._met: dict[Keys, bool] = {}
        """Each plain field so far, and whether it could be changed."""

    def creatures(self) -> Iterator[Fields]:
        """For each catalogue of creatures, a file's data with one whose name is a marker."""
        for place, entry, _ in self._secret_lists():
            if self._adding(self._loaded(place.whole(entry)).game):
                yield place.whole(entry)

    def _secret_lists(self) -> Iterator[tuple[_Place, Fields, bool]]:
        """Each list that is the GM's own, with a valid entry and whether that brings foes."""
        info = inspect.type_info(self._scenario)
        assert isinstance(info, inspect.StructType)
        for place in _inner_places(_Place((), info, dict), {}):
            if place.path[0] not in (*self._scenario.SHOWN, *_COMMON_KEYS) and (
                entry := self._valid(place)
            ):
                game = self._loaded(place.whole(entry)).game
                arrived = [it for name, it in game.named.items() if name not in self._game.named]
                if all(isinstance(it, Character) and it.side != PARTY for it in arrived):
                    yield place, entry, bool(arrived)

    def findings(self) -> Iterator[tuple[Keys, bool]]:
        """The path of each field that could be changed, and whether that gave a secret away."""
        for top, entry, brings_foes in self._secret_lists():
            shown = [tuple(it.split(".")) for it in self._scenario.SHOWN]
            shown += [(*top.path, it) for it in _PLAINLY_SEEN if brings_foes]
            for path, looks in self._changes(top, entry):
                in_sight = any(_within(path, it) for it in shown)
                ours = [it.defined if in_sight else it for it in looks]
                yield path, any(it != ours[0] for it in ours)

    def untried(self) -> list[str]:
        """The fields that `findings` met and had no two values for, unless they are in sight."""
        shown = [tuple(it.split(".")) for it in self._scenario.SHOWN]
        paths = [path for path, changed in self._met.items() if not changed]
        return [".".join(path) for path in paths if not any(_within(path, it) for it in shown)]

    def _changes(self, top: _Place, entry: Fields) -> Iterator[tuple[Keys, list[_Seen]]]:
        """Tables may nest without end, so each kind is entered once for each key of the entry."""
        places, entered = deque([(top, entry)]), set[object]()
        while places:
            place, table = places.popleft()
            for field in place.kind.fields:
                path = (*place.path, field.encode_name)
                if looks := self._looks(place, table, field):
                    yield path, looks
                if not any(structs_in(field.type)):
                    self._met[path] = bool(looks) or self._met.get(path, False)
            for inner in (*_inner_places(place, table), *_inner_places(place, _bare(place, table))):
                where = inner.path[:2], inner.kind.cls
                if where not in entered and (valid := self._valid(inner)) is not None:
                    entered.add(where)
                    places.append((inner, valid))

    def _looks(self, place: _Place, table: Fields, field: inspect.Field) -> list[_Seen]:
        """With the field as it is, and with up to two other values. Empty if it takes none."""
        key, values = field.encode_name, self._samples.values(field)
        others = [it for it in values if it != table.get(key, field.default)]
        bare = _bare(place, table)
        for tables in (
            [table, *(table | {key: it} for it in others)],
            [bare | {key: it} for it in values],
            *(
                [written | {key: it} for it in values]
                for written in self._samples.written(place.kind, place.path[-1])
                if key in written
            ),
        ):
            seen = filter(None, (self._seen(place.whole(it)) for it in tables))
            if len(looks := [*islice(seen, 3)]) > 1:
                return looks
        return []

    def _valid(self, place: _Place) -> Fields | None:
        tables = self._samples.tables(place.kind, place.path[-1])
        return next((it for it in tables if self._seen(place.whole(it))), None)

    def _loaded(self, data: Fields) -> Table[Game]:
        scenario = read_entry(data | {"start": False}, self._scenario)
        table = self._trial.table(self._game)
        scenario.set_up(table)
        return table

    def _seen(self, data: Fields) -> _Seen | None:
        """Nothing, if the entry is refused."""
        try:
            table = self._loaded(data)
            defined = _public(table)
            if not (add := self._adding(table.game)):
                return _Seen([], defined)
            add.play(table)
        except Refused:
            return None
        return _Seen(defined, _public(table)[len(defined) :])

    def _adding(self, game: Game) -> Command | None:
        """The `add` that brings in, under another name, a creature that was just defined."""
        if not self._add or len(game.named) > len(self._game.named):
            return None
        for slot in reversed(fields := slots(self._add)):
            if new := {*_offered(slot, game)} - {*_offered(slot, self._game)}:
                called = {it.field: _STRANGER for it in fields if it.field in ("name", "called")}
                return self._add(**called | {slot.field: min(new)})
        return None


def leaks(entries: Entries) -> list[str]:
    """The paths of the fields that players can tell. A table stands for all that is inside it."""
    findings = [*entries.findings()]
    kept = [path for path, leaked in findings if not leaked]

    def shortest(path: Keys) -> Keys:
        outer = (path[:end] for end in range(1, len(path)))
        return next((it for it in outer if not any(_within(one, it) for one in kept)), path)

    return [*dict.fromkeys(".".join(shortest(path)) for path, leaked in findings if leaked)]


def _within(path: Keys, outer: Keys) -> bool:
    return path[: len(outer)] == outer


def _inner_places(outer: _Place, table: Fields) -> Iterator[_Place]:
    for field in outer.kind.fields:
        for kind, listed in structs_in(field.type):

            def whole(inner: Fields, key: str = field.encode_name, listed: bool = listed) -> Fields:
                return outer.whole(table | {key: [inner] if listed else inner})

            yield _Place((*outer.path, field.encode_name), kind, whole)


def _bare(place: _Place, table: Fields) -> Fields:
    """With only the fields that it needs, as some of the others may rule each other out."""
    needed = {plain(it.encode_name) for it in place.kind.fields if it.required}
    return {key: value for key, value in table.items() if plain(key) in needed}


def _offered(slot: Slot, game: Game) -> Iterable[str]:
    if slot.pick:
        with suppress(Refused, KeyError):  # It may rest on an earlier field, or on a map.
            return slot.pick.among(game, {})
    return slot.suggest.among(game) if slot.suggest else ()


def _public(table: Table[Game]) -> list[Event]:
    return unsealed(table.events, table.sealed)
