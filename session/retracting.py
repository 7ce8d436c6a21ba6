"""Retracting words, in this game and in its copies."""

from collections.abc import Iterable

from ..domain.common.retracting import Retracted
from ..domain.refusal import AgainstTheRules, NotYourSeat
from ..domain.text.seats import GM
from ..projections.history import History
from ..projections.journal import showings
from ..projections.records import Record
from .store.codec import Draft


def retraction(history: History, seat: str, n: int) -> Draft:
    """A page goes together with every showing of it."""
    record = history.record(n)
    # Whose a record is, is public. What is in it may not be, so that is looked at last.
    if seat not in (GM, record.seat):
        raise NotYourSeat(f"Record {n} is not yours. Ask the GM to retract it.")
    if n in history.retracted:
        raise AgainstTheRules(f"Record {n} is already retracted.")
    if not (record.events and record.is_words):
        instead = " An action is taken back by `undo` or `amend`." if record.is_play else ""
        raise AgainstTheRules(f"Record {n} is no note, whisper or page of the journal.{instead}")
    return Draft("aside", None, [Retracted(seat, (n, *showings(history, n)))])


def carried_over(retracted: Iterable[int], copy: History) -> list[Retracted]:
    """The retractions that a copy lacks because it ends before them, to be added to it."""
    lacking = sorted(n for n in retracted if n <= len(copy.records) and n not in copy.retracted)
    return [Retracted(GM, tuple(lacking))] if lacking else []


def what_exports_keep(history: History, records: Iterable[Record]) -> str:
    """The answer to a retraction of words that are among the bytes of the chain."""
    events = (event for record in records for event in record.events)
    retracted = (n for it in events if type(it) is Retracted for n in it.records)
    in_the_open = [n for n in retracted if not history.record(n).has_seal]
    if not in_the_open:
        return ""
    return (
        f"No view shows record {in_the_open[0]} any more. But radlog 0.1.0 stored it in the open, "
        "where the chain rests on its words, so every export and every check of the chain "
        "still holds them."
    )
