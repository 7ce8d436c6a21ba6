"""What each seat sees: the table's history, and the few records that are for some seats alone."""

from typing import Any

from ..domain.game import Game
from ..domain.text.seats import GM, SPECTATOR
from .history import History
from .records import Record
from .rolls import Rolls


class SeatHistory(History):
    """The table's history, with one seat's private records in place of their empty shells.

    Those stand outside undo and change no state. So the states, checkpoints and lines are the
    table's own, and a seat costs a list of references.
    """

    def __init__(self, table: History) -> None:
        self._table = table
        self.records = []
        self.rolls = Rolls(self.records, counting_as=table.rolls)
        self.indexes = {}
        self._private: dict[int, Record] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._table, name)

    @property
    def game(self) -> Game:
        return self._table.game

    @property
    def shared(self) -> History:
        return self._table

    @property
    def private(self) -> list[Record]:
        return list(self._private.values())

    def snapshot(self) -> History:
        twin = SeatHistory(self._table.snapshot())
        twin.records += self.records
        twin._private |= self._private
        return twin

    def catch_up(self, whole: list[Record], seat: str) -> None:
        """`whole` are the GM's records, which the table has just been brought up to."""
        table, known = self._table, len(self.records)
        self.records += table.records[known:]
        for record in whole[known:]:
            if seat in record.audience:
                self.records[record.n - 1] = self._private[record.n] = record
        for n in table.retracted:
            if self.records[n - 1] is not table.records[n - 1]:
                self.records[n - 1] = table.records[n - 1]
                self._private.pop(n, None)
                self.indexes.clear()


class Audiences:
    """The histories of the seats, each brought up to the GM's when any is asked for."""

    def __init__(self, whole: History) -> None:
        self._whole = whole
        self._table = History(whole.rules, whole.created)
        self._seats: dict[str, SeatHistory] = {}

    def history_of(self, seat: str) -> History:
        if seat == GM:
            return self._whole
        if new := self._whole.records[len(self._table.records) :]:
            for record in new:
                self._table.add(record.public())
                for name in record.audience:
                    if name != SPECTATOR and name not in self._seats:
                        self._seats[name] = SeatHistory(self._table)
            for name, history in self._seats.items():
                history.catch_up(self._whole.records, name)
        return self._seats.get(seat, self._table)
