"""Every roll of a game, by the short number that the timeline shows."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import itemgetter

from msgspec import Struct

from ..domain.dice import DiceRolled
from ..domain.names import counted
from ..domain.refusal import NotUnderstood
from .records import Record

_NUMBER = re.compile(r"(?:roll)?\s*#?(s?)\s*([0-9]{1,9})")


class Roll(Struct, frozen=True, gc=False):
    number: str
    """'7', or 's2' among the secret ones."""
    record: int
    place: int
    """Among the record's events."""
    dice: DiceRolled

    @property
    def secret(self) -> bool:
        return self.number.startswith("s")


class Rolls:
    """Numbers rolls in the order of the log, undone ones included, so a number never changes.

    Secret rolls count apart, so the GM and the players mean the same roll by '7'.
    """

    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records
        self._before = [(0, 0)]

    def __iter__(self) -> Iterator[Roll]:
        return (roll for record in self._records for roll in self.of(record))

    def of(self, record: Record) -> Iterator[Roll]:
        opened, secret = self._count_to(record.n)
        for place, (event, sealed) in enumerate(record.marked()):
            if type(event) is DiceRolled:
                opened, secret = opened + (not sealed), secret + sealed
                yield Roll(f"s{secret}" if sealed else str(opened), record.n, place, event)

    def find(self, typed: str) -> Roll:
        found = _NUMBER.fullmatch(typed.strip().lower())
        if not found:
            raise NotUnderstood(f"{typed!r} is no roll's number. The timeline shows them: 7, s2.")
        secret, wanted = bool(found[1]), int(found[2])
        number, most = f"{found[1]}{wanted}", self._count_to(len(self._records) + 1)[secret]
        if not 1 <= wanted <= most:
            seen = counted(most, "secret roll" if secret else "open roll")
            raise NotUnderstood(f"There is no roll {number}: this seat can see {seen}.")
        record = self._records[bisect_left(self._before, wanted, key=itemgetter(secret)) - 1]
        return next(roll for roll in self.of(record) if roll.number == number)

    def original(self, roll: Roll) -> Roll:
        """Where the dice were first rolled, if an amendment has kept them."""
        return self.find(roll.dice.kept) if roll.dice.kept else roll

    def _count_to(self, n: int) -> tuple[int, int]:
        """How many open and secret rolls precede record `n`."""
        for record in self._records[len(self._before) - 1 : n - 1]:
            opened, secret = self._before[-1]
            for event, sealed in record.marked():
                if type(event) is DiceRolled:
                    opened, secret = opened + (not sealed), secret + sealed
            self._before.append((opened, secret))
        return self._before[n - 1]
