"""Training an expert on a variant: practice, and then an exam against `greedy`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import sqrt

from msgspec import structs

from ....domain.aggregates import FOES, PARTY
from ....domain.events import Event
from ....domain.game import Game
from ....domain.refusal import NotUnderstood
from ....domain.table import Table
from ....domain.text.names import resolve
from ....session.rulesets import ruleset
from ...simulation.match import Match
from ...studies.runs import Variant, play
from ...studies.usage import UsageTally
from ..cast import GAMES, MOST_GAMES, AgentFailed, AgentName, games_of, loaded
from ..harm_seen import HarmSeen
from .saved import Exam, Expert

_LESSON = 48
"""Games between two changes of the policy."""
_EXAM_SHARE = 12
"""One game in so many is the policy's exam, and as many are greedy's."""
_PAPERS = 4
"""An exam has at most so many papers, as one is too few to show a lead of five points."""
_SURE, _SURE_EARLY = 1.5, 2.0
"""How many standard errors the policy must lead `greedy` by: after the last paper, and before."""
_QUICK = ("first", "random", "greedy")
_KEPT = 400
"""Enough for both sides of the largest sweep."""

Watch = Callable[[int], Callable[[int], None] | None]
"""Is told that a training of so many games begins, and gives what to tell of its progress."""

_trained: list[tuple[object, Expert]] = []


class _LastGame(UsageTally):
    """Counts nothing, and keeps the table of the latest run."""

    table: Table[Game] | None = None

    def count(self, match: Match, events: Iterable[Event]) -> None:
        self.table = match.table


def train(
    variant: Variant,
    side: str = PARTY,
    games: int = GAMES,
    seed: str | int = 0,
    progress: Callable[[int], None] | None = None,
    seen: Sequence[Event] = (),
) -> Expert:
    """An expert for one side of the variant. `progress` is told how many more games are done.

    It practises against the variant's other agent if that is first, random or greedy, and
    otherwise against greedy. No playtest has the dice that it trains on. If the variant
    begins in the middle of a game, `seen` are the public events so far.
    """
    from .learning import Learner, Pupil
    from .network import Player, blank, packed
    from .rows import columns

    if not 1 <= games <= MOST_GAMES:
        raise NotUnderstood(f"An expert trains for 1 to {MOST_GAMES:,} games.")
    side, rules = resolve(side, (PARTY, FOES), "side"), ruleset(variant.start.rules)
    last = _LastGame()
    wins = partial(_wins, _for_practice(variant, side), side, last)
    tell: Callable[[int], None] = progress or (lambda _: None)
    learner, paper = Learner(rules, str(seed)), games // _EXAM_SHARE
    harm = partial(HarmSeen, HarmSeen().after(seen))
    practice = games - 2 * paper
    for first in range(0, practice, _LESSON):
        policy, lesson = learner.policy(), list[Pupil]()
        for n in range(first, min(first + _LESSON, practice)):
            lesson.append(pupil := Pupil(policy, learner.random, harm()))
            won = wins(lambda it=pupil: it, f"practice\n{seed}", n)
            assert last.table
            pupil.finish(won, side, last.table)
            tell(1)
        learner.learn(lesson, 1 - first / practice)

    trained = learner.policy()

    def both_play(n: int) -> tuple[bool, bool]:
        dice = f"exam\n{seed}"
        pair = wins(lambda: Player(trained, harm()), dice, n), wins("greedy", dice, n)
        # Further papers are beyond the games that were announced, but can still be cancelled.
        tell(2 if n < paper else 0)
        return pair

    exam = examine(both_play, paper)
    words, weights = ((*learner.words,), learner.weights) if exam.passed else ((), blank(rules))
    return Expert(
        "radlog expert 1", rules.id, side, games, exam, columns(rules), words, packed(weights)
    )


def ready(variant: Variant, watch: Watch | None = None) -> Variant:
    """The variant, with a trained expert in the place of each `expert` that it names.

    The latest few are kept, so a study may ask as often as it likes.
    """
    for side in (PARTY, FOES):
        agent = loaded(getattr(variant, side), ruleset(variant.start.rules))
        if games := games_of(agent):
            agent = _expert_for(variant, side, games, watch)
        variant = structs.replace(variant, **{side: agent})
    return variant


def _expert_for(variant: Variant, side: str, games: int, watch: Watch | None) -> Expert:
    key = _for_practice(variant, side), side, games
    if found := next((expert for known, expert in _trained if known == key), None):
        return found
    expert = train(variant, side, games, 0, watch(games) if watch else None)
    _trained[:] = [(key, expert), *_trained[:_KEPT]]
    return expert


def _for_practice(variant: Variant, side: str) -> Variant:
    other = FOES if side == PARTY else PARTY
    opponent = getattr(variant, other)
    agents = {side: "greedy", other: opponent if opponent in _QUICK else "greedy"}
    return structs.replace(variant, opening=None, settings=(), **agents)


def _wins(
    variant: Variant, side: str, last: _LastGame, agent: AgentName, seed: str, n: int
) -> bool:
    """A stalemate is a win for neither side, so that neither learns to play for time."""
    run = play(structs.replace(variant, **{side: agent}), seed, n, usage=last)
    if run.ending == "agent failed":
        raise AgentFailed(run.fault)
    return run.win if side == PARTY else not (run.win or run.fault or run.ending == "stalemate")


def examine(both_play: Callable[[int], tuple[bool, bool]], paper: int) -> Exam:
    """Set papers of so many games, for as long as the policy's lead is in doubt.

    `both_play` says whether the policy and `greedy` win the game of that number.
    """
    pairs: list[tuple[bool, bool]] = []
    for _ in range(_PAPERS):
        pairs += map(both_play, range(len(pairs), len(pairs) + paper))
        exam = _marked(pairs, _SURE_EARLY)
        if exam.passed or exam.wins <= exam.greedy_wins:
            return exam
    return _marked(pairs, _SURE)


def _marked(pairs: list[tuple[bool, bool]], sure: float) -> Exam:
    wins, greedy_wins = (sum(it[n] for it in pairs) for n in (0, 1))
    apart = sum(ours != theirs for ours, theirs in pairs)
    return Exam(len(pairs), wins, greedy_wins, wins - greedy_wins > sure * sqrt(apart))
