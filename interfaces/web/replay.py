"""The replay viewer, for the table and as one offline file."""

import gzip
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec
from markupsafe import Markup
from msgspec import Struct

from ...domain.common.renaming import Renamed
from ...domain.refusal import BadFile, NotUnderstood
from ...domain.sheet import HexMap, Sheet
from ...projections.chapters import Whereabouts, bounded_chapters
from ...projections.chapters import chapters as chapters_of
from ...projections.journal import page_in
from ...projections.parts import Which, part_of
from ...projections.records import Record
from ...projections.replay import Frame, Replay
from ...projections.timeline import TimelineEntry
from ...session import Session
from .cards import draw_card, draw_scene, draw_sheet, scene_of
from .chart import Charts
from .hex_map import draw_ground, draw_map
from .rendering import render
from .static_files import shipped
from .story import draw_entry

# A short game stays plain, so that it can be searched, and opens in the oldest phones too.
_LARGEST_PLAIN = 1_000_000
_MOST_AT_ONCE = 1_500
"""Records. The table opens a longer game a chapter at a time."""


class _ReplayStep(NamedTuple):
    """The first three fields are indexes into the pool of HTML."""

    entry: int
    setting: list[int]
    cast: list[int]
    record: int
    time: int


class _Moment(NamedTuple):
    """The table after one action."""

    setting: list[int]
    cards: list[int]
    cast: list[Sheet]
    sides: dict[str, str]


class _Cut(Struct):
    steps: list[_ReplayStep]
    charts: int


class _Pool:
    """Most of a step is as in the step before, so each piece of HTML is drawn and held once."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.places: dict[str, int] = {}
        self._records = records
        self._moments: dict[int, _Moment] = {}
        self._entry, self._card = cache(self._new_entry), cache(self._new_card)
        self._map, self._scene = cache(self._new_map), cache(self._new_scene)

    def cut(self, replay: Replay) -> _Cut:
        steps, charts = list[_ReplayStep](), Charts()
        new = {it: step for step, it in enumerate(replay.moments) if it not in self._moments}
        self._moments.update(zip(new, map(self._draw, replay.frames([*new.values()])), strict=True))
        for entry, moment in zip(replay.entries, replay.moments, strict=True):
            setting, cards, cast, sides = self._moments[moment]
            steps.append(_ReplayStep(self._entry(entry), setting, cards, entry.n, entry.time))
            for event in self._records[entry.n - 1].events:
                if isinstance(event, Renamed):
                    charts.rename(event.who, event.name)
            charts.add(cast, sides)
        return _Cut(steps, self._add(charts.draw()))

    def _draw(self, frame: Frame) -> _Moment:
        maps = dict.fromkeys(it.map for it in frame.sheets if it.map)
        setting = [place for it in maps for place in self._map(it)]
        setting += [self._scene(scene_of(it)) for it in frame.sheets if it.kind == "encounter"]
        cast = [it for it in frame.sheets if it.kind != "encounter"]
        cards = [self._card(it, frame.sides.get(it.name, "")) for it in cast]
        return _Moment(setting, [it for it, _ in cards], [it for _, it in cards], frame.sides)

    def _add(self, html: str) -> int:
        return self.places.setdefault(str(html), len(self.places))

    def _new_entry(self, entry: TimelineEntry) -> int:
        return self._add(draw_entry(entry, self._records[entry.n - 1]))

    def _new_card(self, sheet: Sheet, side: str) -> tuple[int, Sheet]:
        """With the sheet, so that all the moments at which it is the same hold one copy."""
        card, whole = draw_card(sheet, side), draw_sheet(sheet, False)
        return self._add(render("folded", name=sheet.name, card=card, sheet=whole)), sheet

    def _new_map(self, board: HexMap) -> list[int]:
        """The ground is most of a map, and the same wherever the pieces stand."""
        ground = draw_ground(board.hexes, board.squares, False).html
        return [*map(self._add, draw_map(board).partition(ground))]

    def _new_scene(self, scene: Sheet) -> int:
        return self._add(draw_scene(scene))


def viewer(
    session: Session,
    seat: str,
    undone: bool = False,
    at: int | None = None,
    which: Which | None = None,
    at_the_table: bool = False,
) -> Markup:
    """`undone` says which of the two cuts shows first: what stands, or all that happened.

    At the table, the list of chapters also leads to those outside this replay.
    """
    which = which or {}
    with session.snapshot(seat=seat) as history:
        title, records = history.created.title or session.rules.title, history.records[:]
        replays = [Replay(history, it, which) for it in (False, True)]
        chapters = chapters_of(history)
    stands, everything = replays
    if not stands:
        raise NotUnderstood("Nothing was played then, so there is nothing to replay.")
    took_back = len(everything) > len(stands)
    pool = _Pool(records)
    cuts = [*map(pool.cut, replays[: 1 + took_back])]
    begun = {it.n for it in stands.entries}
    return render(
        "viewer",
        title=title,
        part=stands.title,
        rules=session.rules.title,
        seat=seat,
        took_back=took_back,
        to_save={name: it for name, it in which.items() if it} if at_the_table else None,
        undone=undone,
        at=None if at is None else stands.entries[stands.step_of(at)].n,
        chapters=[it for it in chapters if at_the_table or it.record in begun],
        begun=begun,
        data=_as_script(pool, cuts),
    )


def within_reach(session: Session, seat: str, at: int | None) -> Which:
    """The whole game if it is quick to draw, and else the largest such chapter around `at`."""
    with session.snapshot(seat=seat) as history:
        if len(history.records) <= _MOST_AT_ONCE:
            return {}
        record = history.record(history.last_action or 1 if at is None else at)
        around = Whereabouts(bounded_chapters(history)).of(record)
        parts = [Which(chapter=it.name) for it in around]
        small = (it for it in parts if len(part_of(history, it).records) <= _MOST_AT_ONCE)
        return next(small, parts[-1])


def _as_script(pool: _Pool, cuts: list[_Cut]) -> Markup:
    """Write the data as JSON. For a long game that is one string, gzipped and in base 64."""
    data = msgspec.json.encode({"pool": list(pool.places), "cuts": cuts})
    if len(data) > _LARGEST_PLAIN:
        data = b'"%s"' % b64encode(gzip.compress(data, 6, mtime=0))
    # Users' text is escaped already, so every < is ours, and none may close the script.
    return Markup(data.decode().replace("</", "<\\/"))


def offline_page(
    session: Session,
    seat: str,
    undone: bool = False,
    at: int | None = None,
    which: Which | None = None,
) -> str:
    return render(
        "offline",
        title=session.status(seat=seat).title or session.rules.title,
        viewer=viewer(session, seat, undone, at, which),
        style=shipped()["offline.css"] + Markup().join(_pictures(session, seat, which or {})),
        script=shipped()["replay.js"],
    )


def _pictures(session: Session, seat: str, which: Which) -> Iterator[Markup]:
    """Rules of style hold the pictures, so that each is in the file once however often it shows."""
    with session.snapshot(seat=seat) as history:
        pages = filter(None, map(page_in, part_of(history, which).records))
        hashes = dict.fromkeys(it.picture for it in pages if it.picture)
    for hash in hashes:
        with suppress(BadFile):
            it = session.picture(hash, seat=seat)
            source = f"data:{it.media_type};base64,{b64encode(it.data).decode()}"
            yield Markup(f'[data-picture="{it.hash}"]{{content:url("{source}")}}')
