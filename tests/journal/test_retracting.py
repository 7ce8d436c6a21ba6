"""Taking words back, and what undo says when it cannot."""

import json
import shutil
from pathlib import Path

import pytest
from file_kit import rechained
from journal_kit import SEATS, png, table, verified, who_reads

from radlog.session import AgainstTheRules, Damaged, NotYourSeat, Session

FROZEN = Path(__file__).parents[1] / "frozen/0.1.0"
N = 4
"""The first record after the scenario and its seats."""


@pytest.mark.parametrize("words", ["note", "secret note", "whisper Ada", "draft item Key:"])
def test_retracted_words_leave_every_view_and_export_and_the_chain_holds(words, tmp_path):
    session = table(f"{words} hush", "auto 2")
    assert session.search("hush")
    receipt, _ = session.status().receipt, session.search("hush", seat="Ada")
    assert session.do(f"retract {N}").notice == ""
    assert who_reads(session, "hush") == []
    for seat in SEATS:
        assert not session.search("hush", seat=seat)
        assert "hush" not in str((session.records(seat=seat), session.journal(seat=seat)))
        assert f"retracts what was written in record {N}" in str(session.audit(seat=seat).lines)
    assert session.verify(receipt=receipt).rerun
    verified(session, "gm", tmp_path)
    Session.import_(tmp_path / "gm.jsonl", tmp_path / "again.radlog").auto(1)


def test_no_copy_brings_retracted_words_back(tmp_path):
    session = table("note hush", "auto 1", f"retract {N}", path=tmp_path / "g.radlog")
    session.backup(tmp_path / "backup.radlog")
    session.fork(tmp_path / "fork.radlog", at=N)
    Session.recover(tmp_path / "g.radlog", tmp_path / "recovered.radlog")
    for name in ("backup", "fork", "recovered"):
        assert b"hush" not in (tmp_path / f"{name}.radlog").read_bytes()
        with Session.open(tmp_path / f"{name}.radlog") as copy:
            copy.auto(1)
            assert copy.verify().rerun
    assert who_reads(session.copy(at=N), "hush") == []
    assert who_reads(Session.open(tmp_path / "g.radlog"), "hush") == []


def test_words_stay_retracted_when_recovery_loses_the_retraction(tmp_path):
    path = tmp_path / "g.radlog"
    table("note hush", "phrase sesame", f"retract {N}", path=path).close()
    path.write_bytes(path.read_bytes().replace(b"sesame", b"SESAME"))
    assert Session.recover(path, tmp_path / "saved.radlog").records == N
    assert who_reads(Session.open(tmp_path / "saved.radlog"), "hush") == []


def test_an_export_that_is_cut_before_its_retraction_is_recovered_and_plays_on(tmp_path):
    lines = table("note hush", f"retract {N}").export_bytes().splitlines(keepends=True)
    (cut := tmp_path / "cut.jsonl").write_bytes(b"".join(lines[:N]))
    Session.recover(cut, tmp_path / "saved.radlog")
    Session.open(tmp_path / "saved.radlog").auto(1)


def test_a_page_goes_with_its_showings_and_its_picture():
    session = table()
    session.write_page("Map", "hush", picture=png())
    for command in ("show Map to Ada", "show Map to Cole", f"retract {N + 1}"):
        session.do(command)
    assert who_reads(session, "hush") == ["gm", "Cole"]
    session.do(f"retract {N}")
    assert who_reads(session, "hush") == []
    assert b'"picture"' not in session.export_bytes()
    assert session.verify().rerun


def test_a_player_retracts_only_their_own_and_learns_nothing_by_trying():
    session = table("secret note x", "secret roll d6", "Ada> note hush")
    for n in (N, N + 1):
        with pytest.raises(NotYourSeat, match=f"Record {n} is not yours"):
            session.do(f"retract {n}", seat="Ada")
    session.do(f"retract {N + 2}", seat="Ada")
    with pytest.raises(AgainstTheRules, match="already retracted"):
        session.do(f"retract {N + 2}")


@pytest.mark.parametrize("command", ["roll d6", "secret roll d6", "phrase x", "auto 1"])
def test_only_words_can_be_retracted(command):
    with pytest.raises(AgainstTheRules, match="no note, whisper or page"):
        table(command).do(f"retract {N}")


def test_a_forged_retraction_cannot_hide_a_roll(tmp_path):
    session = table("roll d6", "note x", f"retract {N + 1}")
    lines = [json.loads(it) for it in session.export_bytes().splitlines()]
    lines[-1]["public"]["events"][0]["records"] = [N]
    (path := tmp_path / "forged.jsonl").write_text(rechained(lines), encoding="utf-8")
    with pytest.raises(Damaged, match="retracts what it cannot"):
        Session.open(path)


def test_an_open_note_of_the_first_release_leaves_the_views_and_the_answer_is_truthful(tmp_path):
    session = Session.open(shutil.copy(FROZEN / "rads.radlog", tmp_path))
    record = next(it for it in session.records(seat="table") if it.events and it.is_words)
    words = record.events[0].text
    assert "every export" in session.do(f"retract {record.n}").notice
    for seat in ("gm", "table"):
        assert words not in str((session.timeline(seat=seat), session.records(seat=seat)))
    assert words.encode() in session.export_bytes()
    assert session.verify().ok
    verified(session, "table", tmp_path)


def test_undo_after_a_note_says_what_it_takes_back_instead():
    session = table("auto 1", "note hush")
    warning = f"Record {N + 1} stands outside undo (`retract {N + 1}` takes it back). Undo would"
    assert session.status().undo_warning.startswith(warning)
    assert f"has taken back record {N} instead" in session.undo().notice
    session.redo()
    assert (session.status().undo_warning, session.undo().notice) == ("", "")


def test_undo_warns_nobody_of_what_they_cannot_see_or_never_typed():
    session = table("auto 1", "whisper Ada hush")
    assert [it for it in SEATS if session.status(seat=it).undo_warning] == ["gm", "Ada"]
    session.do("end sitting")
    assert session.status().undo_warning == ""
