"""Each record says which version of the rules it was played under."""

import shutil
from pathlib import Path

import duel_rules
import pytest
from core_kit import duel
from file_kit import forged
from kit import play

from radlog.session import Session

FROZEN = Path(__file__).parents[1] / "frozen" / "0.1.0"


@pytest.fixture
def upgraded(monkeypatch):
    session = duel("Ada practise", "note dusk", "Ada bow", "undo")
    monkeypatch.setattr(duel_rules.RULES, "version", 2)
    return play(session, "set Ada wounds 2", "Bo practise")


def test_verify_runs_what_it_can_and_its_first_line_says_what_it_could_not(upgraded):
    verification = upgraded.verify()
    assert (verification.ok, verification.rerun) == (True, False)
    assert (verification.commands_run, verification.commands_not_run) == (4, 3)
    assert "3 commands could not be run again: played under version 1" in verification.summary


def test_a_forgery_under_todays_rules_is_caught_in_a_game_begun_under_older_ones(
    upgraded, tmp_path
):
    export = forged(upgraded, tmp_path / "game.jsonl", 8, {"value": 0})
    assert Session.open(export).verify().record == 8


def test_a_players_verify_says_at_once_that_it_ran_no_command():
    assert "no command was run again" in duel("Ada practise").verify(seat="Sam").summary


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_game_that_release_0_1_left_on_a_decision_plays_on(tmp_path, answer):
    with Session.open(shutil.copy(FROZEN / "paused.radlog", tmp_path)) as session:
        health = {it.name: getattr(it, "hp", 0) for it in session.state().named.values()}
        session.do(answer, seat="Sybil")
        assert {it.name: getattr(it, "hp", 0) for it in session.state().named.values()} == health
        session.auto(5)
        session.reveal()
        for seat in ("gm", "Sybil"):
            assert session.verify(seat=seat).ok, session.verify(seat=seat).problem
