import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import duel_rules
import pytest
from core_kit import duel, faces, fight, refused, told
from file_kit import compact
from kit import play

from radlog.session import BadFile, Damaged, NotYourSeat, Refused, Session

# After the three records that begin a game.
PRACTICE, BLOW, FREE_ROLL, SECRET, REVEAL, LAST = range(4, 10)


@pytest.fixture
def game():
    return duel(
        "Ada practise",
        "set Ada wounds 3",
        "roll d1000",
        "secret note ambush",
        "reveal",
        "Ada practise",
        seed=None,
    )


@pytest.fixture
def export(game, tmp_path):
    def write(**how):
        game.export(tmp_path / "game.jsonl", **how)
        return tmp_path / "game.jsonl"

    return write


def imported(export):
    return Session.import_(export, export.with_suffix(".radlog"))


def forge(path, n, change):
    """Change record `n`, and work out the chain anew as whoever holds the file could."""
    lines, head = [json.loads(line) for line in path.read_text().splitlines()], ""
    change(lines[n - 1]["public"])
    for line in lines:
        head = line["hash"] = sha256((head + compact(line["public"])).encode()).hexdigest()
    path.write_text("\n".join(map(compact, lines)))
    return Session.open(path)


def test_with_its_keys_a_game_goes_on_with_dice_of_its_own_and_can_prove_its_past(game, export):
    with imported(export(with_keys=True)) as copy:
        assert copy.status() == game.status()
        assert told(copy, undone=True) == told(game, undone=True)
        assert faces(copy.do("Bo practise dice 5")) != faces(game.do("Bo practise dice 5"))
        play(copy, "reveal", "reveal secret")
        assert copy.verify().unrevealed == 0


def test_without_its_keys_a_game_commits_to_new_ones_once_play_resumes(game, export):
    with imported(export()) as copy:
        with refused(copy, "nothing to redo"):
            copy.redo()
        with refused(copy, "The game waits"):
            copy.do("enemies")
        assert faces(copy.do("Bo practise dice 5")) != faces(game.do("Bo practise dice 5"))
        copy.reveal()
        verification = copy.verify()
        assert (verification.rerun, verification.proven, verification.unrevealed) == (True, 3, 1)


def test_an_export_holds_no_seed_unless_the_gm_asks_for_the_keys(tmp_path):
    session = duel(seed="sesame")
    session.export(tmp_path / "plain.jsonl")
    assert "sesame" not in (tmp_path / "plain.jsonl").read_text()
    with refused(session, "Only the GM", NotYourSeat):
        session.export(tmp_path / "keys.jsonl", with_keys=True, seat="Sam")


def test_a_wrong_key_is_not_imported(export):
    path = export(with_keys=True)
    *lines, last = path.read_text().splitlines()
    path.write_text("\n".join([*lines, compact({**json.loads(last), "secret": "00"})]))
    with pytest.raises(Damaged, match="Key 3 is not the one"):
        imported(path)
    assert not path.with_suffix(".radlog").exists()


def test_a_players_export_can_be_read_and_verified_but_not_played(game, export):
    path = export(seat="Sam")
    assert "ambush" not in path.read_text()
    with imported(path) as copy:
        assert copy.status() == game.status(seat="Sam")
        verification = copy.verify(receipt=game.status().head)
        assert (verification.ok, verification.rerun, verification.proven) == (True, False, 2)
        assert "hidden numbers are unchecked" in verification.notes[0]
        with refused(copy, "read, not played"):
            copy.do("Ada practise")


def test_an_export_is_neither_played_nor_overwritten(export):
    session = Session.open(export())
    with refused(session, "import it into a new game"):
        session.do("note hm")
    with pytest.raises(BadFile, match="never overwrites"):
        export()


