"""The branches of play that undo and amend have left behind."""

from msgspec import Struct

from .history import History
from .records import Record
from .timeline import TimelineEntry, tell


class AbandonedLine(Struct, frozen=True):
    after: int
    """The record that it branches from."""
    end: int
    """A fork at this record plays on from it."""
    text: str
    entries: tuple[TimelineEntry, ...]


def abandoned(history: History) -> list[AbandonedLine]:
    live = set(history.branch())
    by_end: dict[int, list[Record]] = {}
    for record in history.records:
        if record.is_play and record.n not in live:
            by_end[record.n] = by_end.pop(history.parent(record.n), [])
            by_end[record.n].append(record)
    return [_line(history, it) for it in sorted(by_end.values(), key=lambda it: it[0].n)]


def _line(history: History, records: list[Record]) -> AbandonedLine:
    after, end = history.parent(records[0].n), records[-1].n
    text = f"A branch that begins after record {after} and is abandoned at record {end}:"
    entries = (tell(record, history.rolls, undone=True) for record in records)
    return AbandonedLine(after, end, text, tuple(it for it in entries if it.sentences))
