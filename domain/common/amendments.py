"""Changing the past without erasing it: the game goes back, and later actions are played again."""

from typing import Literal

from ..events import Event
from ..game import Game
from ..text.names import counted, listed

How = Literal["replace", "insert", "drop", "update"]
"""`update` is for an action that waits for an answer and began under other rules."""

_DONE = {
    "replace": "replaces record {}",
    "insert": "inserts an action before record {}",
    "drop": "drops record {}",
}


class Amended(Event):
    """Opens an amendment, whose actions are the next `records` records."""

    record: int
    how: How
    records: int
    lost: tuple[int, ...] = ()
    """The later actions that no longer made sense."""

    def tell(self) -> str:
        if self.how == "update":
            return (
                f"Record {self.record} began under an earlier version of the rules. "
                "It is played again, on its own dice and answers."
            )
        lost = f" No longer possible: record {listed(map(str, self.lost))}." if self.lost else ""
        again = counted(self.records, "action is", "actions are")
        done = _DONE[self.how].format(self.record)
        return f"The GM amends the game and {done}; {again} played from there.{lost}"


class CountersCarried(Event):
    """An amendment rewinds no stream of dice, so it never deals a draw twice."""

    counters: dict[str, int]

    def apply(self, game: Game) -> None:
        game.counters.update(self.counters)
