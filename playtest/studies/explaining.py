"""Explaining a scenario: how it goes for players of three kinds, and what each thing is worth."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct, structs

from ...domain.aggregates import PARTY
from ...domain.commands import Command, actor_of
from ..agents.cast import GAMES, Agent, games_of, is_built_in
from ..agents.expert.training import ready, train
from ..agents.llm import TextAgent
from ..importing import load
from ..intervals import Interval, paired_interval
from ..reports.findings import Report, WinRateChange, difference, report
from ..simulation.choices import PASS
from ..simulation.starts import Source
from ..simulation.views import View
from .balance import as_variant
from .runner import Plan, Stages
from .runs import Run, Variant, play
from .tally import RunTally
from .usage import kind_in

RUNS = 400
PLAYERS = ("careless", "sensible", "expert")
_USUAL = Plan(RUNS)
_WATCHED_GAMES = 60
_MOST_DEPARTURES = 6
_HARDLY_EVER = 0.005
"""The share of its chances below which an action counts as never taken."""


class Worth(Struct, frozen=True):
    name: str
    is_gear: bool
    pattern: str
    """For `--forbid`."""
    worth: float
    """The win rate with it less the win rate without it, on the same dice."""
    interval: Interval
    """Wide enough that the intervals of all the things hold at once."""
    runs: int


class Departure(Struct, frozen=True):
    """A choice that the expert makes where sensible play makes another."""

    who: str
    expert: str
    sensible: str
    """The same as `expert`, if they differ only in whom or where it is aimed at."""
    per_game: float


class Explanation(Struct, frozen=True):
    scenario: str
    players: dict[str, Report]
    expert_gain: WinRateChange
    """Over sensible play."""
    judge: str
    """Whichever of the sensible and the expert player won more. The worths are for that one."""
    worths: tuple[Worth, ...]
    """The most valuable first."""
    harmful: tuple[str, ...]
    """What the party clearly does better without."""
    unused: tuple[str, ...]
    """The actions that the judge is offered and all but never takes, and gear that never tells."""
    departures: tuple[Departure, ...]
    showcase: int | None
    """A run that the expert wins and sensible play loses."""
    warnings: tuple[str, ...]
    seconds: float
    seed: str
    interrupted: bool


def explain(subject: Source | Variant, plan: Plan = _USUAL) -> Explanation:
    """The expert is the variant's agent for the party, unless that is `greedy`."""
    with Stages(plan) as stages:
        return explain_in(stages, with_expert(as_variant(subject), stages))


def with_expert(variant: Variant, stages: Stages) -> Variant:
    games = GAMES if variant.party == "greedy" else games_of(variant.party)
    if games:
        stages.announce("Training an expert", games)
        expert = train(variant, PARTY, games, progress=stages.plan.progress)
        variant = structs.replace(variant, party=expert)
    return ready(variant)


def explain_in(stages: Stages, expert: Variant) -> Explanation:
    variants = [structs.replace(expert, party=it) for it in ("greedy", "first", expert.party)]
    lost, turned = set[int](), list[Run]()

    def note(variant: Variant, run: Run) -> None:
        if variant is variants[0] and not run.win:
            lost.add(run.run)
        elif variant is variants[2] and run.win and run.run in lost and not turned:
            turned.append(run)
        if stages.plan.each:
            stages.plan.each(variant, run)

    stages.announce("Three kinds of player", stages.plan.runs)
    played = stages.play(variants, stages.plan.runs, each=note, survey_every=4)
    sensible, careless, best = (
        report(*it, played) for it in zip(variants, played.tallies, strict=True)
    )
    place = 2 if best.wins > sensible.wins else 0
    judge = best if place else sensible
    things, unused = _things(judge, played.tallies[place])
    trial = _Trial(stages, variants[place], played.interrupted)
    worths = sorted(trial.worths(things), key=lambda it: -it.worth)
    return Explanation(
        scenario=expert.start.name,
        players=dict(zip(PLAYERS, (careless, sensible, best), strict=True)),
        expert_gain=difference(played.tallies[0], played.tallies[2]),
        judge="expert" if place else "sensible",
        worths=tuple(worths),
        harmful=tuple(it.name for it in worths if it.interval[1] < 0),
        unused=(*unused, *trial.idle),
        departures=() if trial.interrupted else _departures(expert, played.seed),
        showcase=turned[0].run if turned else None,
        warnings=sensible.warnings,
        seconds=stages.seconds(),
        seed=played.seed,
        interrupted=trial.interrupted,
    )


