"""`radlog play`, the prompt."""

import io
import sys
from pathlib import Path

import pytest


def test_the_prompt_takes_piped_commands(radlog, game, monkeypatch):
    typed = "roll d20 --faces 17\nsheet ada\nhelp attack\nxyzzy\nnote still here\nquit\nnote never"
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    status, out, err = radlog("play", game)
    assert "d20 comes to 17" in out
    assert "attack TARGET" in out
    assert "still here" in out
    assert "never" not in out
    assert (status, "xyzzy" in err) == (2, True)


def test_the_prompt_gives_the_odds_by_the_games_own_rules(radlog, game, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("odds d20 vs 12"))
    assert "Chance: 55.00% (11/20)" in radlog("play", game).out


@pytest.mark.parametrize(("seat", "reminders"), [("gm", 1), ("ada", 0)])
def test_the_prompt_reminds_the_gm_by_the_real_clock(radlog, game, monkeypatch, seat, reminders):
    minutes = iter([0, 14, 20, 34, 35, 36])
    monkeypatch.setattr("radlog.interfaces.reminder_timer.monotonic", lambda: 60 * next(minutes))
    monkeypatch.setattr("sys.stdin", io.StringIO("note a\nwand\nnote b\nnote c\nnote d"))
    assert radlog("play", game, "--as", seat).out.count("Type: wander") == reminders


def test_at_the_prompt_party_gives_a_command_unless_it_names_a_file(radlog, game, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("party tag tired\nparty heroes.toml"))
    ran = radlog("play", game)
    assert (ran.status, ran.err) == (0, "")
    assert "tired" in radlog("sheet", game, "Cole").out
    assert Path("heroes.toml").exists()
