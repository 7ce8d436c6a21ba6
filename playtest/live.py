"""Agents in a real game, under the same terms as in a playtest."""

import secrets

from ..domain.room import GM, SPECTATOR
from ..domain.table import Chooser
from ..session import Session
from .agents import AgentName, Cast, proper
from .match import luck
from .starts import Past, past_of, wins_of
from .views import View


class _AtTheTable:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.rules = session.rules
        with session.reading(GM) as (log, _):
            history = log.history
            self.wins = wins_of(history, history.tip)
            seen = log.view(SPECTATOR).game.digest()
            # A seeded game stays reproducible.
            self.seed = seen if history.created.seeded else secrets.token_hex(16)
        self._random = luck(self.seed, "both")

    def view(self, side: str) -> View:
        with self._session.reading(SPECTATOR) as (log, _):
            public = log.view(SPECTATOR)
            line = reversed(list(public.line()))
            events = [event for n in line for event in public.record(n).events]
            return View(self.rules, side, public.game.copy(), events, self._random)

    def past(self) -> Past:
        with self._session.reading(GM) as (log, _):
            return past_of(log.history, log.history.tip, log.history.game)


def table_agents(session: Session, party: AgentName, foes: AgentName) -> Chooser:
    """What `Session.auto` takes as its `agent`."""
    return Cast(_AtTheTable(session), proper(party), proper(foes)).choose
