"""The journal and the whispers, as one seat has them."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct, structs

from ..domain.common.journal import Page, PagePrepared, PageShown
from ..domain.common.retracting import RETRACTABLE
from ..domain.events import Event
from ..domain.scenario_entries import PageKind
from ..domain.text.names import listed, matches, unknown
from ..domain.text.seats import GM, SPECTATOR
from .history import History
from .records import Record
from .timeline import TimelineEntry, tell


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

    def marks(self) -> str:
        """Its kind, and who has it, in a few words."""
        to = "everybody" if SPECTATOR in self.shown_to else listed(self.shown_to)
        facts = [self.kind, "picture" * bool(self.picture), f"by {self.seat}" * (self.seat != GM)]
        return ", ".join([*filter(None, facts), f"shown to {to}" if self.shown_to else "secret"])


class _Said:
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
    records = history.index(_Said).catch_up(history)
    return ((it.n, event) for it in records for event in it.events if type(event) in RETRACTABLE)


def journal(history: History) -> list[JournalPage]:
    """Every page that this reader has prepared or been shown, in the order that they got them."""
    pages: dict[int, JournalPage] = {}
    for n, event in _words(history):
        if isinstance(event, PagePrepared):
            pages[n] = JournalPage(n, event.seat, *structs.astuple(event.page))
        elif isinstance(event, PageShown):
            new = JournalPage(event.record, event.seat, *structs.astuple(event.page))
            page = pages.get(event.record, new)
            seats = dict.fromkeys(it for it in (*page.shown_to, *event.audience) if it != page.seat)
            pages[page.record] = structs.replace(page, shown_to=tuple(seats))
    return list(pages.values())


def pages_about(pages: Sequence[JournalPage], typed: str) -> list[JournalPage]:
    """Those of a record, a title or a kind."""
    if numbered := [it for it in pages if str(it.record) == typed.strip().removeprefix("#")]:
        return numbered
    titles = [it.title for it in pages]
    if found := matches(typed, titles):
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
    records = history.index(_Said).catch_up(history)
    hushed = (it for it in records if it.sealed and not (it.has(PagePrepared) or it.has(PageShown)))
    return [tell(it, history.rolls) for it in hushed if it.secret_places]
