"""A game's chapters: its sittings, the scenes that the GM has titled, and its encounters."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from ..domain.common.renaming import Renamed
from ..domain.common.sittings import SittingEnded
from ..domain.encounter import EncounterEnded, EncounterStarted
from ..domain.refusal import NotUnderstood
from ..domain.text.escaping import inert
from ..domain.text.names import counted, listed, spelled_as, unknown
from .history import History
from .outline import StoryPlace, first_time, outline, place_of
from .real_time import days
from .records import Record
from .words import Query, folded

ChapterKind = Literal["sitting", "scene", "encounter"]

_BY_NUMBER = re.compile(r"(last )?(sitting|scene|encounter)(?:[ -]?([0-9]{1,9}))?")
_MOST_LISTED = 8


class Chapter(Struct, frozen=True):
    name: str
    """What to ask for it by: 'sitting 2', 'scene 5' or 'encounter 3'."""
    kind: ChapterKind
    title: str
    sitting: int
    """The sitting that it begins in."""
    record: int
    """The record of its first action that everybody sees."""
    last_record: int
    """The record of its last action so far."""
    began: int
    ended: int
    """The times of those actions, in milliseconds since 1970, UTC."""
    outcome: str = ""
    """How it ended, if it is an encounter that is over."""

    @property
    def date(self) -> str:
        return days(self.began, self.ended)


class Bounded(NamedTuple):
    """A chapter, with the first and last place that it covers in the story."""

    chapter: Chapter
    first: StoryPlace
    last: StoryPlace


class _Begun(Struct):
    kind: ChapterKind
    name: str
    title: str
    sitting: int
    first: StoryPlace
    last: StoryPlace
    outcome: str = ""


class _ChapterFinder:
    """Opens and closes chapters at each landmark. One that is open runs to the end of the log."""

    def __init__(self, history: History) -> None:
        self._history, self._end = history, place_of_the_end(history)
        self._counts = Counter[str]()
        self.found: list[_Begun] = []
        self._fights: dict[str, _Begun] = {}
        self._scene: _Begun | None = None
        self._sitting = self._open("sitting", "Sitting 1", (1, 1))
        for record, event in outline(history).landmarks():
            here = place_of(record)
            if title := event.scene_title():
                self._close_scene((here[0], here[1] - 1))
                self._scene = self._open("scene", title, here)
            elif isinstance(event, EncounterStarted):
                self._fights[event.who] = self._open("encounter", event.who, here)
            elif isinstance(event, Renamed) and event.who in self._fights:
                fight = self._fights[event.name] = self._fights.pop(event.who)
                fight.title = event.name
            elif isinstance(event, EncounterEnded) and event.who in self._fights:
                fight = self._fights.pop(event.who)
                fight.last, fight.outcome = here, event.outcome
            elif isinstance(event, SittingEnded):
                self._end_sitting(record)

    def _open(self, kind: ChapterKind, title: str, first: StoryPlace) -> _Begun:
        self._counts[kind] += 1
        name, sitting = f"{kind} {self._counts[kind]}", self._counts["sitting"]
        self.found.append(_Begun(kind, name, title, sitting, first, self._end))
        return self.found[-1]

    def _close_scene(self, last: StoryPlace) -> None:
        if self._scene:
            self._scene.last, self._scene = max(last, self._scene.first), None

    def _end_sitting(self, ending: Record) -> None:
        """The records that reveal the evening's key come with its end, and belong to it."""
        records, n = self._history.records, ending.first_played
        while n < len(records) and records[n].id == records[n - 1].id and not records[n].is_play:
            n += 1
        last = self._sitting.last = max(place_of(ending), (n, n))
        self._close_scene(last)
        title = f"Sitting {self._sitting.sitting + 1}"
        self._sitting = self._open("sitting", title, (last[0], last[1] + 1))


def place_of_the_end(history: History) -> StoryPlace:
    return len(history.records), len(history.records)


class _Contents:
    """The chapters, until another record is written."""

    records = 0
    chapters: Sequence[Bounded] = ()
    whereabouts: "Whereabouts | None" = None


def _contents(history: History) -> _Contents:
    """Only what everybody saw makes a chapter, so the seats share theirs."""
    kept = history.shared.index(_Contents)
    if kept.records != len(history.records):
        found, standing = _ChapterFinder(history).found, outline(history).standing
        kept.chapters = [_bounded(history, standing, it) for it in found]
        kept.records, kept.whereabouts = len(history.records), None
    return kept


