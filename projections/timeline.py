"""The game in plain sentences."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct, structs

from ..domain.decisions import DecisionAnswered, DecisionRequested
from ..domain.dice import DiceRolled
from ..domain.events import Event
from ..domain.text.escaping import inert
from ..domain.text.syntax import write
from .history import History
from .records import Kind, Record
from .rolls import Rolls

Sieve = Callable[[Record], list[int]]
"""Picks some of a record's events, by their places."""


class Sentence(Struct, frozen=True, gc=False):
    text: str
    event: str
    """The event's type."""
    secret: bool
    roll: str | None
    """The roll's number: '7', or 's2' among the secret ones."""


class TimelineEntry(Struct, frozen=True, gc=False):
    n: int
    seat: str
    time: int
    kind: Kind
    undone: bool
    sentences: tuple[Sentence, ...]


def sentences(record: Record, rolls: Rolls) -> list[Sentence]:
    """One for each event of the record. Its text is empty for mere bookkeeping."""
    numbers, secret = {it.place: it.number for it in rolls.of(record)}, record.secret_places
    said = [
        Sentence(inert(event.tell()), type(event).__name__, place in secret, numbers.get(place))
        for place, event in enumerate(record.events)
    ]
    if record.interlude:  # Told again, the open question would betray a secret command.
        said[-1] = structs.replace(said[-1], text="")
    return said


def narrated(step: Iterable[Record], rolls: Rolls) -> list[tuple[Event, Sentence]]:
    """Each event of a command and its answers, with its sentence."""
    return [
        it for record in step for it in zip(record.events, sentences(record, rolls), strict=True)
    ]


def tell(
    record: Record, rolls: Rolls, undone: bool = False, places: Iterable[int] | None = None
) -> TimelineEntry:
    """All of the record, or just the events at `places`."""
    said = sentences(record, rolls)
    if places is not None:
        said = [said[place] for place in places]
    told = tuple([it for it in said if it.text])
    return TimelineEntry(record.n, record.seat, record.time, record.kind, undone, told)


def gist(records: Iterable[Record]) -> str:
    """An action in one sentence: the first that is more than dice or a question."""
    first = ""
    for event in (event for record in records for event in record.own_events):
        if not isinstance(event, DiceRolled | DecisionRequested | DecisionAnswered):
            if text := event.tell():
                return inert(text)
        elif not first:
            first = event.tell()
    return inert(first) or "Nothing that the table sees."


def typed(history: History, record: Record) -> str:
    """The record's command as one could type it; empty if this reader cannot see it."""
    command = history.command(record)
    return inert(write(command) if command.verb else "load") if command else ""


def latest_first(
    history: History, undone: bool = False, sieve: Sieve | None = None
) -> Iterator[TimelineEntry]:
    """What stands. With `undone`, also what was taken back, and the undos and redos.

    Lazy, so the end of a long game costs no more than that of a short one.
    """
    branch = history.branch()
    live = next(branch, 0)
    for record in reversed(history.records):
        if record.n == live:
            live, taken_back = next(branch, 0), False
        else:
            taken_back = record.is_play
        if entry := entry_for(history, record, taken_back, undone, sieve):
            yield entry


def entry_for(
    history: History, record: Record, taken_back: bool, undone: bool, sieve: Sieve | None
) -> TimelineEntry | None:
    """The record's entry, unless this timeline has nothing to say of it."""
    if not undone and (taken_back or record.kind in ("undo", "redo")):
        return None
    places = sieve(record) if sieve else None
    if places == []:
        return None
    entry = tell(record, history.rolls, taken_back, places)
    return entry if entry.sentences else None


def as_text(entries: Iterable[TimelineEntry]) -> Iterator[str]:
    """One line for each sentence, with the record's number on its first."""
    for entry in entries:
        for place, sentence in enumerate(entry.sentences):
            number = "" if place else entry.n
            yield f"{number:>4}  {sentence.text}{notes(entry, sentence)}"


def cited(sentence: Sentence) -> str:
    """A sentence with its roll's number, and a warning if it is secret."""
    return sentence.text + _marks(sentence)


def notes(entry: TimelineEntry, sentence: Sentence) -> str:
    return _marks(sentence, entry.undone)


def _marks(sentence: Sentence, undone: bool = False) -> str:
    marks = [f"roll {sentence.roll}"] if sentence.roll else []
    if sentence.secret:
        marks.append("secret")
    if undone:
        marks.append("undone")
    return f"  [{', '.join(marks)}]" if marks else ""
