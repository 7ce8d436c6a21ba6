"""The odds from a moment of a real game: was that bad luck, or a bad choice?"""

from collections.abc import Callable, Sequence
from math import ceil, log, sqrt
from typing import NamedTuple

from msgspec import Struct, structs

from ...domain.aggregates import PARTY
from ...domain.commands import Command
from ...domain.decisions import DICE
from ...domain.encounter import EncounterEnded, Outcome
from ...domain.game import Game
from ...domain.refusal import NotYourSeat
from ...domain.text.seats import GM
from ...domain.text.syntax import write
from ...projections.history import History
from ...session import Session
from ..agents.cast import AgentName, is_search, proper
from ..intervals import Interval, rate_interval
from ..reports.findings import Report, difference, report
from ..simulation.choices import Ban
from ..simulation.from_a_game import decidable_in, moment
from ..simulation.match import MOST_ROUNDS, open_options, round_cap
from ..simulation.views import side_of
from .balance import patterns
from .runner import APART, Plan, PlayedRuns, Stages
from .runs import Variant
from .tally import RunTally
from .usage import kind_in
from .workers import WorkersLost

_SIFT = 3
"""One option in so many goes on to the next lot of runs."""
_SIFTING_SHARE = 0.5
"""Of a time limit."""
_SURE = 1.5
"""How many standard errors an option must lead the agent's own choice by."""
_NOTABLE = 4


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
    notable: bool
    """Whether it is the best of its kind and among the best few, or was taken."""


class FightOdds(Struct, frozen=True):
    at: int
    encounter: str
    runs: int
    wins: int
    win_rate: float
    interval: Interval
    after: str
    """The choice that these odds follow, if one was found that beats the agent's own."""
    options: tuple[OptionOdds, ...]
    """The best for the side that chooses comes first."""
    outcome: Outcome | None
    """How the encounter really ended, if it has."""
    report: Report
    """The full playtest from this moment, after that choice."""
    other_encounters: tuple[str, ...]
    """Those under way whose odds can be asked for too."""
    actions: int
    seconds: float
    seed: str


