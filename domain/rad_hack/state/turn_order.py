"""A fight's turn order: those who pass initiative, then the foes, then those who failed."""

from collections.abc import Sequence

from ...aggregates import FOES
from ...encounter import Encounter
from ...events import Change
from .fighter import Fighter, afflicted
from .wasteland import Play


class OrderedFight(Encounter, kw_only=True):
    quick: tuple[str, ...] = ()
    slow: tuple[str, ...] = ()
    first: tuple[str, ...] = ()
    """Those whom an effect puts ahead of everybody."""
    began: int = 0
    escaped: bool = False
    """Whether any of the party has got away."""

    def up(self) -> Sequence[str]:
        """A group acts in the order that it likes."""
        up = self.waiting[:1]
        for who in self.waiting[1:]:
            if self._group(who) != self._group(up[0]):
                break
            up.append(who)
        return up

    def _group(self, who: str) -> tuple[bool, str]:
        first = who in self.first
        return (
            first,
            FOES if who in self.foes else "quick" if first or who in self.quick else "slow",
        )

    def out_of_turn(self, who: str) -> str | None:
        return None if self.waiting and who == self.waiting[0] else super().out_of_turn(who)

    def hurry(self, table: Play, fighter: Fighter) -> None:
        """One who has just come to act first, and has yet to act this round, does so at once."""
        who = fighter.name
        if fighter.totals.acts_first and who in self.waiting and who not in self.first:
            self.rearrange(table, self.hurried(table, tuple(self.waiting)))

    def hurried(self, table: Play, order: tuple[str, ...]) -> tuple[str, ...]:
        """This order, with those who act first moved to its head, the party's before the foes'."""
        fast = [it.name for it in afflicted(table.game) if it.totals.acts_first]
        if not fast and not self.first:
            return order
        first = sorted([who for who in order if who in fast], key=self.foes.__contains__)
        if tuple(first) != self.first:
            table.emit(OrderSettled(self.name, self.quick, self.slow, self.began, tuple(first)))
        return (*first, *[who for who in order if who not in first])


class OrderSettled(Change):
    quick: tuple[str, ...]
    slow: tuple[str, ...]
    began: int
    first: tuple[str, ...] = ()

    def apply(self, fight: OrderedFight) -> None:
        fight.quick, fight.slow, fight.first = self.quick, self.slow, self.first
        fight.began = self.began
