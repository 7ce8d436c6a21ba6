"""What a playtest found, in the shape that `--json` prints."""

import platform
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version

from msgspec import Struct

from ...session.rulesets import ruleset
from ..agents.cast import label
from ..intervals import Interval, PairedInterval, paired_interval, pairing_gain, rate_interval
from ..studies.runner import PlayedRuns
from ..studies.runs import Run, Variant
from ..studies.tally import LegTally, RunTally
from .usage import Usage, usage_of, warnings_of


class RoundCounts(Struct, frozen=True):
    mean: float
    median: int
    most: int
    counts: dict[int, int]
    """How many runs lasted so many rounds."""


class CharacterReport(Struct, frozen=True):
    name: str
    knock_outs: int
    """Runs in which they went down, whether or not they then died."""
    deaths: int
    spent: dict[str, float]
    """The mean of what they began with less what they had left."""


class EncounterReport(Struct, frozen=True):
    """One encounter of an adventure."""

    name: str
    reached: int
    wins: int
    standing: dict[str, float]
    """Of the parties that won it, the share in which each character stands."""
    left: dict[str, dict[str, float]]
    """What they then have on average, before any rest."""


class OddRun(Struct, frozen=True):
    kind: str
    run: int
    seed: str
    rounds: int
    actions: int
    fault: str


class Replies(Struct, frozen=True):
    """How text agents answered."""

    choices: int
    legal: int
    illegal: int
    timeouts: int
    errors: int
    illegal_rate: float
    """The share of the replies that came which named no option."""
    unanswered: int
    """Choices for which no try gave an option."""
    tokens_in: int
    tokens_out: int
    """As endpoints counted them."""


class Report(Struct, frozen=True):
    scenario: str
    settings: tuple[str, ...]
    party: str
    foes: str
    runs: int
    wins: int
    win_rate: float
    interval: Interval
    endings: dict[str, int]
    wipes: int
    stalemates: int
    faults: int
    """Runs in which an agent failed or the rules broke. Like stalemates, they are no wins."""
    rounds: RoundCounts
    characters: tuple[CharacterReport, ...]
    odd_runs: tuple[OddRun, ...]
    replies: Replies | None
    actions: int
    seconds: float
    seed: str
    interrupted: bool
    """Whether it stopped before all its runs were played."""
    versions: dict[str, str]
    usage: Usage
    warnings: tuple[str, ...]
    encounters: tuple[EncounterReport, ...]
    """An adventure's, as far as any run got."""
    forbidden: tuple[str, ...]
    failure: str = ""
    """What stopped it, if not Ctrl-C."""


class WinRateChange(Struct, frozen=True):
    """A variant's win rate less the first variant's, on the same dice."""

    difference: float
    interval: Interval
    pairing_gain: float | None
    """How many times the runs unpaired dice would need for this interval."""

    @property
    def clear(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]


class Comparison(Struct, frozen=True):
    labels: tuple[str, ...]
    variants: tuple[Report, ...]
    differences: tuple[WinRateChange, ...]
    """One for each variant after the first."""
    runs: int
    """This and the next three are over all variants together."""
    wins: int
    win_rate: float
    actions: int
    seconds: float
    seed: str
    interrupted: bool
    until_clear: bool = False
    """Whether it stopped when the differences were clear. Their intervals allow for that."""


@cache
def versions(rules: str) -> dict[str, str]:
    return {
        "radlog": version("radlog"),
        "rules": f"{rules} {ruleset(rules).version}",
        "python": platform.python_version(),
    }


