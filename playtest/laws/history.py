"""The laws of the log: it replays, undoes, amends and reopens to the same game."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

import msgspec

from ...domain.commands import Command
from ...domain.dice import Dice
from ...domain.game import Game
from ...domain.refusal import Refused
from ...domain.ruleset import union
from ...domain.table import Table
from ...domain.text.parser import read_command
from ...domain.text.seats import GM, SPECTATOR
from ...domain.text.syntax import write
from ...projections.timeline import typed
from ...session.verbs import vocabulary
from .trial import Trial


def replay_equals_live_state(trial: Trial) -> None:
    """Rules change the state through events alone, and those events survive being stored."""
    rules, random = trial.file.rules, Random(trial.seed)
    decode = msgspec.json.Decoder(union(rules.events)).decode
    dice, replayed = Dice.seeded(str(trial.seed)), rules.game()

    def after(live: Game, run: Callable[[Table[Game]], None]) -> Game:
        before = live.digest()
        table = Table(live.copy(), *dice, lambda _, options: random.choice(list(options)))
        try:
            run(table)
        except Refused:
            return live
        finally:
            assert live.digest() == before, "a copy of the state shares something mutable"
        for event in table.events:
            stored = decode(msgspec.json.encode(event))
            assert stored == event, f"{event} is not the same once stored"
            stored.apply_in(replayed)
        assert table.game == replayed, "the rules changed the state behind the events' back"
        return table.game

    live = after(rules.game(), trial.file.scenario.set_up)
    for pick in trial.picks:
        options = {write(option): option for option in live.options()}
        text = trial.choose(pick, [*options], [*options, *trial.commands] or ["start"])
        with suppress(Refused):
            command = options.get(text) or read_command(text, vocabulary(rules), live)
            # Commands such as `undo` are the session's, and run on no table.
            if type(command).run is not Command.run:
                live = after(live, command.play)


def every_action_can_be_amended(trial: Trial) -> None:
    """Every action can be played again on its own dice, and any amendment verifies and undoes."""
    session, random = trial.played(), Random(trial.seed)
    with session.history() as history:
        steps = [(it[0].n, typed(history, it[0])) for it in history.steps()[1:]]
    before = session.status().digest
    for n, text in steps[:1]:
        same = session.amend(n, text, confirm=True)
        assert same.digest == before, "\n".join(same.lines)
        session.undo()
    for n, _ in random.sample(steps, min(len(steps), 2)):
        session.amend(n, drop=True, confirm=True)
        game = session.state()
        assert game.decision or game.fault() is None, game.fault()
        assert session.undo().digest == before
    for seat in (GM, SPECTATOR):
        verification = session.copy().verify(seat=seat)
        assert verification.ok, verification.problem


def undo_then_redo_restores_the_digest(trial: Trial) -> None:
    session, seen = trial.begin(), set[str]()
    for _ in trial.play(session):
        status = session.status()
        seen.add(status.digest)
        if status.can_undo:
            assert session.undo().digest in seen
            assert session.redo().digest == status.digest


def reopening_changes_nothing(trial: Trial) -> None:
    """Not even in the middle of a decision."""
    session = trial.begin()
    for step, _ in enumerate(trial.play(session)):
        status = session.status()
        if status.decision or step % 10 == 0:
            again = session.copy()
            assert again.status() == status
            if status.decision:
                answer = session.options()[-1].text
                assert again.do(answer).events == session.do(answer).events
    verification = session.copy().verify()
    assert verification.ok, verification.problem


def a_refusal_changes_nothing(trial: Trial) -> None:
    session, random = trial.begin(), Random(trial.seed)
    stale = ["xyzzy", "answer nonsense", *trial.commands]
    for _ in trial.play(session):
        stale += [option.text for option in session.options()[:3]]
        status, text = session.status(), random.choice(stale)
        try:
            session.do(text, faces=random.choice([(), (), (10_001,)]))
        except Refused:
            assert session.status() == status


def no_invariant_breaks(trial: Trial) -> None:
    session = trial.begin()
    for _ in trial.play(session):
        game = session.state()
        assert game.decision or game.fault() is None, game.fault()
    assert session.timeline(undone=True)
