"""The harm that players have seen done, which no public state holds."""

from collections.abc import Sequence
from functools import cache

from ...domain.aggregates import Arrival
from ...domain.common.renaming import Renamed
from ...domain.events import Event

Counts = tuple[dict[str, int], dict[str, int]]
"""The damage and the hits, each by the name of whoever took them."""


class HarmSeen:
    """The damage that players have seen dealt to each, in one game.

    Some systems keep damage secret, so the blows that land are counted too. Such a system says so
    in an event with a `target` and a true `hit`.
    """

    def __init__(self, earlier: Counts = ({}, {})) -> None:
        """`earlier` is for a run that begins at a moment of a longer game."""
        self._earlier = self._counts = earlier
        self._events: Sequence[Event] | None = None
        self._read = 0
        self._just_hit = ""
        """Whose damage, if it is shown next, belongs to a hit that is already counted."""

    def after(self, events: Sequence[Event]) -> Counts:
        """A list of events may grow. Another list, as after an undo, is read from its start."""
        if events is not self._events:
            self._counts = self._earlier[0].copy(), self._earlier[1].copy()
            self._events, self._read, self._just_hit = events, 0, ""
        for event in events[self._read :]:
            if _bears_on_harm(type(event)):
                self._count(event)
        self._read = len(events)
        return self._counts

    def _count(self, event: Event) -> None:
        damage, hits = self._counts
        if harm := event.harm_done():
            damage[harm.victim] = damage.get(harm.victim, 0) + harm.amount
            if harm.victim != self._just_hit:
                hits[harm.victim] = hits.get(harm.victim, 0) + 1
            self._just_hit = ""
        elif getattr(event, "hit", None) is True:
            who = self._just_hit = getattr(event, "target", "")
            hits[who] = hits.get(who, 0) + 1
        elif isinstance(event, Arrival | Renamed):
            for counts in self._counts:
                if (count := counts.pop(event.who, 0)) and isinstance(event, Renamed):
                    counts[event.name] = count


@cache
def _bears_on_harm(kind: type[Event]) -> bool:
    harms = kind.harm_done is not Event.harm_done
    return harms or "hit" in kind.__struct_fields__ or issubclass(kind, Arrival | Renamed)
