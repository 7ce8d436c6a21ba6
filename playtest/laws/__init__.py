"""Laws that every ruleset must keep, checked over seeded random play. Needs `radlog[laws]`.

@pytest.mark.parametrize("law", LAWS)
def test_my_system_keeps_the_law(law):
    check(law, "my-scenario", commands=["set Ada luck 3"])
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from random import Random
from typing import NamedTuple

import hypothesis
import msgspec
from hypothesis import strategies

from ...domain.aggregates import PARTY, Character
from ...domain.commands import Command
from ...domain.dice import Dice
from ...domain.events import apply_to
from ...domain.refusal import Refused
from ...domain.ruleset import union
from ...domain.table import Table
from ...domain.text.parser import read_command
from ...domain.text.seats import GM, SPECTATOR
from ...projections.timeline import typed
from ...session import Session
from ...session.rulesets import ruleset
from ...session.scenario_files.loading import ScenarioFile, check_scenario, read_scenario
from ...session.verbs import vocabulary
from ..simulation.playing import simulate
from ..simulation.views import only_foes_are_up, side_of
from .markers import check_for_leaks

_ANYWHERE = ("undo", "undo", "redo", "roll 2d6", "secret roll d20", "note hm", "phrase salt")


class Trial(NamedTuple):
    """One random game. `commands` are typed by the GM now and then, and may be refused."""

    file: ScenarioFile
    seed: int
    steps: int
    commands: Sequence[str]

    def begin(self) -> Session:
        return Session.new(None, scenario=self.file, seed=self.seed)

    def play(self, session: Session) -> Iterator[None]:
        """Take random steps, pausing before each and after the last."""
        random = Random(self.seed)
        for _ in range(self.steps):
            yield
            options, luck = session.options(), random.random()
            if options and luck < (0.55 if self.commands else 0.85):
                option = random.choice(options)
                session.do(option.text, seat=option.seat)
            else:
                with suppress(Refused):
                    session.do(random.choice((luck < 0.85 and self.commands) or _ANYWHERE))
        yield

    def played(self) -> Session:
        session = self.begin()
        for _ in self.play(session):
            pass
        return session


Law = Callable[[Trial], None]


def check(
    law: Law,
    scenario: str | os.PathLike[str] | ScenarioFile,
    commands: Sequence[str] = (),
    games: int = 4,
    steps: int = 40,
) -> None:
    """Raise AssertionError, with the seed that shows it, if the scenario's rules break the law."""
    file = read_scenario(scenario)

    @hypothesis.settings(
        max_examples=1 if law is the_same_seed_gives_the_same_events_in_another_process else games,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=[hypothesis.HealthCheck.too_slow],
    )
    @hypothesis.given(strategies.integers(0, 2**32))
    def holds(seed: int) -> None:
        law(Trial(file, seed, steps, commands))

    holds()


def reopened(session: Session) -> Session:
    """A second session on a copy of the stored bytes."""
    return session.copy()


def replay_equals_live_state(trial: Trial) -> None:
    """Rules change the state through events alone, and those events survive being stored."""
    rules, random = trial.file.rules, Random(trial.seed)
    decode = msgspec.json.Decoder(union(rules.events)).decode
    dice, replayed = Dice.seeded(str(trial.seed)), rules.game()
    live, run = rules.game(), trial.file.scenario.set_up
    for _ in range(trial.steps):
        before = live.digest()
        table = Table(live.copy(), *dice, lambda _, options: random.choice(list(options)))
        with suppress(Refused):
            run(table)
            assert live.digest() == before, "a copy of the state shares something mutable"
            live = table.game
            for event in table.events:
                stored = decode(msgspec.json.encode(event))
                assert stored == event, f"{event} is not the same once stored"
                apply_to(replayed, stored)
        assert live == replayed, "the rules changed the state behind the events' back"
        options = list(live.options())
        if trial.commands and (not options or random.random() < 0.3):
            with suppress(Refused):
                options = [read_command(random.choice(trial.commands), vocabulary(rules), live)]
        if options and type(command := random.choice(options)).run is not Command.run:
            run = command.play
        else:
            run = _nothing


def _nothing(_: object) -> None:
    pass


