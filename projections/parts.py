"""The part of a game that somebody asks about: a chapter, a span of real time, or all of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from ..domain.common.amendments import Amended
from ..domain.encounter import EncounterStarted
from ..domain.refusal import NotUnderstood
from .chapters import Bounded, Chapter, bounded_chapters, chapter_called, place_of_the_end
from .history import History
from .moments import encounter_about, with_states
from .outline import first_time, outline
from .real_time import When, day, interval
from .records import Record


class Which(TypedDict, total=False):
    """Several together mean what lies in all of them."""

    chapter: str | None
    sitting: int | None
    since: When | None
    until: When | None


class Stretch(NamedTuple):
    title: str
    """Empty for the whole game."""
    records: list[Record]
    """In the story's order, undone ones included."""
    chapter: Chapter | None = None


def is_whole(which: Which) -> bool:
    if unknown := which.keys() - Which.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return all(it is None for it in which.values())


def part_of(history: History, which: Which) -> Stretch:
    first, last = (1, 1), place_of_the_end(history)
    if is_whole(which):
        return Stretch("", outline(history).between(history, first, last))
    sitting, every = which.get("sitting"), bounded_chapters(history)
    named = [None if sitting is None else f"sitting {sitting}", which.get("chapter")]
    if sitting is not None and sitting < 1:
        raise NotUnderstood(f"There is no sitting {sitting}: they are counted from 1.")
    chosen = [chapter_called(history, it, every) for it in named if it is not None]
    for it in chosen:
        first, last = max(first, it.first), min(last, it.last)
    records = outline(history).between(history, first, last)
    titles = [it.chapter.title for it in chosen]
    if chosen and _overlaps(chosen[-1], every):
        records = _of_one_encounter(history, records, chosen[-1].chapter)
    since, until = which.get("since"), which.get("until")
    if since is not None or until is not None:
        start = 0 if since is None else interval(since)[0]
        end = float("inf") if until is None else interval(until)[1]
        if start > end:
            raise NotUnderstood(f"No time lies between {since} and {until}. Swap the two.")
        records = [it for it in records if start <= first_time(history, it) <= end]
        times = [first_time(history, it) for it in records[:1] + records[-1:]]
        titles.append(" to ".join(dict.fromkeys(map(day, times))) or "A time with no play")
    return Stretch(", ".join(titles), records, chosen[-1].chapter if chosen else None)


def standing(history: History, records: Iterable[Record]) -> list[Record]:
    """The actions that stand, and what stands outside undo."""
    live = outline(history).numbers
    actions = (it for it in records if it.n in live or it.kind == "aside")
    return [it for it in actions if it.to is None or not it.has(Amended)]


def _overlaps(one: Bounded, every: Sequence[Bounded]) -> bool:
    fights = [it for it in every if it.chapter.kind == "encounter" and it is not one]
    beside = any(it.first < one.last and one.first < it.last for it in fights)
    return beside and one.chapter.kind == "encounter"


def _of_one_encounter(history: History, records: list[Record], chapter: Chapter) -> list[Record]:
    """Where several run at once, an action belongs to that of the first whom it is about."""
    ordinal, kept = int(chapter.name.split()[1]), list[Record]()
    for record, game in with_states(history, records):
        about: list[int] = []
        for event in record.events if record.is_play else ():
            who = getattr(event, "who", "")
            if (game.encounter_of(who) or who in game.active) and not about:
                about += [it.ordinal for it in [encounter_about(game, event)] if it]
            event.apply_in(game)
            if isinstance(event, EncounterStarted):
                about = [game.encounters]
        if about in ([], [ordinal]):
            kept.append(record)
    return kept
