"""Agents in a real game, under the same terms as in a playtest."""

import secrets
from itertools import takewhile

from ...domain.events import Event
from ...domain.table import Chooser
from ...domain.text.seats import SPECTATOR
from ...projections.history import History
from ...session import Session
from ..simulation.match import luck
from ..simulation.starts import Past, past_of, wins_of
from ..simulation.views import View
from .cast import AgentName, Cast, proper


class _AtTheTable:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.rules = session.rules
        with session.history() as history:
            self.wins = wins_of(history, history.tip)
            # A seeded game stays reproducible.
            seeded = history.created.seeded
            self.seed = session.status(seat=SPECTATOR).digest if seeded else secrets.token_hex(16)
        self._random = luck(self.seed, "both")
        self._tip, self._events = 0, list[Event]()

    def view(self, side: str) -> View:
        with self._session.history(seat=SPECTATOR) as public:
            self._catch_up(public)
            return View(self.rules, side, public.game.copy(), self._events, self._random)

    def _catch_up(self, public: History) -> None:
        """Only what is new is read, unless some of what was read has been undone."""
        new = [*takewhile(self._tip.__lt__, public.line())]
        if (public.parent(new[-1]) if new else public.tip) != self._tip:
            new, self._events = [*public.line()], []
        self._events += [event for n in reversed(new) for event in public.record(n).events]
        self._tip = public.tip

    def past(self) -> Past:
        with self._session.history() as history:
            return past_of(history, history.tip, history.game)


def table_agents(session: Session, party: AgentName, foes: AgentName) -> Chooser:
    """What `Session.auto` takes as its `agent`."""
    return Cast(_AtTheTable(session), proper(party), proper(foes)).choose