def the_public_events_fold_alone(trial: Trial) -> None:
    session = trial.begin()
    for _ in trial.play(session):
        whole, public = session.state(), session.state(seat=SPECTATOR)
        assert list(public.named) == [name for name, it in whole.named.items() if not it.hidden]
        assert public.up() == whole.up()
        session.sheets(seat=SPECTATOR)
        # To find their own, players list everybody's options, even on an enemy's turn.
        assert session.options(seat=SPECTATOR) == []
        for character in whole.each(Character):
            if character.side == PARTY:
                assert whole.sheet(character) == public.sheet(public.named[character.name])
        options = session.options()
        for seat in {option.seat for option in options} - {GM}:
            own = [option for option in options if option.seat == seat]
            assert session.options(seat=seat) == own, "a player's options rest on a secret"
            commands = [option.command for option in own]
            greedy = session.rules.greedy
            assert greedy(public, commands) == greedy(whole, commands), "greedy peeks at a secret"
    assert session.verify(seat=SPECTATOR).ok


def no_secret_reaches_a_player(trial: Trial) -> None:
    """A marker is planted in every kind of secret, and sought in every output."""
    session = trial.begin()
    check_for_leaks(session, trial.play(session), trial.steps, trial.commands)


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
        verification = reopened(session).verify(seat=seat)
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
            again = reopened(session)
            assert again.status() == status
            if status.decision:
                answer = session.options()[-1].text
                assert again.do(answer).events == session.do(answer).events
    verification = reopened(session).verify()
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


def every_option_is_accepted(trial: Trial) -> None:
    session, random = trial.begin(), Random(trial.seed)
    for step, _ in enumerate(trial.play(session)):
        options, game = session.options(), session.state()
        assert options or not game.active, "an encounter is under way and nobody can act"
        if only_foes_are_up(game) and not game.decision:
            offered = (it for name in game.active for it in game.named[name].options(game))
            assert PARTY not in {side_of(game, it) for it in offered}, "`up` leaves somebody out"
        for option in random.sample(options, min(len(options), 8)):
            assert read_command(option.text, session.verbs, game) == option.command
            if not game.decision:
                option.command.play(Table(game.copy(), *Dice.seeded(str(step))))


def no_invariant_breaks(trial: Trial) -> None:
    session = trial.begin()
    for _ in trial.play(session):
        game = session.state()
        assert game.decision or game.fault() is None, game.fault()
    assert session.timeline(undone=True)


def a_simulation_is_the_same_game(trial: Trial) -> None:
    file, session = trial.file, trial.begin()
    table, _ = simulate(file.rules, file.scenario, str(trial.seed), file.rules.greedy)
    if session.state().active:
        session.auto()
    played = [it for record in session.records() if record.kind != "aside" for it in record.events]
    assert played == table.events


def the_same_seed_gives_the_same_events_in_another_process(trial: Trial) -> None:
    job = msgspec.json.encode(
        (trial.file.rules.id, trial.file.data, trial.seed, trial.steps, trial.commands)
    )
    env = {**os.environ, "PYTHONHASHSEED": str(trial.seed % 1000 + 1)}
    other = subprocess.run(
        [sys.executable, "-m", f"{__name__}.__init__"],
        input=job,
        env=env,
        capture_output=True,
        check=True,
    )
    assert other.stdout.decode().strip() == _events_digest(trial)


def _events_digest(trial: Trial) -> str:
    events = [record.events for record in trial.played().records()]
    return sha256(msgspec.json.encode(events)).hexdigest()


LAWS: tuple[Law, ...] = (
    replay_equals_live_state,
    the_public_events_fold_alone,
    no_secret_reaches_a_player,
    every_action_can_be_amended,
    undo_then_redo_restores_the_digest,
    reopening_changes_nothing,
    a_refusal_changes_nothing,
    every_option_is_accepted,
    no_invariant_breaks,
    a_simulation_is_the_same_game,
    the_same_seed_gives_the_same_events_in_another_process,
)

if __name__ == "__main__":
    rules, data, *rest = msgspec.json.decode(sys.stdin.buffer.read())
    print(_events_digest(Trial(check_scenario("", data, ruleset(rules)), *rest)))
