"""Following a character across the changes of their name."""

from bisect import bisect_left
from collections.abc import Callable

from ..domain.aggregates import Arrival
from ..domain.common.renaming import Renamed
from ..domain.encounter import EncounterStarted
from ..domain.text.seats import GM
from .history import History
from .outline import outline


class _Cast:
    """Every name that has come into the game, and every change of one, undone or not."""

    def __init__(self) -> None:
        self.names: dict[str, None] = {}
        self.renames: list[tuple[int, Renamed]] = []
        self._read = 0

    def catch_up(self, history: History) -> "_Cast":
        naming = Arrival | EncounterStarted | Renamed
        kinds = {it for it in history.rules.events if issubclass(it, naming)}
        for record in history.records[self._read :]:
            if not kinds.isdisjoint(map(type, record.events)):
                for event in record.events:
                    if isinstance(event, Renamed):
                        self.names[event.name] = None
                        self.renames.append((record.n, event))
                    elif isinstance(event, Arrival | EncounterStarted):
                        self.names[event.who] = None
        self._read = len(history.records)
        return self


def _cast(history: History) -> _Cast:
    return history.shared.index(_Cast).catch_up(history.shared)


def every_name(history: History) -> list[str]:
    """Everybody who has ever been in the game, as far as this reader knows."""
    return list(_cast(history).names)


class Names:
    """What one character has been called, given their present name or else a former one."""

    def __init__(self, history: History, who: str) -> None:
        live = outline(history).numbers
        renames = [it for it in reversed(_cast(history).renames) if it[0] in live]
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
    holders, aliases = history.register.holders, dict[str, list[str]]()
    for _, event in outline(history).landmarks():
        if type(event) is Renamed:
            names = aliases.setdefault(event.who, [event.who])
            names.insert(0, event.name)
            aliases[event.name] = names

    def seat_of(name: str) -> str:
        return next((holders[it] for it in aliases.get(name, [name]) if it in holders), GM)

    return seat_of
