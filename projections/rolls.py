"""Every roll of a game, by the short number that the timeline shows."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import itemgetter

from msgspec import Struct

from ..domain.dice import DiceRolled
from ..domain.refusal import NotUnderstood
from ..domain.text.names import counted
from .records import Record

_NUMBER = re.compile(r"(?:roll)?\s*#?(s?)\s*([0-9]{1,9})")


class NumberedRoll(Struct, frozen=True, gc=False):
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

    def __iter__(self) -> Iterator[NumberedRoll]:
        return (roll for record in self._records for roll in self.of(record))

    def of(self, record: Record) -> list[NumberedRoll]:
        (opened, secret), sealed = self._count_to(record.n), record.secret_places
        rolls: list[NumberedRoll] = []
        for place, event in enumerate(record.events):
            if type(event) is DiceRolled:
                if place in sealed:
                    number = f"s{(secret := secret + 1)}"
                else:
                    number = str(opened := opened + 1)
                rolls.append(NumberedRoll(number, record.n, place, event))
        return rolls

    def find(self, typed: str) -> NumberedRoll:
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

    def original(self, roll: NumberedRoll) -> NumberedRoll:
        """Where the dice were first rolled, if an amendment has kept them."""
        return self.find(roll.dice.kept) if roll.dice.kept else roll

    def _count_to(self, n: int) -> tuple[int, int]:
        """How many open and secret rolls precede record `n`."""
        before = self._before
        if len(before) < n:
            opened, secret = before[-1]
            for record in self._records[len(before) - 1 : n - 1]:
                sealed = record.secret_places
                for place, event in enumerate(record.events):
                    if type(event) is DiceRolled:
                        if place in sealed:
                            secret += 1
                        else:
                            opened += 1
                before.append((opened, secret))
        return before[n - 1]
