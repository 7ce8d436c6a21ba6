"""Each law passes a sound system, and fails it once one rule is broken."""

from importlib.metadata import EntryPoint
from unittest.mock import patch

import pit_rules
import pytest
from kit import scenario
from msgspec import structs
from pit_rules import PIT, Bout, Entered, Pit, PitScenario, Roar, Shove, Shoved, Ticked

from radlog.domain.events import Harm, Sum
from radlog.domain.scenario import emitting
from radlog.playtest.laws import LAWS, Trial, check
from radlog.playtest.laws.durations import what_has_a_duration_runs_out
from radlog.playtest.laws.entries import Entries
from radlog.playtest.laws.history import no_invariant_breaks
from radlog.playtest.laws.options import (
    every_legal_command_is_an_option,
    greedy_chooses_alike_without_the_options,
)
from radlog.playtest.laws.processes import the_same_seed_gives_the_same_events_in_another_process
from radlog.playtest.laws.secrecy import (
    an_entry_shows_only_what_is_in_plain_sight,
    no_secret_reaches_a_player,
)
from radlog.playtest.laws.simulation import (
    a_prepared_scenario_is_the_same_game,
)
from radlog.playtest.laws.sums import every_result_shows_its_working
from radlog.session import deciding, rulesets
from radlog.session.scenario_files.loading import read_scenario


@pytest.fixture
def pit():
    # Installed only for a moment, so that no other test sees it listed. Loading is cached.
    with patch.dict(rulesets._installed(), pit=EntryPoint("pit", "pit_rules:RULES", "")):
        return scenario(PIT)


def breaks(law, pit, words, steps=10):
    with pytest.raises(AssertionError, match=words) as caught:
        check(law, pit, games=2, steps=steps)
    return caught.value


def without_hard_shoves(monkeypatch):
    every = Bout.candidates
    soft = lambda *it: (one for one in every(*it) if not getattr(one, "hard", False))  # noqa: E731
    monkeypatch.setattr(Bout, "candidates", soft)


@pytest.mark.parametrize(
    "law", [it for it in LAWS if it is not the_same_seed_gives_the_same_events_in_another_process]
)
def test_the_sound_system_keeps_the_law(law, pit):
    check(law, pit, ["add Rat", "remove Rex"], games=2, steps=15)


def test_every_game_that_is_asked_for_is_a_long_one(pit):
    lengths = []
    check(lambda trial: lengths.append(len(trial.picks)), pit, games=4, steps=40)
    assert len(lengths) == 4
    assert min(lengths) > 30


def test_a_failure_shrinks_to_the_commands_that_matter(pit, monkeypatch):
    monkeypatch.setattr(Pit, "fault", lambda game: "An echo." if game.roars else None)
    (note,) = breaks(no_invariant_breaks, pit, "An echo", steps=40).__notes__
    # Whoever roars may need those before them in the round to have had their turns.
    *turns, last = note.splitlines()[1:]
    assert last.endswith(" roar")
    assert len(turns) < 4
    assert not [it for it in turns if it.endswith(" roar")]


def test_a_legal_command_that_is_no_option_is_noticed(pit, monkeypatch):
    without_hard_shoves(monkeypatch)
    breaks(every_legal_command_is_an_option, pit, r"`\w+ shove \w+ hard` is legal")


@pytest.mark.parametrize("spelling", [lambda it: structs.replace(it, hard=False), lambda it: None])
def test_a_system_may_say_how_options_spell_it_or_leave_it_out(pit, monkeypatch, spelling):
    without_hard_shoves(monkeypatch)
    monkeypatch.setattr(Shove, "as_option", lambda self, game: spelling(self))
    check(every_legal_command_is_an_option, pit, games=2, steps=10)


def test_a_wish_that_is_legal_but_no_option_parts_best_from_greedy(pit, monkeypatch):
    without_hard_shoves(monkeypatch)
    breaks(greedy_chooses_alike_without_the_options, pit, "`best` gives Ada shove Rex hard")


