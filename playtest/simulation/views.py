"""What an agent may know: the public events, and the state that they fold to."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from ...domain.aggregates import FOES, PARTY
from ...domain.commands import Command
from ...domain.events import Event
from ...domain.game import Game
from ...domain.ruleset import Ruleset
from ...domain.sheet import Sheet
from ...domain.table import Table
from ...projections.sheets import sheets
from ..agents.text_view import describe


class View(Struct, frozen=True):
    """One side's view. It leads to no hidden number and to no dice."""

    rules: Ruleset
    side: str
    game: Game
    """Folded from the public events alone. Read it; to change it, take `game.copy()`."""
    events: Sequence[Event]
    random: Random
    """The agent's own luck, which is the same whenever this run is played."""

    def sheets(self) -> list[Sheet]:
        return sheets(self.game)

    def text(self) -> str:
        return describe(self.game, self.events)


class Watcher:
    """Follows a table as the players do, and only when asked."""

    def __init__(self, table: Table[Game], public: Game) -> None:
        self.game = public.copy()
        self.events: list[Event] = []
        self._table = table
        self._read = self._sealed = 0

    def branch(self, table: Table[Game]) -> "Watcher":
        """One that has seen as much, and follows a copy of the table."""
        twin = Watcher(table, self.game)
        twin.events, twin._read, twin._sealed = self.events[:], self._read, self._sealed
        return twin

    def catch_up(self) -> None:
        table, game = self._table, self.game
        new = table.events[self._read :]
        if not new:
            return
        if len(table.sealed) > self._sealed:
            for place in reversed(table.sealed[self._sealed :]):
                del new[place - self._read]
            self._sealed = len(table.sealed)
        self._read = len(table.events)
        self.events += new
        for event in new:
            event.apply_in(game)


def side_of(game: Game, option: Command) -> str:
    """Whose choice an option is. What no character does is the GM's, who plays the foes."""
    return PARTY if _of_the_party(game, getattr(option, "actor", "")) else FOES


def only_foes_are_up(game: Game) -> bool:
    """Then all the options of the encounters are theirs, as the laws of a ruleset check."""
    up = game.up()
    for who in up:
        if _of_the_party(game, who):
            return False
    return bool(up)


def _of_the_party(game: Game, who: str) -> bool:
    found = game.named.get(who)
    return found is not None and getattr(found, "side", PARTY) == PARTY
