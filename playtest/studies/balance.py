"""Balance studies: playtest one thing, compare several, or tune a number."""

from collections.abc import Sequence
from itertools import product
from math import prod

from msgspec import Struct, structs

from ...domain.refusal import BadFile, NotUnderstood, PastLimit, Refused
from ...session.scenario_files.loading import ScenarioFile, read_scenario
from ..agents.cast import AgentName, proper
from ..reports.findings import Comparison, Report, comparison, report
from ..simulation.match import MOST_ROUNDS, Match, round_cap
from ..simulation.starts import Opening, Source, opening
from .runner import Plan, run_all
from .runs import Variant
from .settings import changed, read_setting

MOST_VARIANTS = 200
_USUAL = Plan()


class Tuning(Struct, frozen=True):
    path: str
    target: float
    value: str
    """Of the values tried, the one whose win rate is nearest the target."""
    win_rate: float
    on_target: bool
    """Whether its interval holds the target."""
    tried: dict[str, Report]
    seed: str
    interrupted: bool
    failure: str = ""
    """What stopped it, if not Ctrl-C."""


def variant(
    scenario: Source,
    *settings: str,
    party: AgentName = "greedy",
    foes: AgentName = "greedy",
    rounds: int = MOST_ROUNDS,
) -> Variant:
    """A scenario with its agents, and any settings such as "thug.hd=3"."""
    start = opening(read_scenario(scenario))
    return varied(Variant(start, proper(party), proper(foes), round_cap(rounds)), *settings)


def varied(base: Variant, *settings: str) -> Variant:
    if not isinstance(base.start, Opening):
        raise NotUnderstood("Only a scenario has settings.")
    file = base.start.file()
    for text in settings:
        path, values = read_setting(text)
        if len(values) > 1:
            raise NotUnderstood(f"{text} has several values, and one is wanted here.")
        file = changed(file, path, values[0])
    _try_setting_up(file)
    return structs.replace(base, start=opening(file), settings=(*base.settings, *settings))


def sweep(
    scenario: Source,
    *settings: str,
    party: AgentName = "greedy",
    foes: AgentName = "greedy",
    rounds: int = MOST_ROUNDS,
) -> list[Variant]:
    """A variant for each combination of the values of settings such as "thug.hd=1..4"."""
    file, read = read_scenario(scenario), [read_setting(text) for text in settings]
    if prod(len(values) for _, values in read) > MOST_VARIANTS:
        raise PastLimit(f"A sweep has at most {MOST_VARIANTS} combinations of values.")
    choices = product(*([f"{path}={value}" for value in values] for path, values in read))
    return [variant(file, *each, party=party, foes=foes, rounds=rounds) for each in choices]


def playtest(subject: Source | Variant, plan: Plan = _USUAL) -> Report:
    """How often the party wins, and at what cost."""
    return compare([subject], plan).variants[0]


def compare(subjects: Sequence[Source | Variant], plan: Plan = _USUAL) -> Comparison:
    """Play each on the same dice, and set each against the first."""
    if not 1 <= len(subjects) <= MOST_VARIANTS:
        raise PastLimit(f"A comparison has from 1 to {MOST_VARIANTS} variants.")
    variants = list(map(_as_variant, subjects))
    return comparison(variants, run_all(variants, plan))


def tune(subject: Source | Variant, setting: str, target: float, plan: Plan = _USUAL) -> Tuning:
    """Bisect a setting's values, supposing that the win rate only rises or only falls with them."""
    if not 0 <= target <= 1:
        raise NotUnderstood("A target win rate lies between 0% and 100%.")
    base, plan, (path, values) = _as_variant(subject), plan.seeded(), read_setting(setting)
    tried: dict[int, Report] = {}

    def at(place: int) -> Variant:
        return varied(base, f"{path}={values[place]}")

    low, high = 0, len(values) - 1
    ends = [at(low), at(high)]
    played = run_all(ends, plan)
    for place, end, tally in zip((low, high), ends, played.tallies, strict=True):
        tried[place] = report(end, tally, played)
    starts_below = tried[low].win_rate < target
    while high - low > 1 and starts_below != (tried[high].win_rate < target):
        if played.interrupted:
            break
        middle = (low + high) // 2
        between = at(middle)
        played = run_all([between], plan, resuming=True)
        if not played.interrupted:
            found = tried[middle] = report(between, played.tallies[0], played)
            low, high = (
                (middle, high) if (found.win_rate < target) == starts_below else (low, middle)
            )
    best = min(sorted(tried), key=lambda place: abs(tried[place].win_rate - target))
    return Tuning(
        path=path,
        target=target,
        value=values[best],
        win_rate=tried[best].win_rate,
        on_target=tried[best].interval[0] <= target <= tried[best].interval[1],
        tried={values[place]: tried[place] for place in sorted(tried)},
        seed=str(plan.seed),
        interrupted=played.interrupted,
        failure=played.failure,
    )


def _as_variant(subject: Source | Variant) -> Variant:
    return subject if isinstance(subject, Variant) else variant(subject)


def _try_setting_up(file: ScenarioFile) -> None:
    """A scenario that cannot be played is refused here, and not by every worker."""
    try:
        Match(opening(file), "").begin(file.rules.greedy)
    except Refused as refusal:
        raise BadFile(f"{file.name}: {refusal}") from None
