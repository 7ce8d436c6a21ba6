"""Playtests."""

from ...playtest.agents import proper
from ...playtest.runner import Plan, run_all
from ...playtest.runs import Variant
from ...playtest.starts import opening
from .common import DEFAULTS, Common
from .output import say


def playtest(
    scenario: str,
    /,
    *,
    runs: int = 1000,
    seed: str | None = None,
    agent: str = "greedy",
    common: Common = DEFAULTS,
) -> None:
    """Play a scenario many times and report how often the party wins."""
    played = run_all([Variant(opening(scenario), proper(agent), proper(agent))], Plan(runs, seed))
    counts = played.tallies[0].counts
    report = {**counts, "win_rate": counts["wins"] / runs, "seconds": played.seconds}
    common.show(report, lambda _: say(f"The party wins {counts['wins']:,} of {runs:,} games."))
