"""Following a character across the changes of their name."""

from bisect import bisect_left
from collections.abc import Callable

from ..domain.common.renaming import Renamed
from ..domain.text.seats import GM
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
    holders, aliases = history.room.holders, dict[str, list[str]]()
    for _, event in outline(history).landmarks():
        if type(event) is Renamed:
            names = aliases.setdefault(event.who, [event.who])
            names.insert(0, event.name)
            aliases[event.name] = names

    def seat_of(name: str) -> str:
        return next((holders[it] for it in aliases.get(name, [name]) if it in holders), GM)

    return seat_of
