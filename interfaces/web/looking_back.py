"""The table's past: chapters, the recap, statistics, search and the replay, as JSON and as HTML."""

from collections.abc import Callable
from typing import NamedTuple, Self

from litestar import Router, get
from litestar.di import NamedDependency, Provide
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromQuery
from litestar.response import Stream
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
from .provided import SeatName, ThePast
from .rendering import HTML, render
from .replay import offline_page, viewer, within_reach

_MOST_GROUPS = 200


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


@get("/api/chapters")
async def chapters(past: ThePast, seat: SeatName) -> list[Chapter]:
    """The sittings, titled scenes and encounters. Other calls take one's name as `chapter`."""
    return await past.json(lambda session: session.chapters(seat=seat))


@get("/api/timeline")
async def timeline(
    past: ThePast,
    seat: SeatName,
    part: Part,
    undone: FromQuery[bool] = False,
    last: FromQuery[int | None] = None,
) -> list[TimelineEntry]:
    """The game or a part of it in sentences: all of it, or its `last` so many records."""
    return await past.json(
        lambda session: session.timeline(undone=undone, last=last, seat=seat, **part.which)
    )


@get("/api/recap")
async def recap(
    past: ThePast,
    seat: SeatName,
    part: Part,
    blow_by_blow: FromQuery[bool] = False,
    secrets: FromQuery[bool] = False,
) -> RecapText:
    """The story in Markdown. It holds no secrets, unless the GM asks for them."""

    def tell(session: Session) -> str:
        return session.recap(blow_by_blow=blow_by_blow, secrets=secrets, seat=seat, **part.which)

    return RecapText(await past.read(tell))


@get("/api/search")
async def search(
    past: ThePast,
    seat: SeatName,
    part: Part,
    text: FromQuery[str] = "",
    who: FromQuery[str | None] = None,
    kind: FromQuery[str | None] = None,
) -> list[Hit]:
    """The sentences that hold all of the words of `text`."""
    return await past.json(
        lambda session: session.search(text, who=who, kind=kind, seat=seat, **part.which)
    )


@get("/api/stats")
async def stats(past: ThePast, seat: SeatName, part: Part) -> Stats:
    """Damage, defeats, criticals, falls, attendance and luck."""
    return await past.json(lambda session: session.stats(seat=seat, **part.which))


@get("/api/stats.csv", media_type="text/csv")
async def stats_csv(past: ThePast, seat: SeatName, part: Part) -> bytes:
    """A row for each character, for a spreadsheet."""
    table = await past.read(lambda session: session.stats(seat=seat, **part.which).csv())
    return table.encode("utf-8-sig")


@get("/show/recap.md", media_type="text/markdown", include_in_schema=False)
async def recap_to_send(
    past: ThePast, seat: SeatName, part: Part, blow_by_blow: FromQuery[bool] = False
) -> str:
    return await past.read(
        lambda session: session.recap(blow_by_blow=blow_by_blow, seat=seat, **part.which)
    )


@get("/show/replay", media_type=HTML, include_in_schema=False)
async def replay(
    past: ThePast, seat: SeatName, part: Part, at: FromQuery[int | None] = None
) -> str:

    def draw(session: Session) -> str:
        which = within_reach(session, seat, at) if is_whole(part.which) else part.which
        return viewer(session, seat, False, at, which, at_the_table=True)

    return await past.read(draw)


@get("/show/replay.html", media_type=HTML, include_in_schema=False)
async def replay_to_send(past: ThePast, seat: SeatName, part: Part) -> Stream:
    """The page holds only what players may see, whoever asks for it."""
    return await past.file(
        lambda session: offline_page(session, SPECTATOR, which=part.which).encode(), HTML
    )


class _Viewing(NamedTuple):
    """The views of the story so far, for one request."""

    session: Session
    seat: str
    which: Which
    text: str
    every: bool

    def render(self, template: str, **facts: object) -> Markup:
        query = {name: str(it) for name, it in self.which.items() if it}
        return render(f"past/{template}", query=query, text=self.text, local=local, **facts)

    def framed(self, view: str, draw: Callable[[Self], Markup]) -> Markup:
        """A refusal takes the place of the view, so that the fields stay as they were set."""
        try:
            body = draw(self)
        except Refused as refusal:
            body = self.render("refused", reason=str(refusal))
        chapters = self.session.chapters(seat=self.seat)
        return self.render("frame", view=view, body=body, chapters=chapters)

    def recap(self) -> Markup:
        with self.session.snapshot(seat=self.seat) as history:
            passages = prose(history, self.which)
        return self.render("recap", passages=passages)

    def chapters(self) -> Markup:
        return self.render("chapters", chapters=self.session.chapters(seat=self.seat))

    def search(self) -> Markup:
        asked = self.text.strip()
        hits = self.session.search(asked, seat=self.seat, **self.which) if asked else []
        groups = digest(hits, self.every)
        more = len(groups[_MOST_GROUPS:])
        return self.render("search", hits=hits, groups=groups[:_MOST_GROUPS], more=more)

    def stats(self) -> Markup:
        found = self.session.stats(seat=self.seat, **self.which)
        party = [it for it in found.characters if it.side == PARTY]
        return self.render("stats", stats=found, party=party, tables=tables(found))


def _route_to(view: str, draw: Callable[[_Viewing], Markup]) -> HTTPRouteHandler:
    @get(f"/show/{view}", media_type=HTML, include_in_schema=False)
    async def show(
        past: ThePast,
        seat: SeatName,
        part: Part,
        text: FromQuery[str] = "",
        every: FromQuery[bool] = False,
    ) -> str:
        return await past.read(
            lambda session: _Viewing(session, seat, part.which, text, every).framed(view, draw)
        )

    return show


_VIEWS = {
    "recap": _Viewing.recap,
    "chapters": _Viewing.chapters,
    "search": _Viewing.search,
    "stats": _Viewing.stats,
}

ROUTES = Router(
    "/",
    route_handlers=[
        *(chapters, timeline, recap, search, stats, stats_csv),
        *(recap_to_send, replay, replay_to_send),
        *(_route_to(*it) for it in _VIEWS.items()),
    ],
    dependencies={"part": Provide(_asked, sync_to_thread=False)},
)
