"""The game in plain sentences."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ..domain.decisions import DecisionAnswered, DecisionRequested
from ..domain.dice import DiceRolled
from ..domain.events import Event
from ..domain.inert import inert
from ..domain.syntax import write
from .history import History
from .records import Kind, Record
from .rolls import Rolls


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


def sentences(record: Record, rolls: Rolls) -> Iterator[tuple[Event, Sentence]]:
    """Each event of the record with its sentence, whose text is empty for mere bookkeeping."""
    numbers = {roll.place: roll.number for roll in rolls.of(record)}
    for place, (event, sealed) in enumerate(record.marked()):
        yield event, Sentence(inert(event.tell()), type(event).__name__, sealed, numbers.get(place))


def tell(record: Record, rolls: Rolls, undone: bool = False) -> Entry:
    told = tuple([sentence for _, sentence in sentences(record, rolls) if sentence.text])
    return Entry(record.n, record.seat, record.time, record.kind, undone, told)


def gist(records: Iterable[Record]) -> str:
    """An action in one sentence: the first that is more than dice or a question."""
    events = [event for record in records for event in record.events]
    events.sort(key=lambda it: isinstance(it, DiceRolled | DecisionRequested | DecisionAnswered))
    return inert(next(filter(None, (it.tell() for it in events)), "Nothing that the table sees."))


def typed(history: History, record: Record) -> str:
    """The record's command as one could type it; empty if this reader cannot see it."""
    command = history.command(record)
    return inert(write(command) if command.verb else "load") if command else ""


def timeline(history: History, undone: bool = False) -> list[Entry]:
    """What stands. With `undone`, also what was taken back, and the undos and redos."""
    return list(latest_first(history, undone))[::-1]


def latest_first(history: History, undone: bool = False) -> Iterator[Entry]:
    """Lazy, so the end of a long game costs no more than that of a short one."""
    line = history.line()
    live = next(line, 0)
    for record in reversed(history.records):
        taken_back = record.is_play and record.n != live
        if record.n == live:
            live = next(line, 0)
        if undone or not (taken_back or record.kind in ("undo", "redo")):
            entry = tell(record, history.rolls, taken_back)
            if entry.sentences:
                yield entry


def as_text(entries: Iterable[Entry]) -> Iterator[str]:
    """One line for each sentence, with the record's number on its first."""
    for entry in entries:
        for place, sentence in enumerate(entry.sentences):
            number = "" if place else entry.n
            yield f"{number:>4}  {sentence.text}{notes(entry, sentence)}"


def cited(sentence: Sentence) -> str:
    """A sentence with its roll's number, and a warning if it is secret."""
    return sentence.text + _marks(sentence)


def notes(entry: Entry, sentence: Sentence) -> str:
    return _marks(sentence, entry.undone)


def _marks(sentence: Sentence, undone: bool = False) -> str:
    marks = [f"roll {sentence.roll}"] if sentence.roll else []
    marks += ["secret"] * sentence.secret + ["undone"] * undone
    return f"  [{', '.join(marks)}]" if marks else ""
