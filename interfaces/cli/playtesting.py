"""Playtests."""

from ...playtest import runner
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
    """Play a scenario many times and report how often the party wins.

    Args:
        scenario: A built-in scenario's name, or a TOML file.
        runs: How many games to play.
        seed: The same seed gives the same games.
        agent: Who plays both sides: greedy or first.
    """
    report = runner.playtest(scenario, runs, seed, agent)
    wins = f"The party wins {report.wins:,} of {runs:,} games ({report.win_rate:.1%})"
    common.show(report, lambda _: say(f"{wins}, in {report.actions / runs:.1f} actions a game."))
