"""The actions that stand, and the few events that divide a game, kept up to date as it grows.

An amendment plays later actions again at the end of the log. In the story they keep their old
places among the notes, so the story's order is by `place_of`, and not by the records' numbers.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache
from itertools import takewhile
from operator import attrgetter

from ..domain.common.amendments import Amended
from ..domain.common.renaming import Renamed
from ..domain.common.sittings import SittingEnded
from ..domain.encounter import EncounterEnded, EncounterStarted
from ..domain.events import Event
from ..domain.ruleset import Ruleset
from .history import History
from .records import Record

StoryPlace = tuple[int, int]

place_of: Callable[[Record], StoryPlace] = attrgetter("first_played", "n")


class Outline:
    def __init__(self) -> None:
        self.standing: list[Record] = []
        """The current branch in order, without the records that only open an amendment."""
        self.numbers: set[int] = set()
        """The numbers of all the records of the current branch."""
        self.played_again: list[Record] = []
        """Every record that an amendment wrote in the place of another."""
        self._branch: list[int] = []
        self._marked: list[tuple[Record, Event]] = []
        self._openings: set[int] = set()
        self._read = 0

    def catch_up(self, history: History) -> None:
        kinds = _landmarks(history.rules)
        for record in history.records[self._read :]:
            if record.first_played != record.n:
                self.played_again.append(record)
            elif record.to is not None and record.has(Amended):
                self._openings.add(record.n)
            if not kinds.isdisjoint(map(type, record.events)):
                seen = record.public().events
                self._marked += [(record, event) for event in seen if type(event) in kinds]
        self._read = len(history.records)
        ahead = list(takewhile(lambda n: n not in self.numbers, history.branch()))[::-1]
        joins = history.parent(ahead[0]) if ahead else history.last_action
        while self._branch and self._branch[-1] > joins:
            self.numbers.remove(self._branch.pop())
        del self.standing[bisect_right(self.standing, joins, key=attrgetter("n")) :]
        self._branch += ahead
        self.numbers.update(ahead)
        self.standing += [history.records[n - 1] for n in ahead if n not in self._openings]

    def stands(self, record: Record) -> bool:
        """Only an action can be taken back."""
        return record.n in self.numbers or not record.is_play

    def landmarks(self) -> list[tuple[Record, Event]]:
        """The public events that begin, end or rename a chapter and were not undone, in order."""
        return [it for it in self._marked if it[0].n in self.numbers]

    def last_action_before(self, record: Record) -> int:
        """The last action that stands before this record in the story."""
        at = bisect_left(self.standing, place_of(record), key=place_of)
        return self.standing[at - 1].n if at else 0

    def between(self, history: History, first: StoryPlace, last: StoryPlace) -> list[Record]:
        """Every record from one place in the story to another, undone or not, in that order."""
        once = [it for it in history.records[first[0] - 1 : last[0]] if it.first_played == it.n]
        found = [it for it in (*once, *self.played_again) if first <= place_of(it) <= last]
        return sorted(found, key=place_of) if self.played_again else found


def outline(history: History) -> Outline:
    found = history.shared.index(Outline)
    found.catch_up(history.shared)
    return found


def first_time(history: History, record: Record) -> int:
    """When it happened at the table, however much later an amendment has played it again."""
    return history.record(record.first_played).time


@cache
def _landmarks(rules: Ruleset) -> frozenset[type[Event]]:
    bounds = SittingEnded, EncounterStarted, EncounterEnded, Renamed
    titled = [it for it in rules.events if it.scene_title is not Event.scene_title]
    return frozenset([*titled, *(it for it in rules.events if issubclass(it, bounds))])
