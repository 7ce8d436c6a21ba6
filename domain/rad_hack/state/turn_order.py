"""A fight's turn order: those who pass initiative, then the foes, then those who failed."""

from collections.abc import Sequence
from itertools import takewhile

from ...encounter import Encounter
from ...events import Change
from ...table import Table
from .backdrop import Backdrop
from .fighter import Fighter


class OrderedFight(Encounter, kw_only=True):
    quick: tuple[str, ...] = ()
    slow: tuple[str, ...] = ()
    first: tuple[str, ...] = ()
    """Those whom an effect puts ahead of everybody."""
    began: int = 0
    escaped: bool = False
    """Whether any of the party has got away."""

    def first_up(self) -> str:
        return self.waiting[0] if self.waiting else ""

    def up(self) -> Sequence[str]:
        """A group acts in the order that it likes."""
        head, foes, first = self.first_up(), self.foes, self.first
        if not head:
            return ()
        group = foes if head in foes else self.quick if head in self.quick else self.slow
        if head in first:
            group = [who for who in first if (who in foes) == (head in foes)]
        elif first:
            group = [who for who in group if who not in first]
        return [*takewhile(group.__contains__, self.waiting)] or [head]

    def out_of_turn(self, who: str) -> str | None:
        return None if self.waiting and who == self.waiting[0] else super().out_of_turn(who)

    def hurry(self, table: Table[Backdrop], fighter: Fighter) -> None:
        """One who has just come to act first, and has yet to act this round, does so at once."""
        who = fighter.name
        if fighter.totals.acts_first and who in self.waiting and who not in self.first:
            self.rearrange(table, self.hurried(table, tuple(self.waiting)))

    def hurried(self, table: Table[Backdrop], order: tuple[str, ...]) -> tuple[str, ...]:
        """This order, with those who act first moved to its head, the party's before the foes'."""
        fast = table.game.hasty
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
