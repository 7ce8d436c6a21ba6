"""The journal: pages that are prepared in secret, and then shown to some seats or to all."""

import re
from collections.abc import Iterable, Mapping
from textwrap import shorten
from typing import Annotated

from msgspec import structs

from ..commands import Text, Typed, table_tag
from ..events import Beat, Fact, TableEvent
from ..refusal import NotUnderstood, PastLimit
from ..table import Table
from ..text.limits import TEXT_LENGTH
from ..text.names import listed, matches, plain, tidy, unknown
from ..text.seats import SPECTATOR, called
from ..values.file_tables import PageKind
from .outside_undo import EVERYBODY, Audience, OutsideUndo, Speaker
from .register import Register
from .whispers import hearers, players_among, seat_meant, seats_meant

_ALL = ("all", "everybody", "everyone", SPECTATOR)
_NUMBER = re.compile(r"(#?)([0-9]{1,12})")
_LAST_TO = re.compile(r"(.*\S)\s+to\s+(.+)", re.IGNORECASE | re.DOTALL)


class Page(Fact):
    kind: PageKind
    title: str
    text: str = ""
    picture: str = ""
    """The SHA-256 of its bytes, which the store keeps apart from the records."""

    def as_shown(self) -> "Page":
        """A text to read aloud goes by its first words, as its title may say what lies ahead."""
        if self.kind != "read-aloud":
            return self
        return structs.replace(self, title=shorten(self.text, 40, placeholder="…") or "…")

    def __str__(self) -> str:
        named = f"“{self.title}”{', with a picture' if self.picture else ''}"
        return f"{named}: {_on_one_line(self.text)}" if self.text else f"{named}."


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


class PagePrepared(TableEvent):
    """Always sealed."""

    seat: str
    page: Page

    def tell(self) -> str:
        return f"{called(self.seat)} drafts {self.page}"


class PageShown(TableEvent):
    """It repeats the page, because its audience never gets the record that prepared it."""

    seat: str
    audience: Audience
    record: int
    page: Page

    def tell(self) -> str:
        whom = "everybody" if self.audience == EVERYBODY else hearers(self.seat, self.audience)
        if self.page.kind == "read-aloud" and self.page.text:
            to = f" to {whom}" if self.audience != EVERYBODY else ""
            return f"{called(self.seat)} reads{to}: {_on_one_line(self.page.text)}"
        return f"{called(self.seat)} shows {whom} {self.page}"

    def story_beat(self) -> Beat:
        return "note"


class PreparePage(OutsideUndo, tag=table_tag):
    """Write a page of the journal, which only you and the GM see until you `show` it. For example:
    `draft place Old Mill: The wheel still turns.`"""

    verb = "draft"

    kind: PageKind
    title: Annotated[str, Typed.BEFORE_COLON]
    text: Text

    def page(self) -> Page:
        return Page(self.kind, tidy(self.title), self.text.strip())

    def audience(self, register: Register, speaker: Speaker) -> Audience:
        return players_among([speaker.seat], register)

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        page = self.page()
        if not (page.text or page.picture):
            raise NotUnderstood(f"The page {page.title!r} needs a text or a picture.")
        if len(page.text) > TEXT_LENGTH:
            raise PastLimit(f"A page has at most {TEXT_LENGTH:,} characters.")
        table.seal(PagePrepared(speaker.seat, page))


class PreparePicture(PreparePage):
    """It has no typed form, because typed text never reads a file."""

    verb = ""
    gm_only = True

    picture: str

    def page(self) -> Page:
        return Page(self.kind, tidy(self.title), self.text.strip(), self.picture)


class ShowPage(OutsideUndo, tag=table_tag):
    """Show a page that you have prepared: `show Old Mill` to all, or `show Old Mill to Ann+Bo`."""

    verb = "show"

    page: Text

    def audience(self, register: Register, speaker: Speaker) -> Audience:
        return self._read(register, speaker)[1]

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        n, audience = self._read(table.game, speaker)
        shown = PageShown(speaker.seat, audience, n, speaker.pages()[n].as_shown())
        (table.emit if audience == EVERYBODY else table.seal)(shown)

    def _read(self, register: Register, speaker: Speaker) -> tuple[int, Audience]:
        pages, found = speaker.pages(), _LAST_TO.fullmatch(self.page)
        if not found:
            return _page_meant(self.page, pages), EVERYBODY
        title, to = found.groups()
        if not all(seat_meant(it, register) for it in to.split("+")):
            to = re.sub(r"\s+and\s+", "+", to)
            if plain(to) in _ALL:
                return _page_meant(title, pages), EVERYBODY
            # A title may hold the word, as "Letter to the Mayor" does.
            if any(plain(it.title) == plain(self.page) for it in pages.values()):
                return _page_meant(self.page, pages), EVERYBODY
        if not (audience := players_among([speaker.seat, *seats_meant(to, register)], register)):
            raise NotUnderstood(f"No player sits at {to!r}, so there is nobody to show it to.")
        return _page_meant(title, pages), audience


def _page_meant(typed: str, pages: Mapping[int, Page]) -> int:
    """A page by its title, or by the number of the record that prepared it."""
    titles = [it.title for it in pages.values()]
    if (number := _NUMBER.fullmatch(typed)) and (number[1] or not matches(typed, titles)):
        if int(number[2]) not in pages:
            raise NotUnderstood(f"Record {number[2]} is no page of yours.")
        return int(number[2])
    if not (like := titles_like(typed, titles)):
        raise unknown(typed, titles, "page of yours called")
    first, *more = [n for n, it in pages.items() if it.title in like]
    if more:
        each = listed([f"#{n} ({pages[n].title})" for n in (first, *more)], "or")
        raise NotUnderstood(f"{typed!r} could be {each}. Show one by its number.")
    return first


def titles_like(typed: str, titles: Iterable[str]) -> list[str]:
    """Those that `typed` spells out or begins or, failing that, begins from a later word on."""
    titles = list(titles)
    if found := {*map(plain, matches(typed, titles))}:
        return [it for it in titles if plain(it) in found]
    return [it for it in titles if matches(typed, _endings(it))]


def _endings(title: str) -> list[str]:
    words = title.split()
    return [" ".join(words[start:]) for start in range(1, len(words))]
