"""What each seat sees: the table's history, and the few records that are for some seats alone."""

from typing import Any

from ..domain.game import Game
from ..domain.text.seats import GM, SPECTATOR
from .history import History
from .records import Record
from .rolls import Rolls


class SeatHistory(History):
    """The table's history, with the sealed parts put back in the records that one seat may read.

    Those stand outside undo and change no state. So the states, checkpoints and branches are the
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
        return self.over(self._table.snapshot())

    def over(self, table: History) -> "SeatHistory":
        """A copy that rests on a snapshot of the table's history."""
        twin = SeatHistory(table)
        twin.records += self.records
        twin._private |= self._private
        return twin

    def catch_up(self, told: list[Record], retracted: list[int]) -> None:
        """Take in the table's new records, with those `told` to this seat in their places."""
        table = self._table
        self.records += table.records[len(self.records) :]
        for record in told:
            self.records[record.n - 1] = self._private[record.n] = record
        for n in retracted:
            self.records[n - 1] = table.records[n - 1]
            self._private.pop(n, None)


class Audiences:
    """The histories of the seats, each brought up to the GM's when any is asked for."""

    def __init__(self, whole: History, table: History | None = None) -> None:
        self._whole = whole
        self._table = table or History(whole.rules, whole.created)
        self._seats: dict[str, SeatHistory] = {}

    def over(self, whole: History) -> "Audiences":
        """A copy that rests on a snapshot of the GM's history."""
        twin = Audiences(whole, self._table.snapshot())
        twin._seats = {seat: it.over(twin._table) for seat, it in self._seats.items()}
        return twin

    def history_of(self, seat: str) -> History:
        if seat == GM:
            return self._whole
        if new := self._whole.records[len(self._table.records) :]:
            self._take(new)
        return self._seats.get(seat, self._table)

    def _take(self, records: list[Record]) -> None:
        table, told = self._table, dict[str, list[Record]]()
        known = len(table.retractions)
        for record in records:
            table.add(record.public())
            for seat in record.audience:
                told.setdefault(seat, []).append(record)
        for seat in told.keys() - self._seats.keys() - {SPECTATOR}:
            self._seats[seat] = SeatHistory(table)
        for seat, history in self._seats.items():
            history.catch_up(told.get(seat, []), table.retractions[known:])
