"""The law of time: what has a duration ends when it should, whoever has it."""

from ...domain.encounter import Encounter
from ...domain.kit.clock import Duration, TimedGame
from ...domain.table import Table
from .trial import Trial

_LOOK_AHEAD_EVERY = 8
"""Steps. Letting time pass costs more than the rest of the law."""


def what_has_a_duration_runs_out(trial: Trial) -> None:
    """Nothing is still at work after its end, and enough time ends all. It needs a `TimedGame`."""
    if not issubclass(trial.file.rules.game, TimedGame):
        return
    session = trial.begin()
    for step, _ in enumerate(trial.play(session)):
        game = session.state()
        if isinstance(game, TimedGame) and not game.decision:
            _require_none_overdue(game)
            if (len(trial.picks) - step) % _LOOK_AHEAD_EVERY == 0:
                _wait_for_all(trial.table(game))


def _require_none_overdue(game: TimedGame) -> None:
    overdue = [it for it in game.durations() if it.ends < game.clock]
    assert not overdue, f"at {game.clock} on the clock, these are still at work: {overdue}"


def _wait_for_all(table: Table[TimedGame]) -> None:
    game = table.game
    while game.active:
        game.the(game.active[0], Encounter).finish(table, "ended")
    lasting: list[Duration] = [*game.durations()]
    if lasting:
        game.pass_time(table, max(it.ends for it in lasting) + game.CALENDAR.round)
        left = [it for it in game.durations() if it in lasting]
        assert not left, f"their time has passed, but these are left: {left}"
        _require_none_overdue(game)
