"""The state of a game as a whole: its house rules, its clock and what is for sale."""

from __future__ import annotations

from typing import Literal, TypeAlias

from ...events import Fact
from ...game import HouseRules
from ...kit.clock import TimedGame
from ...scenario import Entry
from ...table import Table
from ..book.amounts import DAY, HOUR
from ..book.entries import Item


class House(HouseRules):
    deadlier_combat: bool = False
    flat_enemy_damage: bool = False
    radiation_stacks_at_d4: bool = True
    milestone: Literal["sitting", "bunker level", "mission", "major event"] = "sitting"


class Offer(Fact):
    item: Item
    price: int


class Wasteland(TimedGame):
    TAG_EFFECTS = ("modifier", "edge")
    WORDS = frozenset({"house", "content", "offers"})

    house: House = House()
    clock: int = 8 * HOUR
    """Moments since the midnight before the game began."""
    content: tuple[Entry, ...] = ()
    """The GM's own entries of the catalogues."""
    offers: tuple[Offer, ...] = ()
    lasting: tuple[str, ...] = ()
    """Who has ever had a condition, a zone or a journey. Passing time concerns nobody else."""

    @property
    def day(self) -> int:
        return self.clock // DAY

    def note_lasting(self, who: str) -> None:
        if who not in self.lasting:
            self.lasting = (
                *[it for it in self.lasting if it in self.named or it in self.absent],
                who,
            )

    # Effects lead to defences and defeats, which lead to further effects. The chapters on
    # defence and defeat come first, so they reach the later ones through these two.

    def before_defence(self, table: Table[Wasteland], who: str) -> None:
        raise NotImplementedError

    def after_defeat(self, table: Table[Wasteland], who: str) -> None:
        raise NotImplementedError


Play: TypeAlias = Table[Wasteland]
