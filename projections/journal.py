"""The journal and the whispers, as one seat has them."""

from collections.abc import Sequence
from itertools import islice
from typing import get_args

from msgspec import Struct, structs

from ..domain.common.journal import Page, PagePrepared, PageShown, titles_like
from ..domain.text.names import listed, matches, unknown
from ..domain.text.seats import GM, SPECTATOR
from ..domain.values.file_tables import PageKind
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
        facts = (
            self.kind,
            "picture" if self.picture else "",
            f"by {self.seat}" if self.seat != GM else "",
        )
        return ", ".join([*filter(None, facts), self.readers()])


class _Journal:
    """One reader's pages and whispers, kept up to date as the game grows."""

    def __init__(self) -> None:
        self.records: dict[int, Record] = {}
        """The records that hold somebody's words or are for some seats alone."""
        self.pages: dict[int, JournalPage] = {}
        self.prepared: dict[str, dict[int, Page]] = {}
        self.showings: dict[int, list[int]] = {}
        self.whispers: dict[int, TimelineEntry] = {}
        self._read = self._retractions = 0

    def catch_up(self, history: History) -> None:
        for record in history.records[self._read :]:
            if record.kind == "aside" and record.events and (record.sealed or record.is_words):
                self.records[record.n] = record
                self._add(record, history)
        for n in history.retractions[self._retractions :]:
            self._forget(n, history)
        self._read, self._retractions = len(history.records), len(history.retractions)

    def _add(self, record: Record, history: History) -> None:
        if _is_whisper(record):
            self.whispers[record.n] = tell(record, history.rolls)
        elif page := page_in(record):
            first = self.pages.get(page.record, page)
            seats = dict.fromkeys((*first.shown_to, *page.shown_to))
            self.pages[page.record] = structs.replace(first, shown_to=tuple(seats))
            if type(event := record.events[0]) is PagePrepared:
                self.prepared.setdefault(event.seat, {})[record.n] = event.page
            else:
                self.showings.setdefault(page.record, []).append(record.n)

    def _forget(self, n: int, history: History) -> None:
        self.whispers.pop(n, None)
        if (record := self.records.pop(n, None)) and page_in(record):
            # A page is made of several records, so the pages are put together afresh.
            self.pages, self.prepared, self.showings = {}, {}, {}
            for it in filter(page_in, self.records.values()):
                self._add(it, history)


def _journal(history: History) -> _Journal:
    found = history.index(_Journal)
    found.catch_up(history)
    return found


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
    return list(_journal(history).pages.values())


def pages_about(pages: Sequence[JournalPage], typed: str) -> list[JournalPage]:
    """The pages that go by a record's number, a title or a kind."""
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
    return dict(_journal(history).prepared.get(seat, {}))


def showings(history: History, page: int) -> list[int]:
    """The records that show the page which record `page` prepared."""
    return list(_journal(history).showings.get(page, ()))


def whispers(history: History) -> list[TimelineEntry]:
    """The whispers, secret notes and secret free rolls that this reader has."""
    return list(_journal(history).whispers.values())


def news(history: History, seat: str) -> dict[str, list[int]]:
    """The latest records in which somebody else has whispered to this seat, or shown it a page."""
    found = _journal(history)
    recent = list(islice(reversed(found.records.values()), _RECENT))[::-1]
    latest = [it for it in recent if it.seat != seat]
    return {
        "whispers": [it.n for it in latest if it.n in found.whispers],
        "journal": [it.n for it in latest if it.has(PageShown)],
    }


def _is_whisper(record: Record) -> bool:
    return bool(record.secret_places) and not (record.has(PagePrepared) or record.has(PageShown))
