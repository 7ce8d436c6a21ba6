"""`radlog train`."""

from ...domain.aggregates import PARTY
from ...domain.refusal import NotUnderstood
from ...playtest import Plan, variant
from ...playtest.agents.cast import GAMES
from ...playtest.agents.expert import training
from ...playtest.agents.expert.saved import Exam
from ...session.store.files import new_file, user_path
from .output import say
from .quoting import shell_line
from .shared_options import DEFAULTS, Common
from .study_options import with_progress_bar


def train(
    scenario: str,
    out: str,
    /,
    *,
    side: str = PARTY,
    games: int = GAMES,
    seed: str = "0",
    set: tuple[str, ...] = (),
    common: Common = DEFAULTS,
) -> None:
    """Train an expert and save it, to be named as expert:FILE wherever an agent is.

    Args:
        scenario: A built-in scenario's name or a TOML file.
        out: The new file, such as gate.json.
        side: Whom it plays: party or foes.
        games: How many games it trains for.
        seed: The same seed gives the same expert.
        set: Change the scenario: thug.hd=3.
    """
    if out.isdecimal():
        raise NotUnderstood(f"expert:{out} would mean {out} games. Call the file {out}.json.")
    subject = variant(scenario, *set)
    with new_file(user_path(out)) as file, with_progress_bar(Plan(games)) as plan:
        expert = training.train(subject, side, games, seed, plan.progress)
        file.write(expert.as_json())
    words = ["radlog", "playtest", scenario, f"--{expert.side}", f"expert:{out}"]
    common.show(expert.exam, lambda it: _draw(it, shell_line(words)))


def _draw(exam: Exam, how: str) -> None:
    won = f"the expert won {exam.wins:,} and greedy {exam.greedy_wins:,}"
    say(f"In {exam.games:,} games on dice that it had not practised on, {won}.")
    if not exam.passed:
        say("That is no clear lead, so it will play as greedy does.", "yellow")
    say(f"Try it: {how}", "cyan")
