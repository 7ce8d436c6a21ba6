"""The game in plain sentences."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ..domain.dice import DiceRolled
from .history import History
from .records import Kind, Record

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Sentence(Struct, frozen=True, gc=False):
    text: str
    event: str
    """The event's type."""
    secret: bool
    roll: str | None
    """The roll's number: '7', or 's2' among the secret ones."""


class Entry(Struct, frozen=True, gc=False):
    n: int
    seat: str
    time: int
    kind: Kind
    undone: bool
    sentences: tuple[Sentence, ...]


class RollNumbers:
    """Numbers rolls in the order of the log, undone ones included, so a number never changes.

    Secret rolls count apart, so the GM and the players mean the same roll by '7'.
    """

    def __init__(self, history: History) -> None:
        self._history = history
        self._before = [(0, 0)]

    def before(self, n: int) -> tuple[int, int]:
        """How many open and secret rolls precede record `n`."""
        for record in self._history.records[len(self._before) - 1 : n - 1]:
            opened, secret = self._before[-1]
            for event, sealed in record.marked():
                if type(event) is DiceRolled:
                    opened, secret = opened + (not sealed), secret + sealed
            self._before.append((opened, secret))
        return self._before[n - 1]


def tell(record: Record, rolls: RollNumbers, undone: bool = False) -> Entry:
    opened, secret = rolls.before(record.n)
    sentences: list[Sentence] = []
    for event, sealed in record.marked():
        roll = None
        if type(event) is DiceRolled:
            opened, secret = opened + (not sealed), secret + sealed
            roll = f"s{secret}" if sealed else str(opened)
        if text := event.tell():
            sentences.append(Sentence(inert(text), type(event).__name__, sealed, roll))
    return Entry(record.n, record.seat, record.time, record.kind, undone, tuple(sentences))


def inert(text: str) -> str:
    """What somebody wrote in a note can neither fake a further line nor steer a terminal."""
    return text if text.isprintable() else _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def timeline(history: History, rolls: RollNumbers, undone: bool = False) -> Iterator[Entry]:
    """What stands. With `undone`, also what was taken back, and the undos and redos."""
    live = set(history.line())
    for record in history.records:
        taken_back = record.kind in ("action", "more") and record.n not in live
        if undone or not (taken_back or record.kind in ("undo", "redo")):
            entry = tell(record, rolls, taken_back)
            if entry.sentences:
                yield entry


def as_text(entries: Iterable[Entry]) -> Iterator[str]:
    """One line for each sentence, with the record's number on its first."""
    for entry in entries:
        for place, sentence in enumerate(entry.sentences):
            number = "" if place else entry.n
            yield f"{number:>4}  {sentence.text}{notes(entry, sentence)}"


def notes(entry: Entry, sentence: Sentence) -> str:
    marks = [f"roll {sentence.roll}"] if sentence.roll else []
    marks += ["secret"] * sentence.secret + ["undone"] * entry.undone
    return f"  [{', '.join(marks)}]" if marks else ""
