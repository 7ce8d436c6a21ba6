"""Agents in a real game, under the same terms as in a playtest."""

from functools import partial

from ...domain.aggregates import PARTY
from ...domain.encounter import Encounter
from ...domain.table import Chooser
from ...domain.text.seats import SPECTATOR
from ...session import Session
from ..simulation.from_a_game import decidable_in, past_of, public_past, usual_wins
from ..simulation.match import luck
from ..simulation.starts import Imagined, Past
from ..simulation.views import View
from .cast import AgentName, Cast, proper
from .expert.at_the_table import seated
from .guessing import Guess
from .public_story import PublicStory

_GUESSES = 16


class _AtTheTable:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.rules = session.rules
        # Nothing here is secret, so two games that look the same to players get the same moves.
        self.wins = usual_wins(self.rules)
        self.seed = session.status(seat=SPECTATOR).digest
        self._random = luck(self.seed, "both")

    def view(self, side: str) -> View:
        with self._session.history(seat=SPECTATOR) as public:
            events = PublicStory.of(public).events
            return View(self.rules, side, public.game.copy(), events, self._random)

    def past(self, side: str) -> Past:
        """The foes are the GM's, who knows the commands that brought them in."""
        if side == PARTY:
            with self._session.history(seat=SPECTATOR) as public:
                return public_past(public)
        with self._session.history() as history:
            return past_of(history, history.last_action, history.game)


def imagined(session: Session) -> Imagined | None:
    """The game before any open action, as players might suppose it, for an agent to practise on.

    There is none with no encounter under way, or if the system cannot guess at its secrets.
    """
    with session.history(seat=SPECTATOR) as public:
        past, at, waits = public_past(public), len(public.records), public.game.decision
    if waits:
        past.steps.pop()
    seen = past.before.copy()
    for event in (it for step in past.steps for it in step.events):
        event.apply_in(seen)
    worlds = [Guess(luck(str(n), PARTY)).world(past, False) for n in range(_GUESSES)]
    guesses = tuple(it.game for it in worlds if it)
    if not (guesses and (fights := decidable_in(seen))):
        return None
    return Imagined(
        name=fights[0],
        rules=session.rules.id,
        wins=usual_wins(session.rules),
        at=at,
        encounter=fights[0],
        round=seen.the(fights[0], Encounter).round,
        game=guesses[0],
        public=seen,
        unfinished=None,
        past=None,
        key=0,
        phrases=(),
        guesses=guesses,
    )


def table_agents(session: Session, party: AgentName, foes: AgentName) -> Chooser:
    """What `Session.auto` takes as its `agent`."""
    agents = [seated(proper(it), session.rules, partial(imagined, session)) for it in (party, foes)]
    return Cast(_AtTheTable(session), *agents).choose