def test_a_step_that_rests_on_a_die_cannot_be_prepared(pit, monkeypatch):
    def arrivals(self, game):
        faces = []
        yield lambda table: faces.append(table.die("Rex", "size", 1000))
        yield emitting(Entered("Rex", "foes", faces[0]))

    monkeypatch.setattr(PitScenario, "arrivals", arrivals)
    breaks(a_prepared_scenario_is_the_same_game, pit, "rests on a die")


@pytest.mark.parametrize(
    ("arrival", "path"),
    [
        (lambda who, beast: Entered(who, "foes", 1, beast.tricks), "beasts.tricks"),
        (
            lambda who, beast: Entered(who, "foes", sum(it.uses for it in beast.tricks)),
            "tricks.uses",
        ),
        (lambda who, beast: Entered(f"{who} the {beast.name}", "foes"), "beasts.name"),
    ],
)
def test_a_field_that_comes_along_with_a_creature_is_named(pit, monkeypatch, arrival, path):
    monkeypatch.setattr(pit_rules, "enters", lambda *it: emitting(arrival(*it)))
    breaks(an_entry_shows_only_what_is_in_plain_sight, pit, rf"{path}\. Seal it")


def test_what_is_in_plain_sight_is_still_secret_until_the_creature_is_met(pit, monkeypatch):
    monkeypatch.setattr(pit_rules, "sealing", emitting)
    monkeypatch.setattr(PitScenario, "SHOWN", ("beasts.size", "beasts.name", "beasts.tricks"))
    breaks(an_entry_shows_only_what_is_in_plain_sight, pit, r"in: beasts\. ")


@pytest.mark.parametrize("name", ["reference-fight", "raider-toll", "back-alley", "derelict"])
def test_the_law_of_entries_reaches_the_creatures_of_every_system(name):
    entries = Entries(Trial(read_scenario(name), 0, (), ()))
    assert [[*it] for it in entries.creatures()] == [["creatures"]]
    assert len({path for path, _ in entries.findings() if path[0] == "creatures"}) >= 4


@pytest.mark.parametrize(
    ("method", "flawed", "words"),
    [
        ("sum_shown", lambda it: Sum(it.total, (it.face,)), "its parts come to"),
        ("sum_shown", lambda it: Sum(it.total, (it.total,)), "did not roll"),
        ("sum_shown", lambda it: Sum(it.face, (it.face,)), "another total"),
        ("sum_shown", lambda it: None, "gives no `sum_shown`"),
        ("harm_done", lambda it: Harm("Rex", 3, it.who), "gives the working of"),
        ("tell", lambda it: f"{it.face} + 2 is {it.total}.", "leaves out effort"),
        ("tell", lambda it: f"{it.face}, with effort +2.", r"leaves out \d"),
    ],
)
def test_a_result_that_hides_its_working_is_noticed(pit, monkeypatch, method, flawed, words):
    monkeypatch.setattr(Shoved, method, flawed)
    breaks(every_result_shows_its_working, pit, words, steps=0)


@pytest.mark.parametrize("only_in_a_bout", [False, True])
def test_what_outlasts_its_time_is_noticed(pit, monkeypatch, only_in_a_bout):
    sound = Pit.advance

    def advance(game, table, now):
        if only_in_a_bout and game.active:
            sound(game, table, now)
        else:
            table.emit(Ticked(now, ()))

    monkeypatch.setattr(Pit, "advance", advance)
    monkeypatch.setattr(Bout, "candidates", lambda self, game: [Roar(self.up()[0])])
    breaks(what_has_a_duration_runs_out, pit, "still at work|are left")


def test_a_secret_command_that_players_can_name_is_noticed(monkeypatch):
    monkeypatch.setattr(deciding, "is_secret", lambda command, game, *_: command.is_secret(game))
    breaks(no_secret_reaches_a_player, "reference-fight", "a secret is named.*Wander", steps=0)
