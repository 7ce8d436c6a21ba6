"""The part of a Session that shows how the game stands."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..domain.commands import Command
from ..domain.game import Game
from ..domain.notation import Odds
from ..domain.sheet import Sheet
from ..domain.text.completion import complete
from ..domain.text.parser import Verbs, expected, read_command
from ..domain.text.seats import GM
from ..projections import sheets
from ..projections.history import History
from ..projections.records import Record
from ..projections.status import GameStatus, status
from ..projections.timeline import TimelineEntry, tell
from . import seats
from .open_game import OpenGame
from .seats import Option
from .verbs import vocabulary

if TYPE_CHECKING:
    from eventsourcing.application import NotificationLog

_POLL_SECONDS = 0.2
_AT_A_TIME = 200


class Viewer(OpenGame):
    """Every method sees as `seat`, through a history that holds nothing else."""

    @property
    def verbs(self) -> Verbs:
        """Every command of this game, by its verb."""
        return vocabulary(self.rules)

    def verbs_of(self, seat: str) -> Verbs:
        """The commands that this seat may give."""
        with self._reading(seat) as (log, seat):
            register = log.history.register
            return {
                verb: it for verb, it in self.verbs.items() if seats.may_give(register, seat, it)
            }

    def options(self, *, seat: str = GM) -> list[Option]:
        with self._reading(seat) as (log, seat):
            return list(seats.options(log.view(seat), seat))

    def complete(self, text: str, *, seat: str = GM) -> list[str]:
        """The words that could finish the last one of a half-typed command."""
        with self._reading(seat) as (log, seat):
            view, verbs = log.view(seat), self.verbs_of(seat)
            held = seats.held_by(view.register, seat)
            return complete(text, lambda done: expected(done, verbs, view.game, held))

    def parse(self, text: str, *, seat: str = GM) -> Command:
        """The command that `do` would take this text for."""
        with self.history(seat=seat) as view:
            held = seats.held_by(view.register, self.seat(seat))
            return read_command(text, self.verbs, view.game, held)

    def odds(self, dice: str, *, seat: str = GM) -> Odds:
        """The exact odds of typed dice in this game, whose `@fields` they may read."""
        with self.history(seat=seat) as view:
            game, held = view.game.copy(), seats.held_by(view.register, self.seat(seat))
        return game.odds(dice, held)

    def status(self, *, seat: str = GM) -> GameStatus:
        with self._reading(seat) as (log, seat):
            return status(log.view(seat))

    def state(self, *, at: int | None = None, seat: str = GM) -> Game:
        """A copy of the aggregates, now or just after record `at`."""
        with self._reading(seat) as (log, seat):
            return _game(log.view(seat), at).copy()

    def sheet(self, who: str, *, at: int | None = None, seat: str = GM) -> Sheet:
        with self._reading(seat) as (log, seat):
            return sheets.sheet(_game(log.view(seat), at), who)

    def sheets(self, *, at: int | None = None, seat: str = GM) -> list[Sheet]:
        with self._reading(seat) as (log, seat):
            return sheets.sheets(_game(log.view(seat), at))

    def records(self, *, after: int = 0, seat: str = GM) -> list[Record]:
        with self._reading(seat) as (log, seat):
            return log.view(seat).records[max(after, 0) :]

    def records_of(self, id: str, *, seat: str = GM) -> list[int]:
        """The numbers of the records that this seat's command of that `id` has written."""
        with self._reading(seat) as (log, seat):
            return [*log.written_by(seat, id)]

    def story(self, records: Iterable[int], *, seat: str = GM) -> list[TimelineEntry]:
        """These records, in sentences."""
        with self.history(seat=seat) as view:
            return [tell(view.record(n), view.rolls) for n in records]

    def feed(self, *, after: int | None = None, seat: str = GM) -> Iterator[TimelineEntry]:
        """Every record after `after` (by default, from now on), as it comes, until closing."""
        with self._reading(seat) as (log, seat):
            start = len(log.history.records) if after is None else max(after, 0)
        return self._follow(start, seat)

    def notification_log(self, *, seat: str = GM) -> "NotificationLog":
        """The records as a notification log, which the eventsourcing library's tools can follow."""
        from .notifications import GameNotificationLog

        name = self.seat(seat)
        return GameNotificationLog(lambda: self.history(seat=name))

    def _follow(self, after: int, seat: str) -> Iterator[TimelineEntry]:
        while True:
            with self._turn:
                if not self._closed:
                    self._log.catch_up()
                view = self._log.view(seat)
                new = [tell(it, view.rolls) for it in view.records[after : after + _AT_A_TIME]]
                if not new:
                    if self._closed:
                        return
                    # Another process cannot wake us, so look again soon in any case.
                    self._turn.wait(_POLL_SECONDS)
            after += len(new)
            yield from new


def _game(view: History, at: int | None) -> Game:
    return view.game if at is None else view.at(at)
