"""Following a character across the changes of their name."""

from bisect import bisect_left
from collections.abc import Callable

from ..domain.common.renaming import Renamed
from .history import History
from .outline import outline


class Names:
    """What one character has been called, given their present name or else a former one."""

    def __init__(self, history: History, who: str) -> None:
        renames = [
            (n, event)
            for n in history.line()
            for event in reversed(history.record(n).events)
            if type(event) is Renamed
        ]
        if who not in history.game.named and who not in history.game.absent:
            for _, event in reversed(renames):
                who = event.name if event.who == who else who
        self._names, self._records = [who], list[int]()
        for n, event in renames:
            if event.name == self._names[0]:
                self._names.insert(0, event.who)
                self._records.insert(0, n)

    def in_record(self, n: int) -> str:
        """The name that record `n` met. That of a rename is the old one."""
        return self._names[bisect_left(self._records, n)]


def seats_of_names(history: History) -> Callable[[str], str]:
    """The seat that now plays whoever has or had a name."""
    room, later = history.room, dict[str, str]()
    for _, event in outline(history).landmarks():
        if type(event) is Renamed:
            later = {old: event.name if new == event.who else new for old, new in later.items()}
            later[event.who] = event.name
    return lambda name: room.holders.get(name) or room.holder(later.get(name, name))
