"""A scenario: who is there and under which house rules. A system subclasses it to say who."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from functools import cache, partial
from inspect import get_annotations
from operator import methodcaller
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeVar

from msgspec import Meta, Struct, field, inspect

from .aggregates import PARTY, Character
from .encounter import Outcome, start_encounter
from .events import Event
from .refusal import Refused
from .text.decoding import at, read_entry
from .text.names import meant
from .values.file_tables import Entry as Entry
from .values.file_tables import PageEntry, SavedSheet, StashEntry, ThingEntry, TrackerEntry

if TYPE_CHECKING:
    from .game import Game
    from .table import Table


MOST_ENCOUNTERS = 500
_IN_PLAY = ("characters", "party", "enemies", "foes", "vehicles", "hazards", "challenges")
E = TypeVar("E")
Step = Callable[["Table[Any]"], object]
"""One piece of setting a scenario up."""


def emitting(event: Event) -> Step:
    return methodcaller("emit", event)


def sealing(event: Event) -> Step:
    return methodcaller("seal", event)


def each_entry(
    heading: str, entries: Iterable[E], steps: Callable[[E], Iterable[Step]]
) -> Iterator[Step]:
    """The steps of every [[heading]] of a file. A refusal says which entry it is about."""
    for n, entry in enumerate(entries, 1):
        with at(f"{heading}[{n}]"):
            yield from steps(entry)


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    SHOWN: ClassVar[tuple[str, ...]] = ()
    """What players may learn of the GM's entries. The laws hold that all else is secret.

    A key, such as "items", is a public list. A path, such as "creatures.hd", is something
    that players see as soon as they meet the creature.
    """

    RULE_KEYS: ClassVar[Mapping[str, bool]] = {}
    """The tables that hold rules, which go along whole with a party. True means that a later
    file adds to the table, and False that it takes its place."""
    ON_FILE: ClassVar[Mapping[str, Mapping[str, object]]] = {}
    """For a list of the cast that serves as a bestiary too: the keys that keep an entry out of
    play. A spreadsheet's rows get them."""

    rules: str = ""
    title: str = ""
    description: str = ""
    house: dict[str, Any] = field(default_factory=dict[str, Any])
    start: bool = True
    """Whether to start an encounter, if the scenario brings opposition."""
    encounter: str = ""
    """What to call it."""
    wins: tuple[Outcome, ...] = ("won",)
    """The outcomes that a playtest counts as a win."""
    surprise: Literal["party", "foes"] | None = None
    """The side that the encounter catches off guard."""
    read_aloud: str = ""
    journal: Annotated[tuple[PageEntry, ...], Meta(max_length=1_000)] = ()
    treasure: Annotated[tuple[ThingEntry, ...], Meta(max_length=1_000)] = ()
    encounters: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_ENCOUNTERS)] = ()
    """An adventure's. Each is a scenario of its own, with a `name`."""
    sheets: tuple[SavedSheet, ...] = ()
    """A party from another game, where the time was `clock`."""
    clock: Annotated[int, Meta(ge=0)] | None = None
    stash: Annotated[tuple[StashEntry, ...], Meta(max_length=1_000)] = ()
    trackers: Annotated[tuple[TrackerEntry, ...], Meta(max_length=100)] = ()

    @classmethod
    def file_keys(cls) -> tuple[inspect.Field, ...]:
        """What a file of this system may hold."""
        return _fields(cls)

    @classmethod
    def catalogues(cls) -> dict[str, inspect.StructType]:
        """The system's lists of named entries that define things, and bring nothing into play."""
        return {
            it.encode_name: entry
            for it in _fields(cls)
            if (it.name in cls.ON_FILE or it.name not in (*_inherited(cls), *_IN_PLAY))
            and isinstance(it.type, inspect.CollectionType)
            and isinstance(entry := it.type.item_type, inspect.StructType)
            and any(key.name == "name" for key in entry.fields)
        }

    @classmethod
    def rules_in_force(cls, game: Any) -> dict[str, Any]:
        """Those of `RULE_KEYS` that commands can change too, as they now stand."""
        return {}

    @classmethod
    def trackers_needed(cls, game: Any) -> list[str]:
        """The party's trackers that those rules read, and do not set up themselves."""
        return []

    @classmethod
    def enemy_in_full(cls, game: Any, entry: dict[str, Any]) -> dict[str, Any]:
        """An entry of [[enemies]], with whatever only this game and no catalogue knows of it."""
        return entry

    @classmethod
    def read(cls, data: Mapping[str, Any], part: bool = False) -> Self:
        """From a file's tables. A `part` of an adventure need not have every list of a cast."""
        if part or any(meant(key, ("encounters", "sheets")) for key in data):
            blanks = _blanks(cls)
            given = {meant(key, blanks) for key in data}
            data = {key: blank for key, blank in blanks.items() if key not in given} | {**data}
        return read_entry(data, cls)

    def common(self) -> Scenario:
        """Just the keys that every system has.

        Where a system has one of the same name, its own wins.
        """
        return Scenario(**{key: getattr(self, key) for key in _inherited(type(self))})

    def arrivals(self, game: Any) -> Iterable[Step]:
        """The steps that bring in the content and cast. Each is taken before the next is asked for.

        A playtest works them out once and takes them in every run, so a step may rest on the game
        as it then stands, but not on what any die has shown.
        """
        return ()

    def arrive(self, table: Table[Any]) -> list[Character]:
        """A plainer way than `arrivals`: bring the cast in, and return those in plain sight."""
        return []

    def players(self) -> Mapping[str, str]:
        """The seat of each player character, by name. By default, one named after each of them."""
        return {}

    def opposes(self, arrived: list[Character]) -> bool:
        return any(character.side != PARTY for character in arrived)

    def set_up(self, table: Table[Game]) -> None:
        self.take_steps(table)

    def take_steps(self, table: Table[Game], prepared_as: str = "") -> list[Step]:
        steps, taken = self.steps(table.game, prepared_as), list[Step]()
        for step in steps:
            try:
                step(table)
            except Refused as refusal:
                # The code that gave the step knows its place in the file.
                steps.throw(refusal)
            taken.append(step)
        return taken

    def steps(self, game: Game, prepared_as: str = "") -> Generator[Step]:
        """`prepared_as` is its name in an adventure."""
        from .common import common_keys  # The GM's layer is built on this module.

        common = self.common()
        for rule, value in self.house.items():
            with at(f"house.{rule}"):
                change = game.house_rule(rule, value)
            yield emitting(change)
        earlier = frozenset(game.named)
        yield from common_keys.before_the_cast(game, common)
        yield from self.arrivals(game)
        yield from common_keys.after_the_cast(game, common)
        yield partial(self._begin, earlier, common.surprise or "")
        yield from common_keys.left_for_later(game, common, earlier, prepared_as)

    def _begin(self, earlier: frozenset[str], surprised: str, table: Table[Game]) -> None:
        cast = table.game.each(Character)
        present = [
            it for it in cast if it.name in earlier and it.side == PARTY and not it.encounter
        ]
        arrived = [it for it in cast if it.name not in earlier] + self.arrive(table)
        members = [it for it in present + arrived if not it.down]
        if self.start and self.opposes(arrived) and any(it.side == PARTY for it in members):
            start_encounter(table, members, self.encounter, surprised)


@cache
def _inherited(kind: type[Scenario]) -> list[str]:
    below = kind.__mro__[: kind.__mro__.index(Scenario)]
    own = {key for it in below for key in get_annotations(it)}
    return [key for key in Scenario.__struct_fields__ if key not in own]


@cache
def _fields(kind: type[Scenario]) -> tuple[inspect.Field, ...]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return info.fields


@cache
def _blanks(kind: type[Scenario]) -> dict[str, object]:
    """An empty value for each list and table that a system requires."""
    return {
        it.encode_name: dict[str, object]() if isinstance(it.type, inspect.DictType) else []
        for it in _fields(kind)
        if it.required and isinstance(it.type, inspect.DictType | inspect.CollectionType)
    }


class Prepared:
    """A scenario to start many times over, each in an empty game."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._steps: list[Step] = []

    def set_up(self, table: Table[Game]) -> None:
        if self._steps:
            for step in self._steps:
                step(table)
            return
        self._steps = self.scenario.take_steps(table)