def report(variant: Variant, tally: RunTally, played: PlayedRuns) -> Report:
    counts, endings = tally.counts, tally.endings
    runs, wins = counts["runs"], counts["wins"]
    characters = (
        CharacterReport(
            name,
            tally.knocked_out[name],
            tally.dead[name],
            {resource: amount / runs for resource, amount in spent.items()},
        )
        for name, spent in tally.spent.items()
    )
    usage = usage_of(variant, tally.usage, runs)
    return Report(
        scenario=variant.start.name,
        settings=variant.settings,
        party=label(variant.party),
        foes=label(variant.foes),
        runs=runs,
        wins=wins,
        win_rate=wins / max(runs, 1),
        interval=rate_interval(wins, runs),
        endings=dict(endings.most_common()),
        wipes=counts["wipes"],
        stalemates=endings["stalemate"],
        faults=tally.faults,
        rounds=_rounds(dict(sorted(tally.rounds.items())), runs),
        characters=tuple(characters),
        odd_runs=tuple(
            OddRun(kind, run.run, run.seed, run.rounds, run.actions, run.fault)
            for kind, run in odd_runs(tally)
        ),
        replies=replies_in(tally.counts),
        actions=counts["actions"],
        seconds=played.seconds,
        seed=played.seed,
        interrupted=played.interrupted,
        versions=versions(variant.start.rules),
        usage=usage,
        warnings=tuple(warnings_of(variant, tally, usage)),
        encounters=tuple(_encounter(*it) for it in tally.legs.items()),
        forbidden=variant.forbidden,
        failure=played.failure,
    )


def _encounter(name: str, leg: LegTally) -> EncounterReport:
    standing = {who: leg.standing[who] / leg.wins for who in leg.left}
    left = {who: {it: n / leg.wins for it, n in sums.items()} for who, sums in leg.left.items()}
    return EncounterReport(name, leg.reached, leg.wins, standing, left)


def odd_runs(tally: RunTally) -> list[tuple[str, Run]]:
    odd = [(kind, run) for kind, runs in sorted(tally.odd.items()) for run in runs]
    return [*odd, ("longest", tally.longest)] if tally.longest else odd


def difference(
    baseline: RunTally, tally: RunTally, interval: PairedInterval = paired_interval
) -> WinRateChange:
    runs, gained, lost = (tally.counts[it] for it in ("runs", "gained", "lost"))
    return WinRateChange(
        (gained - lost) / max(runs, 1),
        interval(gained, lost, runs),
        pairing_gain(baseline.counts["wins"], gained, lost, runs),
    )


def comparison(
    variants: list[Variant], played: PlayedRuns, interval: PairedInterval = paired_interval
) -> Comparison:
    reports = [report(*pair, played) for pair in zip(variants, played.tallies, strict=True)]
    runs, wins = sum(it.runs for it in reports), sum(it.wins for it in reports)
    return Comparison(
        labels=_labels(reports),
        variants=tuple(reports),
        differences=tuple(difference(played.tallies[0], it, interval) for it in played.tallies[1:]),
        runs=runs,
        wins=wins,
        win_rate=wins / max(runs, 1),
        actions=sum(it.actions for it in reports),
        seconds=played.seconds,
        seed=played.seed,
        interrupted=played.interrupted,
    )


def changes(report: Report) -> list[str]:
    """How what was played differs from the scenario as written."""
    return [*report.settings, *(f"without {it}" for it in report.forbidden)]


def _labels(reports: list[Report]) -> tuple[str, ...]:
    """Each variant by what sets it apart."""
    traits = [[it.scenario, f"party {it.party}", f"foes {it.foes}", *changes(it)] for it in reports]
    shared = set(traits[0]).intersection(*traits)
    return tuple(
        ", ".join(it for it in own if it not in shared) or "the scenario as written"
        for own in traits
    )


def _rounds(counts: dict[int, int], runs: int) -> RoundCounts:
    median = below = 0
    for rounds, times in counts.items():
        if 2 * below < runs:
            median = rounds
        below += times
    mean = sum(rounds * times for rounds, times in counts.items()) / max(runs, 1)
    return RoundCounts(mean, median, max(counts, default=0), counts)


def replies_in(counts: Mapping[str, int]) -> Replies | None:
    kinds = ("choices", "legal", "illegal", "timeout", "error", "tokens in", "tokens out")
    choices, legal, illegal, timeouts, errors, *tokens = (counts.get(it, 0) for it in kinds)
    rate = illegal / max(legal + illegal, 1)
    found = Replies(choices, legal, illegal, timeouts, errors, rate, choices - legal, *tokens)
    return found if choices else None
