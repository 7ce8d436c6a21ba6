"""The replay viewer, for the table and as one offline file."""

import gzip
import re
from base64 import b64encode
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from ...domain.aggregates import Arrival
from ...domain.sheet import Sheet
from ...projections.records import Record
from ...session import Session
from .cards import draw_card, draw_scene, draw_sheet
from .chart import Charts
from .hexes import draw_map
from .rendering import STATIC, render
from .story import draw_entry

# A short game stays plain, so that it can be searched, and opens in the oldest phones too.
_LARGEST_PLAIN = 1_000_000


class _Pool(dict[str, int]):
    """Most of a step is as in the step before, so the page holds each piece of HTML once."""

    def add(self, html: str) -> int:
        return self.setdefault(html, len(self))


class _Cut(NamedTuple):
    steps: list[list[int]]
    """Each is an entry, the scene, and then a card for everybody there, as places in the pool."""
    charts: int


def viewer(session: Session, seat: str, undone: bool = False) -> Markup:
    """`undone` says which of the two cuts shows first: what stands, or all that happened."""
    with session.reading(seat):
        status, records = session.status(seat=seat), session.records(seat=seat)
        took_back = any(record.to is not None for record in records)
        replays = [session.replay(undone=it, seat=seat) for it in (False, True)[: 1 + took_back]]
    pool, sides, cuts = _Pool(), _sides(records), list[_Cut]()
    cards: dict[Sheet, int] = {}

    def card(sheet: Sheet) -> int:
        if sheet not in cards:
            glance = draw_card(sheet, sides.get(sheet.name, ""))
            whole = render("folded", name=sheet.name, card=glance, sheet=draw_sheet(sheet, False))
            cards[sheet] = pool.add(whole)
        return cards[sheet]

    for frames in replays:
        steps, charts = list[list[int]](), Charts(sides)
        for frame in frames:
            cast = [it for it in frame.sheets if it.kind != "encounter"]
            entry = draw_entry(frame.entry, records[frame.entry.n - 1])
            maps = [draw_map(it.map) for it in frame.sheets if it.map]
            scenes = [draw_scene(it) for it in frame.sheets if it.kind == "encounter"]
            steps.append([pool.add(entry), pool.add("".join(maps + scenes)), *map(card, cast)])
            charts.add(cast)
        cuts.append(_Cut(steps, pool.add(charts.draw())))
    return render(
        "viewer",
        title=status.title or session.rules.title,
        rules=session.rules.title,
        seat=seat,
        status=status,
        took_back=took_back,
        undone=undone,
        data=_as_script(pool, cuts),
    )


def _as_script(pool: _Pool, cuts: list[_Cut]) -> Markup:
    """JSON: the data or, for a long game, a string that holds it gzipped, in base 64."""
    pieces = [re.sub(r"\n\s*", " ", html) for html in pool]
    data = msgspec.json.encode({"pool": pieces, "cuts": [cut._asdict() for cut in cuts]})
    if len(data) > _LARGEST_PLAIN:
        data = b'"%s"' % b64encode(gzip.compress(data, 6, mtime=0))
    # Users' text is escaped already, so every < is ours, and none may close the script.
    return Markup(data.decode().replace("</", "<\\/"))


def offline_page(session: Session, seat: str, undone: bool = False) -> str:
    def ours(*names: str) -> Markup:
        return Markup("\n".join((STATIC / name).read_text(encoding="utf-8") for name in names))

    return render(
        "offline",
        title=session.status(seat=seat).title or session.rules.title,
        viewer=viewer(session, seat, undone),
        style=ours("base.css", "pieces.css", "story.css", "replay.css"),
        script=ours("replay.js"),
    )


def _sides(records: Iterable[Record]) -> dict[str, str]:
    arrivals = (it for record in records for it in record.events if isinstance(it, Arrival))
    return {it.who: getattr(it.build(), "side", "") for it in arrivals}
