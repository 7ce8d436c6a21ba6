"""The odds from a moment of a real game: was that bad luck, or a bad choice?"""

from itertools import repeat

from msgspec import Struct, structs

from ...domain.aggregates import PARTY
from ...domain.commands import Command
from ...domain.decisions import DICE
from ...domain.encounter import EncounterEnded, Outcome
from ...domain.refusal import NotYourSeat
from ...domain.text.seats import GM
from ...domain.text.syntax import write
from ...projections.history import History
from ...session import Session
from ..agents.cast import AgentName, is_search, proper
from ..intervals import Interval, rate_interval
from ..reports.findings import Report, difference, report
from ..simulation.match import MOST_ROUNDS, open_options, round_cap
from ..simulation.starts import moment
from ..simulation.views import side_of
from .runner import Plan, PlayedRuns, run_all
from .runs import Variant
from .tally import RunTally


class OptionOdds(Struct, frozen=True):
    text: str
    """Ready for `do`."""
    side: str
    win_rate: float
    """The party's, whichever side chooses."""
    interval: Interval
    difference: float
    """From the rate with the choice left to the agent, on the same dice."""
    difference_interval: Interval
    taken: bool
    """Whether the real game went on with it."""
    faults: int
    """Runs in which an agent failed or the rules broke."""


class Odds(Struct, frozen=True):
    at: int
    encounter: str
    runs: int
    wins: int
    win_rate: float
    interval: Interval
    options: tuple[OptionOdds, ...]
    """The best for the side that chooses comes first."""
    outcome: Outcome | None
    """How the encounter really ended, if it has."""
    report: Report
    """The full playtest from this moment, with the choice left to the agent."""
    actions: int
    seconds: float
    seed: str


class Crossroads(Struct, frozen=True):
    """A moment, lifted out of its game, with the choices then open."""

    variants: list[Variant]
    """First with the choice left to the agent, and then with each option."""
    sides: list[str]
    at: int
    encounter: str
    taken: Command | None
    outcome: Outcome | None

    def odds(self, played: PlayedRuns) -> Odds:
        whole, *tallies = played.tallies
        runs, wins = whole.counts["runs"], whole.counts["wins"]
        found = map(self._option, self.variants[1:], self.sides, tallies, repeat(whole))
        options = sorted(found, key=lambda it: it.win_rate * (-1 if it.side == PARTY else 1))
        return Odds(
            at=self.at,
            encounter=self.encounter,
            runs=runs,
            wins=wins,
            win_rate=wins / max(runs, 1),
            interval=rate_interval(wins, runs),
            options=tuple(options),
            outcome=self.outcome,
            report=report(self.variants[0], whole, played),
            actions=sum(tally.counts["actions"] for tally in played.tallies),
            seconds=played.seconds,
            seed=played.seed,
        )

    def _option(self, variant: Variant, side: str, tally: RunTally, whole: RunTally) -> OptionOdds:
        runs, wins, change = tally.counts["runs"], tally.counts["wins"], difference(whole, tally)
        assert variant.opening
        return OptionOdds(
            text=write(variant.opening),
            side=side,
            win_rate=wins / max(runs, 1),
            interval=rate_interval(wins, runs),
            difference=change.difference,
            difference_interval=change.interval,
            taken=variant.opening == self.taken,
            faults=tally.faults,
        )


def odds_from(
    session: Session,
    at: int | None = None,
    runs: int = 200,
    seed: str | int | None = None,
    *,
    party: AgentName = "greedy",
    foes: AgentName = "greedy",
    options: bool = True,
    seconds: float | None = None,
    workers: int | None = 1,
    seat: str = GM,
) -> Odds:
    """The party's odds just after record `at` (by default, now), and after each option then open.

    Each gets `runs` games on fresh dice, or as many as fit in `seconds`. The session is held only
    while the position is taken. The runs use hidden numbers, so only the GM may ask.
    """
    here = crossroads(session, at, party, foes, options=options, seat=seat)
    return here.odds(run_all(here.variants, Plan(runs, seed, workers, seconds=seconds)))


def crossroads(
    session: Session,
    at: int | None,
    party: AgentName,
    foes: AgentName,
    rounds: int = MOST_ROUNDS,
    options: bool = True,
    seat: str = GM,
) -> Crossroads:
    party, foes = proper(party), proper(foes)
    with session.history(seat=seat) as history:
        if session.seat(seat) != GM:
            raise NotYourSeat("These odds rest on hidden numbers, so only the GM may ask for them.")
        start = moment(session, at, with_past=is_search(party) or is_search(foes))
        game = history.at(start.at)
        taken, outcome = _sequel(history, start.at, start.encounter)
    waits_for_a_die = game.decision and game.decision.topic == DICE
    choices = open_options(game, start.encounter) if options and not waits_for_a_die else []
    plain = Variant(start, party, foes, round_cap(rounds))
    variants = [
        plain,
        *(structs.replace(plain, opening=it, settings=(write(it),)) for it in choices),
    ]
    sides = [side_of(game, it) for it in choices]
    return Crossroads(variants, sides, start.at, start.encounter, taken, outcome)


def _sequel(history: History, at: int, encounter: str) -> tuple[Command | None, Outcome | None]:
    """What was really chosen next and how it ended, unless that moment has been undone."""
    line, tip = list(history.line()), history.tip_after(at)
    later = [history.record(n) for n in reversed(line[: line.index(tip)])] if tip in line else []
    ends = (it for record in later for it in record.events if isinstance(it, EncounterEnded))
    taken = history.command(later[0]) if later else None
    return taken, next((it.outcome for it in ends if it.who == encounter), None)