def bounded_chapters(history: History) -> Sequence[Bounded]:
    """In order, each before those inside it. The sitting under way is there even while empty."""
    return _contents(history).chapters


def whereabouts(history: History) -> "Whereabouts":
    kept = _contents(history)
    kept.whereabouts = kept.whereabouts or Whereabouts(kept.chapters)
    return kept.whereabouts


def _bounded(history: History, standing: list[Record], it: _Begun) -> Bounded:
    start = bisect_left(standing, it.first, key=place_of)
    stop = bisect_right(standing, it.last, key=place_of)
    actions = [standing[start], standing[stop - 1]] if start < stop else [history.records[-1]]
    seen = (standing[at] for at in range(start, stop) if _is_told(standing[at]))
    opening = 1 if it.name == "sitting 1" else next(seen, actions[0]).n
    # A game is often set up days before it is played.
    if actions[0].kind == "setup" and start + 1 < stop:
        actions[0] = standing[start + 1]
    began, ended = first_time(history, actions[0]), first_time(history, actions[-1])
    span = opening, actions[-1].n, began, ended
    chapter = Chapter(it.name, it.kind, inert(it.title), it.sitting, *span, it.outcome)
    return Bounded(chapter, it.first, it.last)


def _is_told(record: Record) -> bool:
    return any(it.tell() for it in record.public().own_events)


def chapters(history: History) -> list[Chapter]:
    """A sitting is listed once something has been played in it."""
    return [it.chapter for it in _played(history, bounded_chapters(history))]


def _played(history: History, found: Sequence[Bounded]) -> list[Bounded]:
    latest = [place_of(it) for it in outline(history).standing[-1:]] or [(1, 1)]
    return [it for it in found if it.first <= latest[0]]


def chapter_called(history: History, typed: str, among: Sequence[Bounded]) -> Bounded:
    """By its name, as 'last sitting' and the like, by its title, or by words of its title."""
    if short := _BY_NUMBER.fullmatch(" ".join(typed.lower().split())):
        last, kind, number = short.groups()
        alike = [it for it in (among if number else _played(history, among)) if it[0].kind == kind]
        if alike and last and not number:
            return alike[-1]
        if number and not last and 1 <= int(number) <= len(alike):
            return alike[int(number) - 1]
        if number or last:
            raise NotUnderstood(
                f"There is no {short[0]}: this game has {counted(len(alike), kind)}."
            )
    titles = [it.chapter.title for it in among]
    query = Query(typed)
    meant = spelled_as(typed, titles) or [it for it in titles if query.fits(folded(it))]
    fitting = [it for it in among if it.chapter.title in meant]
    if not fitting:
        raise unknown(typed, titles, "chapter")
    if len(fitting) > 1:
        raise NotUnderstood(f"{typed!r} could be {_either(fitting)}.", name=typed)
    return fitting[0]


def _either(found: Sequence[Bounded]) -> str:
    names = [f"{it.chapter.name} ({it.chapter.title})" for it in found[:_MOST_LISTED]]
    more = [f"{len(found) - _MOST_LISTED:,} more"] if len(found) > _MOST_LISTED else []
    return listed(names + more, "or")


class Whereabouts:
    """Which chapters each place in the story lies in."""

    def __init__(self, found: Sequence[Bounded]) -> None:
        ends = {(it.last[0], it.last[1] + 1) for it in found}
        self._starts = sorted(ends | {it.first for it in found})
        self._inside: list[tuple[Chapter, ...]] = []
        waiting, begun = list(reversed(found)), list[Bounded]()
        for start in self._starts:
            while waiting and waiting[-1].first <= start:
                begun.append(waiting.pop())
            begun = [it for it in begun if start <= it.last]
            latest = {it.chapter.kind: it.chapter for it in begun}
            kinds: tuple[ChapterKind, ...] = "sitting", "scene", "encounter"
            self._inside.append(tuple([latest[kind] for kind in kinds if kind in latest]))

    def of(self, record: Record) -> tuple[Chapter, ...]:
        """The record's sitting, and then any scene and encounter."""
        return self._inside[bisect_right(self._starts, place_of(record)) - 1]
