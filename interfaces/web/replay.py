"""The replay viewer, for the table and as one offline file."""

import gzip
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import msgspec
from markupsafe import Markup
from msgspec import Struct

from ...domain.aggregates import Arrival
from ...domain.sheet import HexMap, Sheet
from ...projections.records import Record
from ...projections.replay import Frame
from ...projections.timeline import TimelineEntry
from ...session import Session
from .cards import draw_card, draw_scene, draw_sheet, scene_of
from .chart import Charts
from .hex_map import draw_ground, draw_map
from .rendering import STATIC, render
from .story import draw_entry

# A short game stays plain, so that it can be searched, and opens in the oldest phones too.
_LARGEST_PLAIN = 1_000_000


class _ReplayStep(NamedTuple):
    """Each number is the place of a piece of HTML in the pool."""

    entry: int
    setting: list[int]
    cast: list[int]


class _Cut(Struct):
    steps: list[_ReplayStep]
    charts: int


class _Pool:
    """Most of a step is as in the step before, so each piece of HTML is drawn and held once."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.places: dict[str, int] = {}
        self._records, self._sides = records, _sides(records)
        self._entry, self._card = cache(self._new_entry), cache(self._new_card)
        self._map, self._scene = cache(self._new_map), cache(self._new_scene)

    def cut(self, frames: Iterable[Frame]) -> _Cut:
        steps, charts = list[_ReplayStep](), Charts(self._sides)
        for frame in frames:
            cast = [it for it in frame.sheets if it.kind != "encounter"]
            setting = [place for it in frame.sheets if it.map for place in self._map(it.map)]
            setting += [self._scene(scene_of(it)) for it in frame.sheets if it.kind == "encounter"]
            steps.append(_ReplayStep(self._entry(frame.entry), setting, [*map(self._card, cast)]))
            charts.add(cast)
        return _Cut(steps, self._add(charts.draw()))

    def _add(self, html: str) -> int:
        return self.places.setdefault(str(html), len(self.places))

    def _new_entry(self, entry: TimelineEntry) -> int:
        return self._add(draw_entry(entry, self._records[entry.n - 1]))

    def _new_card(self, sheet: Sheet) -> int:
        card, whole = draw_card(sheet, self._sides.get(sheet.name, "")), draw_sheet(sheet, False)
        return self._add(render("folded", name=sheet.name, card=card, sheet=whole))

    def _new_map(self, board: HexMap) -> list[int]:
        """The ground is most of a map, and the same wherever the pieces stand."""
        ground = draw_ground(board.hexes, board.squares, False).html
        return [*map(self._add, draw_map(board).partition(ground))]

    def _new_scene(self, scene: Sheet) -> int:
        return self._add(draw_scene(scene))


def viewer(session: Session, seat: str, undone: bool = False) -> Markup:
    """`undone` says which of the two cuts shows first: what stands, or all that happened."""
    with session.history(seat=seat):
        status, records = session.status(seat=seat), session.records(seat=seat)
        took_back = any(record.to is not None for record in records)
        replays = [session.replay(undone=it, seat=seat) for it in (False, True)[: 1 + took_back]]
    pool = _Pool(records)
    cuts = [*map(pool.cut, replays)]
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
    """Write the data as JSON. For a long game that is one string, gzipped and in base 64."""
    data = msgspec.json.encode({"pool": list(pool.places), "cuts": cuts})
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
