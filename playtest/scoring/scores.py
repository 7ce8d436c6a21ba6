"""Playing a suite, and what comes of it."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct, structs

from ...domain.refusal import BadFile, NotUnderstood, Refused
from ...session.scenario_files.loading import ScenarioFile
from ...session.store.files import Place, user_path
from ..agents.cast import AgentName, label, proper
from ..agents.expert.saved import Expert
from ..agents.expert.training import ready, train
from ..agents.llm import TextAgent, count_replies
from ..intervals import Interval, rate_interval
from ..reports.findings import Replies, replies_in
from ..studies.runner import USUAL, Plan
from ..studies.runs import Variant, play
from ..studies.workers import hire
from .on_disk import KeptAgent, folder_for, keep, kept
from .scale import Wins, place_on_scale
from .suite import SEED, TRAINING, Task, standard_suite, suite_of

RUNS = 20
FOLDER = "radlog-scores"
_MOST_RUNS = 100_000


class Standing(Struct, frozen=True):
    """In one scenario, or in all."""

    title: str
    rules: str
    games: int
    wins: int
    interval: Interval
    """Of the win rate."""
    random_wins: int
    expert_wins: int
    score: float | None
    """0 for `random` and 100 for `expert`. There is none unless `expert` won more often."""
    score_interval: Interval | None


class Score(Struct, frozen=True):
    agent: str
    suite: str
    digest: str
    """Scores can be compared if this is the same."""
    overall: Standing
    scenarios: list[Standing]
    replies: Replies | None
    resumed: int
    """How many of its games an earlier call had finished."""
    folder: str


class _Game(Struct):
    run: int
    win: bool
    replies: dict[str, int]


def score(
    agent: AgentName,
    *scenarios: Place | ScenarioFile,
    runs: int = RUNS,
    folder: Place = FOLDER,
    workers: int = 1,
    watch: Plan = USUAL,
) -> Score:
    """The agent plays the party in `runs` games of each scenario, by default those of the suite.

    Whatever stops it, the same call goes on from there. `watch` has `stage` and `progress` to tell.
    """
    if not 1 <= runs <= _MOST_RUNS:
        raise NotUnderstood(f"Each scenario is played from 1 to {_MOST_RUNS:,} times.")
    agent, suite = proper(agent), suite_of(scenarios) if scenarios else standard_suite()
    own_folder = folder_for(agent, user_path(folder))
    if agent == "expert":
        played, resumed = None, 0
    else:
        played, resumed = _play_all(agent, suite.tasks, runs, own_folder, workers, watch)
    experts = [_expert(it, folder_for("expert", own_folder.parent), watch) for it in suite.tasks]
    standings, everything, replies = list[Standing](), list[Wins](), Counter[str]()
    for task, expert in zip(suite.tasks, experts, strict=True):
        low, high = (
            [_play(task.variant, it, n).win for n in range(runs)] for it in ("random", expert)
        )
        own = [played[task.digest][n] for n in range(runs)] if played else []
        games = [*map(Wins, [it.win for it in own] or high, low, high)]
        standings.append(_standing(task.title, task.variant.start.rules, games))
        everything += games
        for game in own:
            replies.update(game.replies)
    overall = _standing("All", "", everything)
    return Score(
        label(agent),
        suite.name,
        suite.digest,
        overall,
        standings,
        replies_in(replies),
        resumed,
        str(own_folder),
    )


def _expert(task: Task, own_folder: Path, watch: Plan) -> Expert:
    path = own_folder / f"{task.digest}.json"
    with suppress(BadFile):
        return Expert.load(path)
    path.unlink(missing_ok=True)
    if watch.stage:
        watch.stage(f"Training expert on {task.title}", TRAINING)
    expert = train(task.variant, games=TRAINING, progress=watch.progress)
    with suppress(BadFile):  # Another scoring may have saved the same one meanwhile.
        expert.save(path)
    return expert


def _play_all(
    agent: AgentName, tasks: Sequence[Task], runs: int, own_folder: Path, workers: int, watch: Plan
) -> tuple[dict[str, dict[int, _Game]], int]:
    """Each task's games by their numbers, and how many were played before."""
    files = {it.digest: own_folder / f"{it.digest}.jsonl" for it in tasks}
    games = {digest: {it.run: it for it in kept(file, _Game)} for digest, file in files.items()}
    left = deque((it, n) for n in range(runs) for it in tasks if n not in games[it.digest])
    resumed = runs * len(tasks) - len(left)
    if watch.stage:
        watch.stage("Playing", len(left))
    out = deque[tuple[str, Callable[[], _Game]]]()
    with hire(workers, None) as hired:
        while left or out:
            while left and len(out) < hired.ahead():
                task, n = left.popleft()
                if isinstance(agent, TextAgent):
                    party = KeptAgent(agent, own_folder / f"{task.digest}-calls-{n}.jsonl")
                else:
                    party = ready(structs.replace(task.variant, party=agent)).party
                out.append((task.digest, hired.submit(partial(_play, task.variant, party, n))))
            digest, result = out.popleft()
            keep(files[digest], game := result())
            games[digest][game.run] = game
            if watch.progress:
                watch.progress(1)
    return games, resumed


def _play(variant: Variant, party: AgentName, n: int) -> _Game:
    """A game that fails is no loss, so it stops the scoring."""
    run = play(structs.replace(variant, party=party), SEED, n)
    if run.fault:
        raise Refused(f"{run.fault.rstrip('.')}. What was played is kept: try again to go on.")
    return _Game(n, run.win, dict(count_replies(run.exchanges)))


def _standing(title: str, rules: str, games: list[Wins]) -> Standing:
    wins, low, high = map(sum, zip(*games, strict=True))
    interval = rate_interval(wins, len(games))
    return Standing(title, rules, len(games), wins, interval, low, high, *place_on_scale(games))
