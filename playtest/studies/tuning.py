"""Tuning one value of a scenario for a win rate."""

from msgspec import Struct

from ...domain.refusal import NotUnderstood
from ..intervals import Interval
from ..reports.findings import Report, report
from ..simulation.starts import Source
from .balance import as_variant, varied
from .crossing import Crossing, runs_needed
from .runner import APART, USUAL, Plan, PlayedRuns, Stages
from .runs import Variant
from .settings import read_setting


class Tuning(Struct, frozen=True):
    path: str
    target: float
    value: str
    """The one whose win rate is nearest the target."""
    win_rate: float
    """At that value, by a curve through the runs of all the values near it."""
    win_rate_interval: Interval
    on_target: bool
    """Whether that interval holds the target."""
    interval: tuple[str | None, str | None]
    """With 95% confidence, the win rate passes the target between these two values.

    None stands for an end of the range, beyond which it may lie.
    """
    tried: dict[str, Report]
    runs: int
    seed: str
    interrupted: bool
    failure: str = ""
    """What stopped it, if not Ctrl-C."""


def tune(subject: Source | Variant, setting: str, target: float, plan: Plan = USUAL) -> Tuning:
    """Search a setting's values, supposing that the win rate only rises or only falls with them.

    The answer's win rate is about as precise as after `plan.runs` games at that value alone.
    """
    if not 0 <= target <= 1:
        raise NotUnderstood("A target win rate lies between 0% and 100%.")
    base, (path, values) = as_variant(subject), read_setting(setting)
    # A value that the scenario refuses is most often at an end, and is refused before any run.
    variants = {it: varied(base, f"{path}={values[it]}") for it in (0, len(values) - 1)}
    search, results = Crossing(len(values), target, plan.runs), dict[int, PlayedRuns]()
    with Stages(plan) as stages:
        stages.announce("Tuning", runs_needed(len(values), plan.runs))
        for place, runs in search.lots():
            if place not in variants:
                variants[place] = varied(base, f"{path}={values[place]}")
            # The fit takes the runs for independent, so no two values share dice.
            first = place * APART + search.runs_at(place)
            played = stages.play([variants[place]], runs, first)
            counts = played.tallies[0].counts
            search.add(place, counts["wins"], counts["runs"])
            results[place] = results[place].then(played) if place in results else played
            if played.interrupted:
                break
    found, last = search.answer(), max(results.values(), key=lambda it: it.interrupted)
    low, high = (None if it is None else values[it] for it in found.between)
    return Tuning(
        path=path,
        target=target,
        value=values[found.place],
        win_rate=found.rate,
        win_rate_interval=found.rate_interval,
        on_target=found.rate_interval[0] <= target <= found.rate_interval[1],
        interval=(low, high),
        tried={
            values[place]: report(variants[place], it.tallies[0], it)
            for place, it in sorted(results.items())
        },
        runs=sum(map(search.runs_at, results)),
        seed=last.seed,
        interrupted=last.interrupted,
        failure=last.failure,
    )
