"""One clock for a whole game, which runs alike in a fight and out of it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from msgspec import structs

from ..game import Game
from ..sheet import Sheet
from ..table import Table
from ..text.names import counted, plain


class Calendar(NamedTuple):
    """A system's units of time, largest first, each in ticks of its clock."""

    units: Mapping[str, int]
    round: int
    """The ticks in a round."""

    def ticks(self, unit: str) -> int | None:
        """The length of a unit as somebody wrote it. Every system knows 'round' and 'rounds'."""
        sizes = {"round": self.round} | {plain(name): size for name, size in self.units.items()}
        return sizes.get(plain(unit).removesuffix("s"))

    def words(self, ticks: int) -> str:
        """'2 hours 5 minutes'."""
        parts: list[str] = []
        for unit, size in self.units.items():
            many, ticks = divmod(ticks, size)
            if many:
                parts.append(counted(many, unit))
        return " ".join(parts) or "no time"


class Duration(NamedTuple):
    """Something that runs out when the clock reaches `ends`."""

    who: str
    what: str
    ends: int


class TimedGame(Game):
    """A game with a clock. The system says what falls due and when, and this keeps the time."""

    CALENDAR: ClassVar[Calendar]

    clock: int = 0

    def durations(self) -> Iterable[Duration]:
        """All that will run out, whoever has it: the fallen and those outside any fight too."""
        raise NotImplementedError

    def dues(self) -> Iterable[int]:
        """The times at which something will happen. Override it to add what recurs."""
        return [it.ends for it in self.durations()]

    def advance(self, table: Table[Any], now: int) -> None:
        """Emit the event that moves the clock to `now`, and have all that is then due happen."""
        raise NotImplementedError

    def pass_time(
        self, table: Table[Any], until: int, stop: Callable[[], object] | None = None
    ) -> None:
        """Leap from each thing that is due to the next, so that idle months cost nothing."""
        while self.clock < until and not (stop and stop()):
            soonest = self.clock + self.CALENDAR.round
            if soonest < until:
                soonest = max(soonest, min(self.dues(), default=until))
            self.advance(table, min(soonest, until))

    def surroundings(self) -> Sheet:
        return structs.replace(super().surroundings(), summary=self.time_in_words())

    def time_in_words(self) -> str:
        return f"{self.CALENDAR.words(self.clock)} since the game began" if self.clock else ""

    def round_of(self, who: str) -> int:
        return self.clock // self.CALENDAR.round

    def rounds_in(self, unit: str) -> int | None:
        ticks = self.CALENDAR.ticks(unit)
        return ticks and ticks // self.CALENDAR.round

    def breaks_for(self, who: str) -> int:
        return 0
