"""A record names its command only if the players may know of it."""

import json
from pathlib import Path

import duel_rules
from core_kit import duel, fight
from file_kit import rechained

from radlog.session import Session

FROZEN = Path(__file__).parents[1] / "frozen" / "0.1.0"


def test_the_gms_roll_for_wanderers_is_named_in_nothing_that_a_player_has():
    session = fight("wander", "auto 1")
    session.amend(session.timeline(last=1)[0].n, "wander", insert=True, confirm=True)
    assert b"wander" not in session.export_bytes(seat="Ada").lower()
    assert "wander" not in "".join(session.audit(seat="Ada").lines)
    assert b"wander" in session.export_bytes().lower()


def test_a_plug_ins_command_whose_effects_are_all_sealed_is_secret_unasked(monkeypatch):
    def run(self, table):
        table.seal(duel_rules.Wounded(self.actor, 0))

    monkeypatch.setattr(duel_rules.Bow, "run", run)
    assert b"Bow" not in duel("Rex bow").export_bytes(seat="Sam")


def test_a_players_audit_does_not_name_such_a_command_where_an_older_release_left_it_open(tmp_path):
    lines = [json.loads(it) for it in fight("wander").export_bytes().splitlines()]
    lines[-1]["public"]["command"] = lines[-1]["sealed"].pop("command")
    (tmp_path / "old.jsonl").write_text(rechained(lines), encoding="utf-8")
    assert "wander" not in "".join(Session.open(tmp_path / "old.jsonl").audit(seat="Ada").lines)
