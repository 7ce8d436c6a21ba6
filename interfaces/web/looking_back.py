"""The table's past: chapters, the recap, statistics, search and the replay, as JSON and as HTML."""

from litestar import MediaType, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery
from markupsafe import Markup
from msgspec import Struct, structs

from ...domain.aggregates import PARTY
from ...domain.refusal import Refused
from ...domain.text.seats import SPECTATOR
from ...projections.parts import Which, is_whole
from ...projections.real_time import local
from ...projections.recap.prose import prose
from ...projections.search import digest
from ...projections.timeline import TimelineEntry
from ...session import Chapter, Hit, Session, Stats
from ..stats_tables import tables
from .access import WebRequest
from .api import OpenGame, SeatName
from .rendering import render
from .replay import offline_page, viewer, within_reach

HTML = MediaType.HTML
_MOST_GROUPS = 200

_VIEWS = [f"/show/{it}" for it in ("chapters", "recap", "stats", "search")]


class Asked(Struct):
    """The part of the game that a request's query names."""

    chapter: str
    since: str
    until: str

    @property
    def which(self) -> Which:
        """An empty field of a form asks for nothing."""
        chapter, since, until = (it or None for it in structs.astuple(self))
        return Which(chapter=chapter, since=since, until=until)


def _asked(
    chapter: FromQuery[str] = "", since: FromQuery[str] = "", until: FromQuery[str] = ""
) -> Asked:
    return Asked(chapter, since, until)


Part = NamedDependency[Asked]


class RecapText(Struct):
    markdown: str


@get("/api/chapters", sync_to_thread=True)
def chapters(session: OpenGame, seat: SeatName) -> list[Chapter]:
    """The sittings, titled scenes and encounters. Other calls take one's name as `chapter`."""
    return session.chapters(seat=seat)


@get("/api/timeline", sync_to_thread=True)
def timeline(
    session: OpenGame,
    seat: SeatName,
    part: Part,
    undone: FromQuery[bool] = False,
    last: FromQuery[int | None] = None,
) -> list[TimelineEntry]:
    """The game or a part of it in sentences: all of it, or its `last` so many records."""
    return session.timeline(undone=undone, last=last, seat=seat, **part.which)


@get("/api/recap", sync_to_thread=True)
def recap(
    session: OpenGame,
    seat: SeatName,
    part: Part,
    blow_by_blow: FromQuery[bool] = False,
    secrets: FromQuery[bool] = False,
) -> RecapText:
    """The story in Markdown. It holds no secrets, unless the GM asks for them."""
    text = session.recap(blow_by_blow=blow_by_blow, secrets=secrets, seat=seat, **part.which)
    return RecapText(text)


@get("/api/search", sync_to_thread=True)
def search(
    session: OpenGame,
    seat: SeatName,
    part: Part,
    text: FromQuery[str] = "",
    who: FromQuery[str | None] = None,
    kind: FromQuery[str | None] = None,
) -> list[Hit]:
    """The sentences that hold all of the words of `text`."""
    return session.search(text, who=who, kind=kind, seat=seat, **part.which)


@get("/api/stats", sync_to_thread=True)
def stats(session: OpenGame, seat: SeatName, part: Part) -> Stats:
    """Damage, defeats, criticals, falls, attendance and luck."""
    return session.stats(seat=seat, **part.which)


@get("/api/stats.csv", media_type="text/csv", sync_to_thread=True)
def stats_csv(session: OpenGame, seat: SeatName, part: Part) -> bytes:
    """A row for each character, for a spreadsheet."""
    return session.stats(seat=seat, **part.which).csv().encode("utf-8-sig")


@get("/show/recap.md", media_type="text/markdown", include_in_schema=False, sync_to_thread=True)
def recap_to_send(
    session: OpenGame, seat: SeatName, part: Part, blow_by_blow: FromQuery[bool] = False
) -> str:
    return session.recap(blow_by_blow=blow_by_blow, seat=seat, **part.which)


@get("/show/replay", media_type=HTML, include_in_schema=False, sync_to_thread=True)
def replay(session: OpenGame, seat: SeatName, part: Part, at: FromQuery[int | None] = None) -> str:
    which = within_reach(session, seat, at) if is_whole(part.which) else part.which
    return viewer(session, seat, False, at, which, at_the_table=True)


@get("/show/replay.html", media_type=HTML, include_in_schema=False, sync_to_thread=True)
def replay_to_send(session: OpenGame, seat: SeatName, part: Part) -> str:
    """The page holds only what players may see, whoever asks for it."""
    return offline_page(session, SPECTATOR, which=part.which)


@get(_VIEWS, media_type=HTML, include_in_schema=False, sync_to_thread=True)
def past(
    request: WebRequest,
    session: OpenGame,
    seat: SeatName,
    part: Part,
    text: FromQuery[str] = "",
    every: FromQuery[bool] = False,
) -> str:
    """A refusal is shown in the place of the view, so that the controls stay as they were set."""
    found, view = session.chapters(seat=seat), request.url.path.strip("/").removeprefix("show/")
    query = {name: str(it) for name, it in part.which.items() if it}
    facts: dict[str, object] = {"chapters": found, "query": query, "local": local, "text": text}
    try:
        body = _view(session, seat, view, part.which, text, every, facts)
    except Refused as refusal:
        body = render("past/refused", reason=str(refusal))
    return render("past/frame", view=view, body=body, **facts)


def _view(
    session: Session,
    seat: str,
    view: str,
    which: Which,
    text: str,
    every: bool,
    facts: dict[str, object],
) -> Markup:
    if view == "recap":
        with session.history(seat=seat) as history:
            return render("past/recap", passages=prose(history, which), **facts)
    if view == "stats":
        found = session.stats(seat=seat, **which)
        party = [it for it in found.characters if it.side == PARTY]
        return render("past/stats", stats=found, party=party, tables=tables(found), **facts)
    if view == "search":
        hits = session.search(text, seat=seat, **which) if text.strip() else []
        groups = digest(hits, every)
        more = len(groups[_MOST_GROUPS:])
        return render("past/search", hits=hits, groups=groups[:_MOST_GROUPS], more=more, **facts)
    return render("past/chapters", **facts)


ROUTES = Router(
    "/",
    route_handlers=[
        *(chapters, timeline, recap, search, stats, stats_csv),
        *(past, recap_to_send, replay, replay_to_send),
    ],
    dependencies={"part": Provide(_asked, sync_to_thread=False)},
)