class Crossroads(Struct, frozen=True):
    """A moment, lifted out of its game, with the choices then open."""

    variants: list[Variant]
    """First with the choice left to the agent, and then with each option."""
    side: str
    """The one that chooses."""
    kinds: list[str]
    at: int
    encounter: str
    others: tuple[str, ...]
    taken: Command | None
    outcome: Outcome | None

    def best_choice(self, stages: Stages, runs: int) -> int:
        """The place of the variant that does best for the side that chooses.

        The worse options drop out after a few runs. These runs have dice of their own, so that
        the winner's luck in them is no part of its odds. An agent that was named is not overruled.
        """
        plain, places = self.variants[0], [*range(1, len(self.variants))]
        if len(places) < 2 or (plain.party if self.side == PARTY else plain.foes) != "greedy":
            return 0
        leads, sign = dict.fromkeys(places, 0), 1 if self.side == PARTY else -1
        apart = dict.fromkeys(places, 0)
        lot, first, rounds = max(runs // 8, 1), APART, ceil(log(len(places), _SIFT)) + 1
        limit = stages.plan.seconds and stages.plan.seconds * _SIFTING_SHARE / rounds
        stages.announce("Looking for the best choice", lot * rounds)
        for _ in range(rounds):
            variants = [plain, *(self.variants[it] for it in places)]
            played = stages.play(variants, lot, first, each=None, seconds=limit)
            if played.interrupted:
                raise WorkersLost(played.failure) if played.failure else KeyboardInterrupt
            for place, tally in zip(places, played.tallies[1:], strict=True):
                gained, lost = tally.counts["gained"], tally.counts["lost"]
                leads[place] += sign * (gained - lost)
                apart[place] += gained + lost
            places = sorted(places, key=lambda it: -leads[it])[: ceil(len(places) / _SIFT)]
            first += lot
        return places[0] if leads[places[0]] > _SURE * sqrt(apart[places[0]]) else 0

    def play(self, plan: Plan, options: bool = True, sifting_runs: int = 0) -> "PlayedMoment":
        """Without `options`, only the best choice is played in full."""
        with Stages(plan) as stages:
            best = self.best_choice(stages, sifting_runs or plan.runs)
            variants = self.variants if options else [self.variants[best]]
            stages.announce("Playing on", plan.runs)
            left = plan.seconds and max(plan.seconds - stages.seconds(), plan.seconds / 4)
            played = stages.play(variants, plan.runs, plan.first, seconds=left)
        return PlayedMoment(
            variants, best if options else 0, played._replace(seconds=stages.seconds())
        )

    def odds(self, result: "PlayedMoment") -> FightOdds:
        variants, best, played = result
        headline, sign = report(variants[best], played.tallies[best], played), self.side == PARTY
        rivals = sorted(
            zip(variants[1:], played.tallies[1:], self.kinds, strict=False),
            key=lambda it: it[1].counts["wins"] * (-1 if sign else 1),
        )
        leaders = {kind: variant for variant, _, kind in reversed(rivals)}
        notable = [it for it, _, kind in rivals if leaders[kind] is it][:_NOTABLE]
        options = (
            self._option(it, tally, played.tallies[0], it in notable or it is variants[best])
            for it, tally, _ in rivals
        )
        opening = variants[best].opening
        return FightOdds(
            at=self.at,
            encounter=self.encounter,
            runs=headline.runs,
            wins=headline.wins,
            win_rate=headline.win_rate,
            interval=headline.interval,
            after=write(opening) if opening else "",
            options=tuple(options),
            outcome=self.outcome,
            report=headline,
            other_encounters=self.others,
            actions=sum(tally.counts["actions"] for tally in played.tallies),
            seconds=played.seconds,
            seed=played.seed,
        )

    def _option(
        self, variant: Variant, tally: RunTally, whole: RunTally, leads: bool
    ) -> OptionOdds:
        runs, wins, change = tally.counts["runs"], tally.counts["wins"], difference(whole, tally)
        assert variant.opening
        return OptionOdds(
            text=write(variant.opening),
            side=self.side,
            win_rate=wins / max(runs, 1),
            interval=rate_interval(wins, runs),
            difference=change.difference,
            difference_interval=change.interval,
            taken=variant.opening == self.taken,
            faults=tally.faults,
            notable=leads or variant.opening == self.taken,
        )


class PlayedMoment(NamedTuple):
    variants: list[Variant]
    best: int
    """The place of the one whose odds are the moment's."""
    played: PlayedRuns


def odds_from(
    session: Session,
    at: int | None = None,
    runs: int = 200,
    seed: str | int | None = None,
    *,
    party: AgentName = "greedy",
    foes: AgentName = "greedy",
    options: bool = True,
    encounter: str = "",
    forbid: str | Sequence[str] = (),
    seconds: float | None = None,
    workers: int | None = 1,
    progress: Callable[[int], None] | None = None,
    seat: str = GM,
) -> FightOdds:
    """The party's odds just after record `at` (by default, now), and after each option then open.

    Each gets `runs` games on fresh dice, or as many as fit in `seconds`. The session is held only
    while the position is taken. The runs use hidden numbers, so only the GM may ask.
    """
    here = crossroads(session, at, party, foes, encounter=encounter, forbid=forbid, seat=seat)
    return here.odds(
        here.play(Plan(runs, seed, workers, seconds=seconds, progress=progress), options)
    )


def crossroads(
    session: Session,
    at: int | None,
    party: AgentName,
    foes: AgentName,
    rounds: int = MOST_ROUNDS,
    encounter: str = "",
    forbid: str | Sequence[str] = (),
    seat: str = GM,
) -> Crossroads:
    party, foes, forbidden = proper(party), proper(foes), patterns(forbid)
    with session.history(seat=seat) as history:
        if session.seat(seat) != GM:
            raise NotYourSeat("These odds rest on hidden numbers, so only the GM may ask for them.")
        start = moment(session, at, is_search(party) or is_search(foes), encounter)
        game = history.at(start.at)
        taken, outcome = _sequel(history, start.at, start.encounter)
    choices = _choices(game, start.encounter)
    choices = Ban(forbidden, set()).allowed(game, choices)
    side = side_of(game, choices[0]) if choices else PARTY
    choices = [it for it in choices if side_of(game, it) == side]
    plain = Variant(start, party, foes, round_cap(rounds), forbidden=forbidden)
    variants = [
        plain,
        *(structs.replace(plain, opening=it, settings=(write(it),)) for it in choices),
    ]
    kinds = [kind_in(game, it) for it in choices]
    others = tuple(it for it in decidable_in(game) if it != start.encounter)
    return Crossroads(variants, side, kinds, start.at, start.encounter, others, taken, outcome)


def _choices(game: Game, encounter: str) -> list[Command]:
    """There are none while the game waits for a die, or for an answer in another encounter."""
    if decision := game.decision:
        asked_in = game.encounter_of(decision.who)
        if decision.topic == DICE or (asked_in and asked_in.name != encounter):
            return []
    return open_options(game, encounter)


def _sequel(history: History, at: int, encounter: str) -> tuple[Command | None, Outcome | None]:
    """What was really chosen next and how it ended, unless that moment has been undone."""
    branch, last_action = list(history.branch()), history.last_action_at(at)
    later = (
        [history.record(n) for n in reversed(branch[: branch.index(last_action)])]
        if last_action in branch
        else []
    )
    ends = (it for record in later for it in record.events if isinstance(it, EncounterEnded))
    taken = history.command(later[0]) if later else None
    return taken, next((it.outcome for it in ends if it.who == encounter), None)
