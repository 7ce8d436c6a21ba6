"""What a host's log says, and what it never does."""

import json
import logging
import subprocess
import sys

import pytest
from core_kit import duel

from radlog.session import Refused, Session

STANDARD = {*vars(logging.makeLogRecord({})), "message"}


@pytest.fixture
def logged(caplog, monkeypatch):
    """Gives the events so far, and forgets them."""
    caplog.set_level(logging.DEBUG, "radlog")
    monkeypatch.setattr(logging.getLogger("radlog"), "handlers", [])

    def events():
        found = [
            (it.message, {key: value for key, value in vars(it).items() if key not in STANDARD})
            for it in caplog.records
        ]
        caplog.clear()
        return found

    return events


def test_a_command_and_its_repeat_and_a_refusal_name_the_game_seat_and_id(logged, tmp_path):
    with duel(path=tmp_path / "g.radlog") as session:
        about = {"game": str(tmp_path / "g.radlog"), "seat": "Sam", "id": "m1"}
        logged()
        for _ in range(2):
            session.do("roll d6", seat="sa", id="m1")
        with pytest.raises(Refused):
            session.do("set Ada wounds 1", seat="Sam", id="m2")
    assert logged() == [
        ("committed", {**about, "records": [4]}),
        ("repeated", {**about, "records": [4]}),
        ("refused", {**about, "id": "m2", "refusal": "NotYourSeat"}),
    ]


def test_verifying_and_recovering_give_their_results(logged, tmp_path):
    duel("note one", "note two").export(path := tmp_path / "g.jsonl")
    session = Session.open(path)
    logged()
    session.verify(seat="table", receipt="0" * 12)
    ((event, facts),) = logged()
    assert (event, facts["game"], facts["seat"]) == ("verified", str(path), "table")
    assert not facts["ok"]
    path.write_bytes(path.read_bytes().replace(b'"one"', b'"won"'))
    Session.recover(path, saved := tmp_path / "saved.radlog")
    assert logged() == [("recovered", {"game": str(saved), "records": 3, "lost": 2})]


def test_a_playtest_says_how_far_it_got(radlog, logged):
    ran = radlog("playtest", "reference-fight", "--runs", "3", "--workers", "1", "--log-json")
    began, ended = (json.loads(line) for line in ran.err.splitlines())
    assert (began["event"], began["runs"], began["variants"]) == ("playtest began", 3, 1)
    assert (ended["event"], ended["runs"], ended["interrupted"]) == ("playtest ended", 3, False)


def test_nothing_that_was_typed_and_no_key_or_token_is_logged(logged, tmp_path):
    with duel("secret note ambush", path=tmp_path / "g.radlog", seed="sesame") as session:
        with pytest.raises(Refused, match="ambush"):
            session.do("set ambush wounds 1")
        token = session.links.token_of("Sam")
        session.verify()
        session.export(tmp_path / "g.jsonl", with_keys=True)
    key = json.loads((tmp_path / "g.jsonl").read_bytes().splitlines()[-1])["secret"]
    text = str(logged())
    assert "committed" in text
    assert not [it for it in ("ambush", "sesame", "SecretNote", token, key) if it in text]


def test_a_commands_id_cannot_steer_the_terminal(radlog, game, logged):
    log = radlog("do", game, "note x", "--id", "\x1b[2J\nforged", "--verbose").err
    assert ("committed" in log, "\x1b" in log, "\nforged" in log) == (True, False, False)


def test_with_nobody_listening_nothing_is_said_and_structlog_is_not_imported(tmp_path):
    program = """if True:
        import sys
        from radlog.session import Session
        with Session.new("g.radlog", rules="rads") as game:
            game.do("roll d6"), game.verify()
        Session.recover("g.radlog", "h.radlog")
        assert not {"structlog", "eventsourcing.application"} & set(sys.modules)"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")
