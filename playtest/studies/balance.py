"""Balance studies: playtest one thing, or compare several."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import prod

from msgspec import structs

from ...domain.refusal import BadFile, NotUnderstood, PastLimit, Refused
from ...session.scenario_files.loading import ScenarioFile, read_scenario
from ..agents.cast import AgentName, proper
from ..intervals import Interval, anytime_interval
from ..reports.findings import Comparison, Report, comparison, difference
from ..simulation.choices import pattern_words
from ..simulation.match import MOST_ROUNDS, Match, round_cap
from ..simulation.starts import Opening, Source, opening
from .runner import USUAL, Plan, Stages, run_all
from .runs import Variant
from .settings import changed, read_setting

MOST_VARIANTS = 200
TRIFLING = 0.02
"""A difference of win rates that is surely smaller than this is not worth more runs."""


def variant(
    scenario: Source,
    *settings: str,
    party: AgentName = "greedy",
    foes: AgentName = "greedy",
    rounds: int = MOST_ROUNDS,
    forbid: str | Sequence[str] = (),
) -> Variant:
    """A scenario with its agents, any settings such as "thug.hd=3", and what is forbidden."""
    start = opening(read_scenario(scenario))
    base = Variant(
        start, proper(party), proper(foes), round_cap(rounds), forbidden=patterns(forbid)
    )
    return varied(base, *settings)


def patterns(forbid: str | Sequence[str]) -> tuple[str, ...]:
    return tuple(filter(pattern_words, [forbid] if isinstance(forbid, str) else forbid))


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
    forbid: str | Sequence[str] = (),
) -> list[Variant]:
    """A variant for each combination of the values of settings such as "thug.hd=1..4"."""
    file, read = read_scenario(scenario), [read_setting(text) for text in settings]
    if prod(len(values) for _, values in read) > MOST_VARIANTS:
        raise PastLimit(f"A sweep has at most {MOST_VARIANTS} combinations of values.")
    choices = product(*([f"{path}={value}" for value in values] for path, values in read))
    made = partial(variant, party=party, foes=foes, rounds=rounds, forbid=forbid)
    return [made(file, *each) for each in choices]


def playtest(subject: Source | Variant, plan: Plan = USUAL) -> Report:
    """How often the party wins, and at what cost."""
    return compare([subject], plan).variants[0]


def compare(
    subjects: Sequence[Source | Variant], plan: Plan = USUAL, until_clear: bool = False
) -> Comparison:
    """Play each on the same dice, and set each against the first.

    With `until_clear`, stop before `plan.runs` once each clearly differs or hardly does.
    """
    if not 1 <= len(subjects) <= MOST_VARIANTS:
        raise PastLimit(f"A comparison has from 1 to {MOST_VARIANTS} variants.")
    variants = list(map(as_variant, subjects))
    if not until_clear:
        return comparison(variants, run_all(variants, plan))
    if len(variants) < 2:
        raise NotUnderstood("It takes two variants for a difference to become clear.")
    interval, so_far = partial(anytime_interval, among=len(variants) - 1), None
    with Stages(plan) as stages:
        for runs in looks(plan.runs):
            done = so_far.tallies[0].counts["runs"] if so_far else 0
            late = None if plan.seconds is None else plan.seconds - stages.seconds()
            played = stages.play(variants, runs, plan.first + done, seconds=late)
            so_far = so_far.then(played) if so_far else played
            changes = (difference(so_far.tallies[0], it, interval) for it in so_far.tallies[1:])
            cut_short = so_far.tallies[0].counts["runs"] < done + runs
            if cut_short or so_far.interrupted or all(is_settled(it.interval) for it in changes):
                break
    assert so_far
    return structs.replace(comparison(variants, so_far, interval), until_clear=True)


def looks(most: int) -> Iterator[int]:
    """The runs between one look and the next, which are the same with any number of workers."""
    done = 0
    while done < most:
        runs = min(max(done // 8, 20), most - done)
        yield runs
        done += runs


def is_settled(interval: Interval) -> bool:
    low, high = interval
    return low > 0 or high < 0 or max(-low, high) < TRIFLING


def as_variant(subject: Source | Variant) -> Variant:
    return subject if isinstance(subject, Variant) else variant(subject)


def _try_setting_up(file: ScenarioFile) -> None:
    """A scenario that cannot be played is refused here, and not by every worker."""
    try:
        Match(opening(file), "").begin(file.rules.greedy)
    except Refused as refusal:
        raise BadFile(f"{file.name}: {refusal}") from None
