"""What became of each roll: whether it stands, and where its draw was used again."""

from collections.abc import Callable, Iterator
from typing import Literal

from ..domain.common.room import (
    ContestRuled,
    KeyCommitted,
    KeyRevealed,
    PhraseGiven,
    RollContested,
    Room,
)
from ..domain.dice import Dice, commitment
from ..domain.events import Event
from ..domain.text.names import listed
from ..domain.text.seats import GM, called
from .history import History
from .outline import outline
from .records import Record
from .rolls import NumberedRoll

Proof = Literal["proven", "unrevealed", "hand-entered", "overridden", "false"]

_ABOUT_ROLLS = (KeyCommitted, KeyRevealed, PhraseGiven, RollContested, ContestRuled)
_LEFT = {"action": "amended the game", "aside": "forked the game"}


def committed(room: Room, key: int, secret: str | None) -> bytes | None:
    """The secret, if it is the one that the log committed to for this key."""
    try:
        found = bytes.fromhex(secret or "")
    except ValueError:
        return None
    return found if commitment(found) == room.commitments.get(key) else None


class KnownDice:
    """The dice that gave each roll, as far as `secret` knows the keys."""

    def __init__(self, history: History, secret: Callable[[int], bytes | None]) -> None:
        self._history, self._secret = history, secret
        self._mixed: dict[tuple[int, int], Dice | None] = {}

    def behind(self, roll: NumberedRoll) -> Dice | None:
        history, key = self._history, roll.dice.key
        if key is None:
            return None
        first = history.rolls.original(roll)
        count = history.phrases.in_roll(first.record, first.dice)
        if (mix := (key, count)) not in self._mixed:
            secret, phrases = self._secret(key), history.phrases.texts[:count]
            self._mixed[mix] = None if secret is None else Dice(key, secret, phrases)
        return self._mixed[mix]

    def faces(self, roll: NumberedRoll) -> tuple[int, ...] | None:
        """What the roll must show."""
        dice, it = self.behind(roll), roll.dice
        return dice.faces(it.stream, it.n, it.sides) if dice and it.n is not None else None

    def proof(self, roll: NumberedRoll) -> Proof:
        """Only a revealed key proves a roll, but any key that is known can show it false."""
        it = roll.dice
        if it.source != "drawn":
            return "hand-entered" if it.source == "hand" else "overridden"
        due = self.faces(roll)
        if it.key is None or it.key in self._history.room.revealed:
            return "proven" if due == it.faces else "false"
        return "unrevealed" if due in (None, it.faces) else "false"


def faces(roll: NumberedRoll) -> str:
    return ", ".join(map(str, roll.dice.faces))


class _Uses:
    """What later records did with each roll, kept up to date as the game grows."""

    def __init__(self) -> None:
        self.moves: dict[int, list[str]] = {}
        self.kept: dict[str, list[NumberedRoll]] = {}
        self.next_use: dict[str, NumberedRoll] = {}
        self.last_use: dict[str, NumberedRoll] = {}
        self.asides: list[tuple[int, Event]] = []
        self._latest: dict[tuple[str, int], NumberedRoll] = {}
        self._read = 0

    def catch_up(self, history: History) -> "_Uses":
        for record in history.records[self._read :]:
            for roll in history.rolls.of(record):
                self._add(roll)
            if record.to is not None:
                for n, move in _moves(history, record, record.to):
                    self.moves.setdefault(n, []).append(move)
            if not record.is_play:
                self.asides += [(record.n, it) for it in record.events if type(it) in _ABOUT_ROLLS]
        self._read = len(history.records)
        return self

    def _add(self, roll: NumberedRoll) -> None:
        dice = roll.dice
        if dice.kept:
            self.kept.setdefault(dice.kept, []).append(roll)
        elif dice.n is not None:
            if earlier := self._latest.get(draw := (dice.stream, dice.n)):
                self.next_use[earlier.number], self.last_use[roll.number] = roll, earlier
            self._latest[draw] = roll


class Draws:
    def __init__(self, history: History) -> None:
        self._history = history
        room, uses = history.room, history.index(_Uses).catch_up(history)
        self.revealed = KnownDice(history, lambda key: committed(room, key, room.revealed.get(key)))
        self._live, self._moves, self._kept = outline(history).numbers, uses.moves, uses.kept
        self.next_use = uses.next_use
        """For an undone roll, the next to take the same place in its stream."""
        self.last_use = uses.last_use
        self.asides = uses.asides
        """The events of keys, phrases and contests, each with its record."""

    def stands(self, roll: NumberedRoll) -> bool:
        return roll.record in self._live or not self._history.record(roll.record).is_play

    def kept_as(self, roll: NumberedRoll) -> list[NumberedRoll]:
        """The later copies that amendments have made of it."""
        copies = self._kept.get(roll.dice.kept or roll.number, [])
        return [it for it in copies if it.record > roll.record]

    def moves(self, roll: NumberedRoll) -> list[str]:
        """Each undo, redo and amendment that took the roll out of the game or brought it back."""
        return self._moves.get(roll.record, [])

    def change_of_dice(self, first: NumberedRoll, second: NumberedRoll) -> str:
        """Why two rolls of one place in a stream are not the same draw; empty if they are."""
        history = self._history
        was, now = (history.phrases.in_roll(it.record, it.dice) for it in (first, second))
        anybodys = history.record(second.record).format == 1
        causes = [
            f"{event.seat}'s phrase in record {n}"
            for n, event in (self.asides if was != now else ())
            if isinstance(event, PhraseGiven) and (anybodys or event.seat == GM)
            if first.record < n <= second.record
        ]
        if first.dice.key != second.dice.key:
            causes.append(f"the change from key {first.dice.key} to key {second.dice.key}")
        return listed(causes) if causes else ""

    def afterwards(self, roll: NumberedRoll) -> str:
        """Where the draw of a roll that was taken back went next."""
        if copies := self.kept_as(roll):
            return f"An amendment kept it, as roll {listed(it.number for it in copies)}."
        if roll.dice.n is None:
            return "It was no draw, so nothing rolls it again."
        again = self.next_use.get(roll.number)
        if again is None:
            return "Its draw has not been used again."
        where = f"roll {again.number} (record {again.record}), which shows {faces(again)}"
        if cause := self.change_of_dice(roll, again):
            return f"It was rolled again on new dice, after {cause}: {where}."
        return f"Its draw was next used by {where}."


def _moves(history: History, move: Record, regained: int) -> Iterator[tuple[int, str]]:
    """Each record that a return leaves or regains: those on one line and not on the other."""
    left = history.tip_after(move.n - 1)
    while left != regained:
        if left > regained:
            n, left, did = left, history.parent(left), _LEFT.get(move.kind, "undid it")
        else:
            n, regained, did = regained, history.parent(regained), "brought it back"
        yield n, f"{called(move.seat)} {did} in record {move.n}."
