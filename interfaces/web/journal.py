"""Whispers, the journal and its pictures, as JSON and as HTML."""

import asyncio

import msgspec
from litestar import Response, Router, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Struct

from ...domain.common.journal import ShowPage
from ...domain.common.whispers import Whisper, WhisperRoll
from ...domain.refusal import NotUnderstood
from ...domain.text.decoding import explain
from ...domain.text.seats import GM
from ...domain.values.file_tables import PageKind
from ...projections.journal import pages_about
from ...projections.timeline import TimelineEntry
from ...session import JournalPage, Session
from ...session.store.pictures import PICTURE_BYTES
from .access import WebRequest
from .api.playing import CommandReply, reply_to
from .provided import OpenGame, SeatName
from .rendering import HTML, render
from .story import draw_entry

_KINDS: dict[PageKind, str] = {
    "handout": "Handouts",
    "read-aloud": "To read aloud",
    "character": "Characters",
    "place": "Places",
    "item": "Items",
}
_MOST_WHISPERS = 200
# Base 64 adds a third, and the rest is for the text.
_LARGEST_PAGE = PICTURE_BYTES * 3 // 2
_ONLY_A_PICTURE = {"content-security-policy": "default-src 'none'; sandbox"}


class WhisperRequest(Struct, forbid_unknown_fields=True):
    to: list[str]
    text: str
    roll: bool = False
    id: str | None = None


class PageRequest(Struct, forbid_unknown_fields=True):
    title: str
    text: str = ""
    kind: PageKind = "handout"
    picture: bytes | None = None
    id: str | None = None


class ShowRequest(Struct, forbid_unknown_fields=True):
    record: int
    to: list[str]
    id: str | None = None


def _seats(to: list[str]) -> str:
    if not to:
        raise NotUnderstood("Choose whom it is for.")
    return "+".join(to)


@post("/api/whisper", status_code=200, sync_to_thread=True)
def whisper(data: JSONBody[WhisperRequest], session: OpenGame, seat: SeatName) -> CommandReply:
    """Whisper `text` to some seats and the GM. With `roll`, it is dice that only they see."""
    command = (WhisperRoll if data.roll else Whisper)(f"{_seats(data.to)}:", data.text)
    return reply_to(session.do(command, seat=seat, id=data.id))


@get("/api/whispers", sync_to_thread=True)
def whispers(session: OpenGame, seat: SeatName) -> list[TimelineEntry]:
    """The whispers, secret notes and secret free rolls that this seat has made or heard."""
    return session.whispers(seat=seat)


@get("/api/journal", sync_to_thread=True)
def journal(session: OpenGame, seat: SeatName) -> list[JournalPage]:
    """The pages that this seat has written or been shown."""
    return session.journal(seat=seat)


@post("/api/journal", status_code=200, request_max_body_size=_LARGEST_PAGE)
async def write_page(request: WebRequest, session: OpenGame, seat: SeatName) -> CommandReply:
    """Write a page, from JSON with `title`, `text`, `kind`, `id` and a `picture` in base 64."""
    # The body is read here, so that only somebody with a seat can send one so large.
    try:
        data = msgspec.json.decode(await request.body(), type=PageRequest)
    except msgspec.ValidationError as error:
        raise explain(error) from None
    except (msgspec.DecodeError, UnicodeError):
        raise NotUnderstood("The request is not JSON.") from None
    done = asyncio.to_thread(session.write_page, **msgspec.structs.asdict(data), seat=seat)
    return reply_to(await done)


@post("/api/journal/show", status_code=200, sync_to_thread=True)
def show_page(data: JSONBody[ShowRequest], session: OpenGame, seat: SeatName) -> CommandReply:
    """Show your page of that `record` to some seats. The seat `table` is everybody."""
    command = ShowPage(f"#{data.record} to {_seats(data.to)}")
    return reply_to(session.do(command, seat=seat, id=data.id))


@get("/api/pictures/{hash:str}", sync_to_thread=True)
def picture(hash: FromPath[str], session: OpenGame, seat: SeatName) -> Response[bytes]:
    """The picture of a page in this seat's journal."""
    found = session.picture(hash, seat=seat)
    return Response(found.data, media_type=found.media_type, headers=_ONLY_A_PICTURE)


def _others(session: Session, seat: str) -> list[str]:
    return [it for it in session.status(seat=seat).seats if it != seat]


@get("/show/whispers", media_type=HTML, include_in_schema=False, sync_to_thread=True)
def show_whispers(session: OpenGame, seat: SeatName) -> str:
    with session.history(seat=seat) as view:
        heard = session.whispers(seat=seat)[::-1]
        entries = [draw_entry(it, view.record(it.n), True, seat) for it in heard[:_MOST_WHISPERS]]
    more = len(heard) - len(entries)
    return render(
        "journal/whispers", seat=seat, others=_others(session, seat), entries=entries, more=more
    )


@get("/show/journal", media_type=HTML, include_in_schema=False, sync_to_thread=True)
def show_journal(session: OpenGame, seat: SeatName, page: FromQuery[str] = "") -> str:
    pages = session.journal(seat=seat)
    if page:
        pages = pages_about(pages, page)
        if len(pages) == 1:
            return render("journal/page", seat=seat, others=_others(session, seat), page=pages[0])
    return render("journal/pages", seat=seat, pages=pages, kinds=_KINDS)


@get("/show/draft", media_type=HTML, include_in_schema=False, sync_to_thread=False)
def show_draft(seat: SeatName) -> str:
    return render("journal/draft", gm=seat == GM, kinds=_KINDS, most_bytes=PICTURE_BYTES)


ROUTES = Router(
    "/",
    route_handlers=[
        *(whisper, whispers, journal, write_page, show_page, picture),
        *(show_whispers, show_journal, show_draft),
    ],
)
