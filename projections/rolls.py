"""Every roll of a game, by the short number that the timeline shows."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import countOf, itemgetter

from msgspec import Struct

from ..domain.dice import DiceRolled
from ..domain.refusal import NotUnderstood
from ..domain.text.names import counted
from .records import Record

_NUMBER = re.compile(r"(?:roll)?\s*#?([sp]?)\s*([0-9]{1,9})")


class NumberedRoll(Struct, frozen=True, gc=False):
    number: str
    """Open rolls are numbered like '7', secret ones like 's2', and private ones like 'p31'."""
    record: int
    place: int
    """Its place among the record's events."""
    dice: DiceRolled

    @property
    def secret(self) -> bool:
        return self.number.startswith(("s", "p"))


class Rolls:
    """Numbers rolls in the order of the log, undone ones included, so a number never changes.

    Secret rolls count apart, so the GM and the players mean the same roll by '7'. A private roll,
    which some players see, goes by its record: a count would tell them of rolls that they do not.
    """

    def __init__(self, records: Sequence[Record], counting_as: "Rolls | None" = None) -> None:
        self._records = records
        self._before: list[tuple[int, int]] = counting_as._before if counting_as else [(0, 0)]

    def over(self, records: Sequence[Record]) -> "Rolls":
        """A copy that reads from these records, which are a copy of its own."""
        twin = Rolls(records)
        twin._before = self._before[:]
        return twin

    def __iter__(self) -> Iterator[NumberedRoll]:
        return (roll for record in self._records for roll in self.of(record))

    def of(self, record: Record) -> list[NumberedRoll]:
        rolls: list[NumberedRoll] = []
        if not record.has(DiceRolled):
            return rolls
        counts, sealed = list(self._count_to(record.n)), record.secret_places
        for place, event in enumerate(record.events):
            if type(event) is DiceRolled:
                secret = place in sealed
                counts[secret] += 1
                number = (
                    f"p{record.n}"
                    if record.audience
                    else f"{'s' if secret else ''}{counts[secret]}"
                )
                rolls.append(NumberedRoll(number, record.n, place, event))
        return rolls

    def catch_up(self) -> tuple[int, int]:
        """How many open and secret rolls there are."""
        return self._count_to(len(self._records) + 1)

    def find(self, typed: str) -> NumberedRoll:
        found = _NUMBER.fullmatch(typed.strip().lower())
        if not found:
            raise NotUnderstood(f"{typed!r} is no roll's number. The timeline shows them: 7, s2.")
        if found[1] == "p":
            return self._private(int(found[2]))
        secret, wanted = bool(found[1]), int(found[2])
        number, most = f"{found[1]}{wanted}", self.catch_up()[secret]
        if not 1 <= wanted <= most:
            seen = counted(most, "secret roll" if secret else "open roll")
            raise NotUnderstood(f"There is no roll {number}: this seat can see {seen}.")
        record = self._records[bisect_left(self._before, wanted, key=itemgetter(secret)) - 1]
        return next(roll for roll in self.of(record) if roll.number == number)

    def original(self, roll: NumberedRoll) -> NumberedRoll:
        """Where the dice were first rolled, if an amendment has kept them."""
        return self.find(roll.dice.kept) if roll.dice.kept else roll

    def _private(self, n: int) -> NumberedRoll:
        for record in self._records[max(n - 1, 0) : n]:
            if record.audience and (rolls := self.of(record)):
                return rolls[0]
        raise NotUnderstood(f"There is no roll p{n} that this seat can see.")

    def _count_to(self, n: int) -> tuple[int, int]:
        """How many open and secret rolls precede record `n`."""
        before = self._before
        opened, secret = before[-1]
        for record in self._records[len(before) - 1 : n - 1]:
            if not record.audience and (rolls := countOf(map(type, record.events), DiceRolled)):
                sealed = _secret_rolls(record) if record.sealed else 0
                opened, secret = opened + rolls - sealed, secret + sealed
            before.append((opened, secret))
        return before[n - 1]


def _secret_rolls(record: Record) -> int:
    events, places = record.events, record.secret_places
    return len([1 for place, it in enumerate(events) if type(it) is DiceRolled and place in places])
