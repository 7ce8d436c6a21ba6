"""A game apart from who is in it: its house rules, its clock and what is for sale."""

from typing import Literal

from ...events import Fact
from ...game import HouseRules
from ...kit.clock import TimedGame
from ...scenario import Entry
from ..book.amounts import DAY, HOUR
from ..book.entries import Item
from .conditions import NO_TOTALS, Totals


class RadHackHouse(HouseRules):
    deadlier_combat: bool = False
    flat_enemy_damage: bool = False
    radiation_stacks_at_d4: bool = True
    milestone: Literal["sitting", "bunker level", "mission", "major event"] = "sitting"


class Offer(Fact):
    item: Item
    price: int


class Backdrop(TimedGame):
    TAG_EFFECTS = ("modifier", "edge")
    WORDS = frozenset({"house", "content", "offers"})

    house: RadHackHouse = RadHackHouse()
    clock: int = 8 * HOUR
    """Moments since the midnight before the game began."""
    content: tuple[Entry, ...] = ()
    """The GM's own entries of the catalogues."""
    offers: tuple[Offer, ...] = ()
    # Who has what is noted whenever it changes, so that no turn has to look everybody over.
    lasting: tuple[str, ...] = ()
    """Those with a condition that time or another's fall could set off or end."""
    hasty: tuple[str, ...] = ()
    treatable: tuple[str, ...] = ()
    clung_to: tuple[str, ...] = ()
    irradiated: tuple[str, ...] = ()
    """Those in a radiation zone."""
    on_the_move: tuple[str, ...] = ()

    @property
    def day(self) -> int:
        return self.clock // DAY

    def take_note(self, who: str, totals: Totals) -> None:
        if totals.lasting or self.lasting:
            self.lasting = noted(self.lasting, who, totals.lasting)
        if totals.acts_first or self.hasty:
            self.hasty = noted(self.hasty, who, totals.acts_first)
        if totals.treatable or self.treatable:
            self.treatable = noted(self.treatable, who, totals.treatable)
        if totals.clung_to or self.clung_to:
            self.clung_to = noted(self.clung_to, who, totals.clung_to)

    def take_out(self, who: str) -> None:
        super().take_out(who)
        if who not in self.absent:
            self.take_note(who, NO_TOTALS)
            self.on_the_move = noted(self.on_the_move, who, False)


def noted(names: tuple[str, ...], who: str, belongs: bool) -> tuple[str, ...]:
    if belongs == (who in names):
        return names
    return (*names, who) if belongs else tuple([it for it in names if it != who])
