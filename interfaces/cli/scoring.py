"""Scoring an agent on the suite."""

from ...domain.text.names import counted
from ...playtest.reports import wording
from ...playtest.scoring import scores
from ...playtest.scoring.scores import Score, Standing
from ...playtest.studies.runner import USUAL
from .findings import draw_grid, with_progress_bar
from .model_options import NO_MODEL, ModelOptions
from .output import say
from .shared_options import DEFAULTS, Common


def score(
    agent: str,
    /,
    *scenarios: str,
    runs: int = scores.RUNS,
    folder: str = scores.FOLDER,
    workers: int = 1,
    model: ModelOptions = NO_MODEL,
    common: Common = DEFAULTS,
) -> None:
    """Score an agent on a fixed suite from every system, where random is 0 and expert is 100.

    Args:
        agent: llm, greedy, search, module:Class, or any other.
        scenarios: Your own, or the ids of systems, in place of the suite.
        runs: Games of each scenario.
        folder: Where games and replies are kept, so that the same command goes on after a stop.
        workers: How many games, and so calls, run at once.
    """
    named = model.named(agent)
    try:
        with with_progress_bar(USUAL) as watch:
            found = scores.score(
                named, *scenarios, runs=runs, folder=folder, workers=workers, watch=watch
            )
    except KeyboardInterrupt:
        raise KeyboardInterrupt("Stopped. The same command goes on from here.") from None
    common.show(found, _draw)


def _draw(found: Score) -> None:
    overall = found.overall
    say(
        f"{found.agent} on {found.suite} ({found.digest}), {counted(overall.games, 'game')}", "bold"
    )
    heads = "Scenario", "Wins", "95% interval", "random", "expert", "Score (95% interval)"
    draw_grid(wording.TextTable(heads, [*map(_row, found.scenarios), _row(overall)]))
    if overall.score_interval is None:
        say("On these dice expert has no clear lead over random. Raise --runs.", "yellow")
    if found.replies:
        say(wording.replies(found.replies))
    earlier = f" {counted(found.resumed, 'game')} came from there." if found.resumed else ""
    say(f"Kept in {found.folder}.{earlier}", "dim")


def _row(it: Standing) -> tuple[str, ...]:
    wins, low, high = (f"{n / it.games:.0%}" for n in (it.wins, it.random_wins, it.expert_wins))
    reach = " to ".join(str(round(end)) for end in it.score_interval or ()) or "unbounded"
    place = "none" if it.score is None else f"{round(it.score)} ({reach})"
    return it.title, wins, wording.span(it.interval), low, high, place