def _things(judge: Report, tally: RunTally) -> tuple[dict[str, bool], list[str]]:
    """What is worth a trial, each with whether it is gear; and the actions that are left aside."""
    gear = sorted({item for _, item in tally.usage.carried})
    offered, chosen = Counter[str](), Counter[str]()
    for it in judge.usage.actions:
        if it.side == PARTY and it.action != PASS:
            offered[it.action] += it.offered
            chosen[it.action] += it.chosen
    unused = [it for it in sorted(offered) if chosen[it] <= _HARDLY_EVER * offered[it]]
    # To forbid an item is to forbid its use, so that needs no trial of its own.
    used = [it for it in sorted(offered) if it not in unused]
    actions = [it for it in used if it.partition(" ")[2] not in gear]
    return dict.fromkeys(actions, False) | dict.fromkeys(gear, True), unused


class _Trial:
    """Plays without each thing in turn. What changes no game of the first few is played no more."""

    def __init__(self, stages: Stages, base: Variant, interrupted: bool) -> None:
        self._stages, self._base = stages, base
        self.interrupted = interrupted
        self.idle: list[str] = []

    def worths(self, things: dict[str, bool]) -> list[Worth]:
        if self.interrupted or not things:
            return []
        runs = self._stages.plan.runs
        few = min(runs, max(runs // 4, 50))
        self._stages.announce(f"Playing without each of {len(things)} things", runs)
        base, tallies = self._play([*things], few, 0)
        same = [name for name, it in tallies.items() if _same_games(it, base)]
        # An action that is used, and whose ban changes nothing, had no alternative.
        self.idle = [name for name in same if things[name]]
        tallies = {name: it for name, it in tallies.items() if name not in same}
        if tallies and runs > few and not self.interrupted:
            for name, more in self._play([*tallies], runs - few, few)[1].items():
                tallies[name].merge(more)
        return [_worth(name, things[name], it, len(things)) for name, it in tallies.items()]

    def _play(
        self, names: list[str], runs: int, first: int
    ) -> tuple[RunTally, dict[str, RunTally]]:
        base = self._base
        without = [structs.replace(base, forbidden=(*base.forbidden, _pattern(it))) for it in names]
        played = self._stages.play([base, *without], runs, first)
        self.interrupted = played.interrupted
        return played.tallies[0], dict(zip(names, played.tallies[1:], strict=True))


def _pattern(name: str) -> str:
    return f"{PARTY} {name}"


def _same_games(tally: RunTally, other: RunTally) -> bool:
    """What is taken away is also missing from what they spend, so that is not compared."""
    ours, theirs = (
        (it.counts["wins"], it.usage.chosen, it.usage.answered, it.usage.harm)
        for it in (tally, other)
    )
    return ours == theirs and tally.counts["runs"] > 0


def _worth(name: str, is_gear: bool, without: RunTally, among: int) -> Worth:
    runs, gained, lost = (without.counts[it] for it in ("runs", "gained", "lost"))
    interval = paired_interval(lost, gained, runs, among)
    return Worth(name, is_gear, _pattern(name), (lost - gained) / max(runs, 1), interval, runs)


class _Watched:
    """Plays as the expert does, and notes where `greedy` would have done otherwise."""

    def __init__(self, expert: Callable[[], Agent], noted: Counter[tuple[str, str, str]]) -> None:
        self._agent, self._noted = expert(), noted

    def choose(self, view: View, options: Sequence[Command]) -> Command:
        chosen = self._agent.choose(view, options)
        usual = view.rules.greedy(view.game, options)
        if chosen != usual and actor_of(chosen) == actor_of(usual):
            topic = view.game.decision and view.game.decision.topic
            ours, theirs = (kind_in(view.game, it) or f"no {topic}" for it in (chosen, usual))
            self._noted[actor_of(chosen), ours, theirs] += 1
        return chosen


def _departures(variant: Variant, seed: str) -> tuple[Departure, ...]:
    noted = Counter[tuple[str, str, str]]()
    agent = variant.party
    if isinstance(agent, str) and not is_built_in(agent):
        agent = load(agent)
    if not isinstance(agent, str | TextAgent):  # `search` and models are too slow to watch.
        watched = structs.replace(variant, party=partial(_Watched, agent, noted))
        for n in range(_WATCHED_GAMES):
            play(watched, seed, n)
    common = noted.most_common(_MOST_DEPARTURES)
    return tuple(Departure(*choice, times / _WATCHED_GAMES) for choice, times in common)
