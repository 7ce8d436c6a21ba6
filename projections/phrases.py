"""Which of the table's phrases are mixed into each draw.

A draw keeps the phrases under which it was first shown, whatever is undone. So nothing that a
player does can give it other faces. Only a new key or a phrase of the GM's sets it free.
"""

from bisect import bisect_left
from collections.abc import Sequence

from ..domain.common.register import PhraseGiven
from ..domain.dice import Dice, DiceRolled
from ..domain.text.seats import GM
from .records import Record

Place = tuple[int | None, str, int | None]
"""A draw's key, its stream, and its number in that stream."""


class Phrases:
    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records
        self.texts: list[str] = []
        self._given_in: list[int] = []
        self._read = 0
        self._pinned: dict[Place, int] = {}
        self._fewer: dict[tuple[int, Place], int] = {}
        """The rolls, by record and draw, that left out the latest phrases."""

    def over(self, records: Sequence[Record]) -> "Phrases":
        """A copy that reads from these records, which are a copy of its own."""
        twin = Phrases(records)
        twin.texts, twin._given_in, twin._read = self.texts[:], self._given_in[:], self._read
        twin._pinned, twin._fewer = dict(self._pinned), dict(self._fewer)
        return twin

    def add(self, event: PhraseGiven, n: int) -> None:
        self.texts.append(event.phrase)
        self._given_in.append(n)

    def before(self, n: int) -> int:
        """How many were given before record `n`."""
        return bisect_left(self._given_in, n)

    def in_roll(self, n: int, roll: DiceRolled) -> int:
        """How many, from the first on, went into a roll that record `n` drew."""
        self.catch_up()
        return self._fewer.get((n, (roll.key, roll.stream, roll.n)), self.before(n))

    def in_draw(self, *place: *Place) -> int:
        """How many would go into this draw if it were rolled now."""
        self.catch_up()
        return self._pinned.get(place, len(self.texts))

    def catch_up(self) -> None:
        # Most games have no phrase, and then no roll needs looking at.
        if not self.texts:
            return
        for record in self._records[self._read :]:
            given = self.before(record.n)
            for event in record.events:
                if type(event) is DiceRolled and event.n is not None and not event.kept:
                    place = event.key, event.stream, event.n
                    # In format 1 every roll took in every phrase.
                    if record.format == 1 or place not in self._pinned:
                        self._pinned[place] = given
                    elif self._pinned[place] != given:
                        self._fewer[record.n, place] = self._pinned[place]
                elif type(event) is PhraseGiven and event.seat == GM:
                    self._pinned.clear()
        self._read = len(self._records)


class Mixer:
    """Makes a key's dice, carrying on from its latest mix so that a phrase is hashed only once."""

    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self._latest: dict[tuple[int, bytes], tuple[int, Dice]] = {}

    def dice(self, key: int, secret: bytes, count: int) -> Dice:
        """Those that take in the first `count` phrases."""
        mixed, dice = self._latest.get((key, secret)) or (0, Dice(key, secret))
        if count < mixed:
            return Dice(key, secret, self.phrases.texts[:count])
        dice = dice.mixed_with(self.phrases.texts[mixed:count])
        self._latest[key, secret] = count, dice
        return dice
