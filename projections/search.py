"""Finding a moment by its words, in what stands.

A long game says the same things again and again, so each distinct event is put into words and
searched only once. Dice are each unlike all others, and are read only for a search about rolls.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import ClassVar, NamedTuple

from msgspec import Struct

from ..domain.dice import DiceRolled
from ..domain.events import Event
from ..domain.ruleset import Ruleset
from ..domain.text.escaping import inert
from .chapters import whereabouts
from .filters import KINDS, EventTest, about_whom, kind_called
from .history import History
from .outline import first_time, outline, place_of
from .parts import Which, is_whole, part_of
from .records import Record
from .words import Query, Term, folded

_ABOUT_DICE = re.compile(r"rolls?|dicerolled|[0-9]*d[0-9]+")
_SCREENFUL = 30


class Hit(Struct, frozen=True, gc=False):
    record: int
    """`replay` can begin at it, and `sheet` show the state after it."""
    text: str
    secret: bool
    time: int
    chapter: str
    """The name of the smallest that it lies in."""
    where: str
    """Its sitting, scene and encounter, in words."""


class _Said(Struct, gc=False):
    event: Event
    text: str
    folded: str
    records: list[int]
    """Where it happens: each record's number, and then the place in it."""


class _Sentences:
    """Every distinct event but for dice."""

    DICE: ClassVar[bool] = False

    def __init__(self) -> None:
        self.said: list[_Said] = []
        self._where: dict[Event, list[int]] = {}
        self._read = 0

    def catch_up(self, rules: Ruleset, records: Sequence[Record]) -> list[_Said]:
        spoken = (it for it in rules.events if it.tell is not Event.tell)
        kinds, known = {it for it in spoken if (it is DiceRolled) == self.DICE}, self._where
        for record in records[self._read :]:
            place = 0 if record.interlude else -1
            for event in record.own_events:
                place += 1
                if type(event) not in kinds:
                    continue
                try:
                    where = known.get(event)
                    if where is None:
                        where = known[event] = self._add(event)
                except TypeError:  # An event that holds a list or a table has no hash.
                    where = self._add(event)
                where += record.n, place
        self._read = len(records)
        return self.said

    def _add(self, event: Event) -> list[int]:
        where: list[int] = []
        if text := event.tell():
            self.said.append(_Said(event, text, folded(text), where))
        return where


class _DiceSentences(_Sentences):
    DICE = True


def search(
    history: History, text: str, who: str | None, kind: str | None, which: Which
) -> list[Hit]:
    """The sentences that hold all of the words, in the story's order."""
    terms = Query(text).terms if text.strip() or not (who or kind) else []
    said = _said_in(history, _Sentences)
    if any(map(_ABOUT_DICE.fullmatch, [folded(kind or ""), *(it.text for it in terms)])):
        said = said + _said_in(history, _DiceSentences)
    for term in terms:
        said = _holding(history, said, term)
    if kind is not None:
        is_wanted = kind_called(history, kind)
        said = [it for it in said if is_wanted(it.event)]
    return list(_hits(history, said, who, which))


def _said_in(history: History, kind: type[_Sentences]) -> list[_Said]:
    """Seats share the table's index. The little that is theirs alone is read each time."""
    shared = history.shared
    said = shared.index(kind).catch_up(shared.rules, shared.records)
    if private := history.private:
        return said + kind().catch_up(shared.rules, private)
    return said


def _holding(history: History, said: list[_Said], term: Term) -> list[_Said]:
    stem, fits = term.stem, term.pattern.search
    if is_of_kind := _as_a_kind(history, term.text):
        return [
            it for it in said if is_of_kind(it.event) or (stem in it.folded and fits(it.folded))
        ]
    return [it for it in said if stem in it.folded and fits(it.folded)]


def _as_a_kind(history: History, word: str) -> EventTest | None:
    """A word such as 'deaths' or 'DamageTaken' also finds the events of that kind."""
    if any(word == kind.__name__.lower() for kind in history.rules.events):
        return lambda event: type(event).__name__.lower() == word
    return KINDS.get(word) or KINDS.get(f"{word}s")


def _hits(history: History, said: list[_Said], who: str | None, which: Which) -> Iterator[Hit]:
    by_record: dict[int, list[tuple[int, str]]] = {}
    for it in said:
        text, numbers = inert(it.text), iter(it.records)
        for n, place in zip(numbers, numbers, strict=True):
            by_record.setdefault(n, []).append((place, text))
    if is_whole(which):
        records = sorted([history.records[n - 1] for n in by_record], key=place_of)
    else:
        records = [it for it in part_of(history, which).records if it.n in by_record]
    about = None if who is None else about_whom(history, who)
    if not records:
        return
    live, chapters_of = outline(history).numbers, whereabouts(history).of
    inside, chapter, where = (), "", ""
    for record in records:
        if record.n not in live and (record.kind != "aside" or record.n in history.retracted):
            continue
        if (now := chapters_of(record)) is not inside:
            inside, chapter = now, now[-1].name
            where = ", ".join([now[0].title, now[0].date, *(it.title for it in now[1:])])
        time, secret = first_time(history, record), record.sealed.at if record.sealed else ()
        for place, text in sorted(by_record[record.n]):
            if about is None or about(record, record.events[place]):
                yield Hit(record.n, text, place in secret, time, chapter, where)


class HitGroup(NamedTuple):
    hits: Sequence[Hit]
    more: int
    """How many of the chapter's are left out."""


def digest(hits: Sequence[Hit], every: bool = False) -> list[HitGroup]:
    """The hits by chapter. Of many, the first few of each chapter say where to look."""
    groups = [list(them) for _, them in groupby(hits, attrgetter("chapter"))]
    if every or len(hits) <= _SCREENFUL:
        return [HitGroup(it, 0) for it in groups]
    each = max(_SCREENFUL // len(groups), 1)
    return [HitGroup(it[:each], len(it[each:])) for it in groups]
