"""The journal and the whispers, as one seat has them."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct, structs

from ..domain.common.journal import Page, PagePrepared, PageShown, titles_like
from ..domain.common.retracting import RETRACTABLE
from ..domain.events import Event
from ..domain.scenario_entries import PageKind
from ..domain.text.names import listed, matches, unknown
from ..domain.text.seats import GM, SPECTATOR
from .history import History
from .records import Record
from .timeline import TimelineEntry, tell

_RECENT = 99


class JournalPage(Struct, frozen=True):
    record: int
    """The record that prepared it, which `show` and `retract` take."""
    seat: str
    kind: PageKind
    title: str
    text: str
    picture: str
    """Empty, or what to ask `Session.picture` for."""
    shown_to: tuple[str, ...] = ()
    """As far as this reader knows. The seat `table` stands for everybody."""

    def readers(self) -> str:
        if SPECTATOR in self.shown_to:
            return "shown to everybody"
        return f"shown to {listed(self.shown_to)}" if self.shown_to else "secret"

    def marks(self) -> str:
        """Its kind, and who has it, in a few words."""
        facts = self.kind, "picture" * bool(self.picture), f"by {self.seat}" * (self.seat != GM)
        return ", ".join([*filter(None, facts), self.readers()])


class _WordsIndex:
    """The records that hold somebody's words or are for some seats alone."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self._read = 0

    def catch_up(self, history: History) -> list[Record]:
        for record in history.records[self._read :]:
            if record.kind == "aside" and record.events and (record.sealed or record.is_words):
                self.records.append(record)
        self._read = len(history.records)
        return self.records


def _words(history: History) -> Iterator[tuple[int, Event]]:
    records = history.index(_WordsIndex).catch_up(history)
    return ((it.n, event) for it in records for event in it.events if type(event) in RETRACTABLE)


def page_in(record: Record) -> JournalPage | None:
    """The page that a record prepares or shows."""
    match record.events:
        case [PagePrepared(seat, page)]:
            return JournalPage(record.n, seat, *structs.astuple(page))
        case [PageShown(seat, audience, n, page)]:
            shown_to = tuple(it for it in audience if it != seat)
            return JournalPage(n, seat, *structs.astuple(page), shown_to=shown_to)
        case _:
            return None


def journal(history: History) -> list[JournalPage]:
    """Every page that this reader has prepared or been shown, in the order that they got them."""
    pages: dict[int, JournalPage] = {}
    for page in filter(None, map(page_in, history.index(_WordsIndex).catch_up(history))):
        first = pages.get(page.record, page)
        seats = dict.fromkeys((*first.shown_to, *page.shown_to))
        pages[page.record] = structs.replace(first, shown_to=tuple(seats))
    return list(pages.values())


def pages_about(pages: Sequence[JournalPage], typed: str) -> list[JournalPage]:
    """Those of a record, a title or a kind."""
    if numbered := [it for it in pages if str(it.record) == typed.strip().removeprefix("#")]:
        return numbered
    titles = [it.title for it in pages]
    if found := titles_like(typed, titles):
        return [it for it in pages if it.title in found]
    if kinds := matches(typed.removesuffix("s"), get_args(PageKind)):
        return [it for it in pages if it.kind in kinds]
    raise unknown(typed, titles, "page")


def prepared_by(history: History, seat: str) -> dict[int, Page]:
    """A seat's own pages, by record."""
    return {n: it.page for n, it in _words(history) if type(it) is PagePrepared and it.seat == seat}


def showings(history: History, page: int) -> list[int]:
    """The records that show the page which record `page` prepared."""
    return [n for n, it in _words(history) if type(it) is PageShown and it.record == page]


def whispers(history: History) -> list[TimelineEntry]:
    """The whispers, secret notes and secret free rolls that this reader has."""
    records = history.index(_WordsIndex).catch_up(history)
    return [tell(it, history.rolls) for it in records if _is_whisper(it)]


def news(history: History, seat: str) -> dict[str, list[int]]:
    """The latest records in which somebody else has whispered to this seat, or shown it a page."""
    latest = [
        it for it in history.index(_WordsIndex).catch_up(history)[-_RECENT:] if it.seat != seat
    ]
    return {
        "whispers": [it.n for it in latest if _is_whisper(it)],
        "journal": [it.n for it in latest if it.has(PageShown)],
    }


def _is_whisper(record: Record) -> bool:
    return bool(record.secret_places) and not (record.has(PagePrepared) or record.has(PageShown))
