"""Saving a run as an ordinary game, to replay, audit or play on."""

from ...domain.decisions import DICE, ROLL, Answer
from ...domain.refusal import NotUnderstood
from ...session import Session
from ...session.session import Place
from ..agents.expert.training import ready
from ..simulation.starts import Moment, Opening
from .runs import Run, Variant, play


def replay_run(variant: Variant, seed: str | int, n: int) -> Run:
    """Play run `n` of the playtest with this seed, keeping its moves."""
    if n < 0:
        raise NotUnderstood("Runs are numbered from 0.")
    return play(ready(variant), str(seed), n, keep_moves=True)


def save_run(variant: Variant, run: Run, path: Place, source: Session | None = None) -> None:
    """A run from a moment of a real game needs that game, `source`, for its beginning."""
    if run.moves is None:
        run = replay_run(variant, run.seed.rpartition("/")[0], run.run)
    with _begin(variant, run.seed, source) as session:
        for move in run.moves or ():
            _let_radlog_roll(session)
            try:
                session.do(move)
            except Exception:
                # The game is kept up to the move that broke the rules.
                if not run.fault:
                    raise
                break
        _let_radlog_roll(session)
        session.backup(path)


def _begin(variant: Variant, seed: str, source: Session | None) -> Session:
    start = variant.start
    if isinstance(start, Opening):
        return Session.new(None, scenario=start.file(), seed=seed)
    if source is None:
        raise NotUnderstood("To save a run from a moment of a game, give that game's session.")
    assert isinstance(start, Moment)
    return source.copy(at=start.at, seed=seed)


def _let_radlog_roll(session: Session) -> None:
    """Those who roll their own dice at the table do not in a simulation."""
    while (decision := session.status().decision) and decision.topic == DICE:
        session.do(Answer(decision.who, ROLL))
