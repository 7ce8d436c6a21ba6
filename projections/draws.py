"""What became of each roll: whether it stands, and where its draw was used again."""

from collections.abc import Iterator

from ..domain.common.register import (
    ContestRuled,
    KeyCommitted,
    KeyRevealed,
    PhraseGiven,
    RollContested,
)
from ..domain.events import Event
from ..domain.text.names import listed
from ..domain.text.seats import GM, called
from .history import History
from .outline import outline
from .proofs import KnownDice, committed
from .records import Record
from .rolls import NumberedRoll

_ABOUT_ROLLS = (KeyCommitted, KeyRevealed, PhraseGiven, RollContested, ContestRuled)
_LEFT = {"action": "amended the game", "aside": "forked the game"}


def faces(roll: NumberedRoll) -> str:
    return ", ".join(map(str, roll.dice.faces))


class _Uses:
    """What later records did with each roll, kept up to date as the game grows."""

    def __init__(self) -> None:
        self.moves: dict[int, list[str]] = {}
        self.kept: dict[str, list[NumberedRoll]] = {}
        self.next_use: dict[str, NumberedRoll] = {}
        self.last_use: dict[str, NumberedRoll] = {}
        self.about_rolls: list[tuple[int, Event]] = []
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
                self.about_rolls += [
                    (record.n, it) for it in record.events if type(it) in _ABOUT_ROLLS
                ]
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
        register, uses = history.register, history.index(_Uses).catch_up(history)
        self.revealed = KnownDice(
            history, lambda key: committed(register, key, register.revealed.get(key))
        )
        self._live, self._moves, self._kept = outline(history).numbers, uses.moves, uses.kept
        self.next_use = uses.next_use
        """For an undone roll, the next to take the same place in its stream."""
        self.last_use = uses.last_use
        self.about_rolls = uses.about_rolls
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
            for n, event in (self.about_rolls if was != now else ())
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
    """Each record that an undo or the like leaves or regains: on one branch and not the other."""
    left = history.last_action_at(move.n - 1)
    while left != regained:
        if left > regained:
            n, left, did = left, history.parent(left), _LEFT.get(move.kind, "undid it")
        else:
            n, regained, did = regained, history.parent(regained), "brought it back"
        yield n, f"{called(move.seat)} {did} in record {move.n}."