def test_an_export_saved_again_on_windows_still_opens(game, export):
    path = export(with_keys=True)
    path.write_text(path.read_text() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert Session.open(path).status() == game.status()


def _changed(lines):
    lines[BLOW - 1] = lines[BLOW - 1].replace('"value":3', '"value":0')


def _dropped(lines):
    del lines[BLOW - 1]


def _reordered(lines):
    lines.insert(BLOW, lines.pop(BLOW - 1))


def _cut_short(lines):
    lines[BLOW - 1] = lines[BLOW - 1][:50]


def _secret_changed(lines):
    lines[SECRET - 1] = lines[SECRET - 1].replace("ambush", "picnic")


@pytest.mark.parametrize(
    ("tamper", "record", "words"),
    [
        (_changed, BLOW, "has been altered"),
        (_dropped, BLOW, "missing or out of order"),
        (_reordered, BLOW, "missing or out of order"),
        (_cut_short, BLOW, "not a record"),
        (_secret_changed, SECRET, "sealed part"),
    ],
)
def test_a_broken_chain_names_the_first_bad_record(export, tamper, record, words):
    path = export()
    lines = path.read_text().splitlines()
    tamper(lines)
    path.write_text("\n".join(lines))
    with pytest.raises(Damaged, match=words) as caught:
        Session.open(path)
    assert caught.value.record == record


def test_a_row_deleted_from_a_game_file_is_named(export):
    path = export()
    imported(path).close()
    with closing(sqlite3.connect(path.with_suffix(".radlog"))) as database, database:
        database.execute("DELETE FROM stored_events WHERE originator_version = ?", [BLOW])
    with pytest.raises(Damaged, match=f"Record {BLOW} is missing"):
        Session.open(path.with_suffix(".radlog"))


def event(place, **fields):
    return lambda record: record["events"][place].update(fields)


def _better_face(record):
    record["events"][0]["faces"][0] = record["events"][0]["faces"][0] % 1000 + 1


def _total_without_dice(record):
    del record["command"], record["events"][0]


@pytest.mark.parametrize(
    ("seat", "record", "change", "words"),
    [
        ("table", PRACTICE, _better_face, "but key 1 gives"),
        ("table", LAST, event(0, n=5), "skips or repeats a draw"),
        ("table", LAST, event(0, key=1), "not on the key then in use"),
        ("table", REVEAL, event(1, key=1), "commits to key 1 again"),
        ("table", 1, event(1, commitment="00"), "Key 1 is not the one"),
        ("gm", BLOW, event(0, value=0), "differs when run again"),
        ("gm", BLOW, lambda record: record.update(seat="Sam"), "would be refused"),
        ("gm", FREE_ROLL, event(1, total=1001), "differs when run again"),
        ("gm", FREE_ROLL, _total_without_dice, "has no command"),
    ],
)
def test_a_forgery_with_a_sound_chain_is_named(export, seat, record, change, words):
    verification = forge(export(), record, change).verify(seat=seat)
    assert (verification.ok, verification.record) == (False, record)
    assert words in verification.problem


def test_a_roll_on_a_key_that_was_already_public_is_named(export):
    path = export()
    forge(path, REVEAL, lambda record: record["events"].pop())
    verification = forge(path, LAST, event(0, key=1)).verify(seat="table")
    assert (verification.record, "already public" in verification.problem) == (LAST, True)


def test_only_a_receipt_shows_that_the_end_was_cut_off(game, export):
    path = export()
    path.write_text("\n".join(path.read_text().splitlines()[:-1]))
    cut = Session.open(path)
    assert cut.verify().ok
    assert cut.verify(receipt=game.records()[BLOW].hash[:12].upper()).ok
    assert "cut or rewritten" in cut.verify(receipt=game.status().head).problem
    with pytest.raises(Refused, match="at least its first 12"):
        cut.verify(receipt="a")


def test_a_game_from_a_later_format_asks_for_an_upgrade(export):
    with pytest.raises(BadFile, match="Upgrade radlog"):
        forge(export(), 1, event(0, format=99))


def test_new_rules_neither_change_nor_break_an_old_game(game, export, monkeypatch):
    path, status = export(), game.status()
    monkeypatch.setattr(duel_rules.Practise, "run", None)
    monkeypatch.setattr(duel_rules.RULES, "version", 2)
    old = Session.open(path)
    assert old.status() == status
    assert (old.verify().ok, old.verify().rerun) == (True, False)


def test_a_whole_fight_with_undos_and_keys_verifies_for_everybody():
    session = fight("auto 9", "undo", "phrase salt", "undo", "redo", "reveal secret", "auto")
    session.reveal()
    for seat in ("gm", "Ada"):
        verification = session.verify(seat=seat)
        assert (verification.ok, verification.unrevealed) == (True, 0)
