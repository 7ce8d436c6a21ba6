import io
from pathlib import Path

import pytest

from radlog.session import Session


@pytest.fixture
def played(radlog, game):
    assert radlog("auto", game, "--steps", 8).status == 0
    return game


def test_a_sceptic_has_proof_the_same_night(radlog, played):
    assert radlog("do", played, "contest 5 rigged", "--as", "ada").status == 0
    assert "Waits for a ruling: Ada contests roll 5: rigged" in radlog("status", played).out
    assert "Not proven yet" in radlog("audit", played, 5, "--as", "ada").out
    radlog("do", played, "ruling 5 it stands")
    receipt = radlog("status", played, "--as", "ada", "--json").json["receipt"]
    radlog("export", played, "mine.jsonl", "--as", "ada")
    Path(played).unlink()
    assert "Proven: the key matches" in radlog("audit", "mine.jsonl", 5).out
    assert radlog("audit", "mine.jsonl", "--json").json["unrevealed"] == 0
    assert radlog("verify", "mine.jsonl", "--receipt", receipt, "--json").json["ok"]


def test_why_takes_names_and_fields_of_several_words(radlog, played):
    why = radlog("why", played, "thug", "1", "max", "hp", "--json").json
    assert (why["who"], why["field"]) == ("Thug 1", "max_hp")
    assert radlog("why", played, "thug 1", "hp", "--as", "ada").status == 2


def test_amend_only_previews_without_yes(radlog, played):
    before = radlog("status", played, "--json").json
    words = ("amend", played, 4, "set ada ap 9", "--insert")
    assert radlog(*words).out.endswith("To do it, add --yes.\n")
    assert radlog(*words, "--json").json["head"] == before["head"]
    done, after = radlog(*words, "--yes", "--json").json, radlog("status", played, "--json").json
    assert (done["digest"], done["head"]) == (after["digest"], after["head"])
    assert after["head"] != before["head"]
    assert "abandoned at record 11" in radlog("timeline", played, "--abandoned").out
    assert radlog("undo", played, "--json").json["digest"] == before["digest"]


def test_fork_replay_with_filters_and_recap(radlog, played):
    fork = radlog("fork", played, "f.radlog", "--at", 5, "--json").json
    assert fork["head"] == radlog("status", "f.radlog", "--json").json["head"]
    Path("house.toml").write_text("flat_enemy_damage = true")
    assert "With flat enemy damage on" in radlog("replay", played, "--with", "house.toml").out
    entries = radlog("timeline", played, "--who", "ada", "--last", 2, "--json").json
    assert len(entries) == 2
    assert radlog("recap", played).out == radlog("recap", played, "--json").json["markdown"]


def test_the_prompt_has_the_same_commands(radlog, played, monkeypatch):
    lines = ["audit 1", "why ada hp", 'amend 4 set "Thug 1" hp 1 --insert --yes', "verify"]
    lines += ["timeline --kind rulings", 'fork "my fork.radlog"']
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    ran = radlog("play", played)
    assert (ran.status, ran.err) == (0, "")
    for words in ("Roll 1, in record 2", "Ada's hp:", "Amended.", "is whole", "The GM amends"):
        assert words in ran.out
    assert Path("my fork.radlog").exists()


def test_a_players_prompt_stays_in_their_seat(radlog, played, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("audit s1\naudit s1 --as gm\namend 4 --drop -y"))
    ran = radlog("play", played, "--as", "ada")
    assert (ran.status, len(ran.err.splitlines())) == (2, 3)
    assert "secret hit points" not in ran.out


def test_a_double_dash_does_not_make_a_player_the_gm(radlog, played, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("amend 4 --insert -y -- set ada hp 10 #"))
    assert "Only the GM may amend" in radlog("play", played, "--as", "ada").err


def test_the_prompt_reads_the_game_once_and_again_only_to_verify(radlog, played, monkeypatch):
    opened, open_ = [], Session.open
    monkeypatch.setattr(Session, "open", lambda game: opened.append(game) or open_(game))
    monkeypatch.setattr("sys.stdin", io.StringIO("audit\nwhy ada hp\namend 4 --drop -y\nverify"))
    assert radlog("play", played).status == 0
    assert opened == [played, played]


def test_faces_may_stand_inside_the_quotes_as_at_the_prompt(radlog, game):
    assert radlog("do", game, "roll 2d6 --faces 3,4", "--json").json["events"][0]["faces"] == [3, 4]
    assert "given twice" in radlog("do", game, "roll d6 --faces 3", "--faces", 4).err
