"""The tables that a file may hold in every system."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from ..events import Fact


class Entry(Fact, forbid_unknown_fields=True):
    """A table of a TOML file."""


class ThingEntry(Entry):
    name: str
    count: Annotated[int, Meta(ge=1, le=1_000_000)] = 1


class StashEntry(ThingEntry):
    details: str = ""


class TagEntry(Entry):
    text: str
    modifier: Annotated[int, Meta(ge=-100, le=100)] = 0
    edge: Literal["advantage", "disadvantage"] | None = None
    rounds: Annotated[int, Meta(ge=0)] = 0
    """How many it has left. With 0, it lasts until `untag`."""


class TrackerEntry(Entry):
    name: str
    value: int
    of: Annotated[int, Meta(ge=1)] | None = None
    secret: bool = False


class SavedSheet(Entry):
    """A character or vehicle as it stood in another game."""

    name: str
    kind: str
    player: str = ""
    away: bool = False
    first_side: Literal["party", "foes", "neutral"] = "party"
    tags: tuple[TagEntry, ...] = ()
    trackers: Annotated[tuple[TrackerEntry, ...], Meta(max_length=100)] = ()
    carries: tuple[StashEntry, ...] = ()
    values: dict[str, Any] = {}
    secret: dict[str, Any] = {}
    """Where the GM's sheet differs from the players'."""


PageKind = Literal["character", "item", "place", "read-aloud", "handout"]


class PageEntry(Entry):
    """A page of the journal, which waits in secret until the GM shows it."""

    title: str
    kind: PageKind = "handout"
    text: str = ""
    picture: str = ""
    """A file beside this one."""


class PreparedEncounter(Entry):
    """An encounter of an adventure, as it waits in the GM's game."""

    name: str
    after: tuple[str, ...] = ()
    """The commands that a playtest gives when it ends."""
    tables: dict[str, Any] = {}
    """Its scenario, as the file has it."""
