"""What a freeform game remembers beside its sheets: its rules, and the GM's creatures."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta, field

from ..aggregates import PARTY
from ..encounter import Encounter
from ..events import Event
from ..game import Game, roster
from ..scenario import Entry
from ..text.names import listed, plain
from ..values.gm_layer import Tracker
from .expressions import Numbers
from .persona import Persona
from .system import System, Written


class SheetEntry(Entry, kw_only=True):
    name: str
    gauges: dict[str, int | str] = field(default_factory=dict[str, int | str])
    fields: dict[str, Written] = field(default_factory=dict[str, Written])
    actions: tuple[str, ...] | None = None


class PlayerEntry(SheetEntry, kw_only=True):
    player: str = ""
    gear: tuple[str, ...] = ()


class FoeEntry(SheetEntry, kw_only=True):
    count: Annotated[int, Meta(ge=0, le=100)] = 1
    """With 0, it waits for the GM's `add`."""
    hidden: bool = False


class AnyGame(Game):
    TAG_EFFECTS = ("modifier", "edge")
    WORDS = frozenset(("system", "creatures"))

    personas = roster(Persona)
    fights = roster(Encounter)

    system: System = System()
    creatures: dict[str, FoeEntry] = {}
    """The GM's secret."""

    def clocks(self) -> Numbers:
        """The party's counters and clocks, as expressions read them."""
        return as_numbers(self.trackers_of.get(PARTY, ()))


@lru_cache(maxsize=1024)
def as_numbers(clocks: tuple[Tracker, ...]) -> Numbers:
    secret = [plain(it.name) for it in clocks if it.secret]
    return Numbers("The party", {plain(it.name): it.value for it in clocks}, secret)


class SystemAdopted(Event):
    system: System

    def apply(self, game: AnyGame) -> None:
        game.system = self.system

    def tell(self) -> str:
        it = self.system
        rules = (
            it.initiative and f"initiative is {it.initiative}",
            it.down and f"a character is down when {it.down}",
            it.won and f"the party wins when {it.won}",
            it.lost and f"the party loses when {it.lost}",
            f"the actions are {listed(it.by_name)}" if it.actions else "",
        )
        return f"The rules: {'; '.join(rule for rule in rules if rule) or 'none'}."


class CreatureNoted(Event):
    entry: FoeEntry

    def apply(self, game: AnyGame) -> None:
        game.creatures[self.entry.name] = self.entry
