import errno
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from core_kit import duel, refused, rolls
from file_kit import forged, sql

from radlog.session import BadFile, Damaged, Session
from radlog.session.store import sqlite_connection


@pytest.fixture
def path(tmp_path):
    duel("note one", path=tmp_path / "game.radlog").close()
    return tmp_path / "game.radlog"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@contextmanager
def room_for(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_kill_at_any_instant_loses_nothing_acknowledged(long_run):
    assert "every file verified" in long_run("stress_kills.py", 15)


def test_a_kill_while_a_game_is_made_leaves_its_name_free(tmp_path):
    dying = """if True:
        import os
        from radlog.session import Session
        from radlog.session.store import database
        database.DatabaseStore.append = lambda *_: os._exit(9)
        Session.new("game.radlog", rules="rad-hack")"""
    assert subprocess.run([sys.executable, "-c", dying], cwd=tmp_path).returncode == 9
    duel(path=tmp_path / "game.radlog").close()


def test_a_full_disk_is_named_and_play_resumes_once_there_is_room(path):
    long_note = "note " + "æ" * 9_000
    with Session.open(path) as session:
        with refused(session, "may be full. Nothing was lost"), room_for(path.stat().st_size):
            session.do(long_note)
        session.do(long_note)
        assert session.verify().records == 5
    assert list(contents(path.parent)) == [path.name]


def test_a_full_disk_leaves_no_half_of_a_new_file(tmp_path):
    session = duel()
    for write, name in ((session.backup, "copy.radlog"), (session.export, "copy.jsonl")):
        with pytest.raises(BadFile, match=f"Cannot write .*{name}"), room_for(500):
            write(tmp_path / name)
    assert not contents(tmp_path)


def test_a_game_can_be_made_on_a_disk_without_links(tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "hardlink_to", unsupported)
    with duel("note one", path=tmp_path / "stick.radlog") as session:
        assert session.verify().ok
    assert list(contents(tmp_path)) == ["stick.radlog"]


def test_a_read_only_game_is_read_but_not_played(path):
    path.chmod(0o444)
    with Session.open(path) as session:
        with pytest.raises(BadFile, match="the file is read-only"):
            session.do("note two")
        path.chmod(0o644)
        session.do("note two")
        assert session.verify().records == 5


def test_a_game_that_another_program_holds_is_played_once_it_lets_go(path, monkeypatch):
    monkeypatch.setattr(sqlite_connection, "LOCK_SECONDS", 0.05)
    with Session.open(path) as session:
        with closing(sqlite3.connect(path)) as browser:
            browser.executescript("BEGIN; SELECT * FROM stored_events")
            with refused(session, "another program has kept it locked"):
                session.do("Ada practise")
        assert rolls(session.do("Ada practise"))[0].n == 0


def test_a_new_game_is_not_put_beside_an_old_games_journal(tmp_path):
    (tmp_path / "game.radlog-journal").write_bytes(b"old")
    with pytest.raises(BadFile, match="left from a game of that name"):
        duel(path=tmp_path / "game.radlog")
    assert list(contents(tmp_path)) == ["game.radlog-journal"]


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_another_programs_database_is_left_as_it_is(tmp_path, journal):
    (crashed := tmp_path / "crashed").mkdir()
    with closing(sqlite3.connect(tmp_path / "shop.db")) as shop:
        shop.executescript(f"PRAGMA journal_mode={journal}; CREATE TABLE stored_events (a)")
        for file in tmp_path.glob("shop.db*"):
            shutil.copy(file, crashed)
    before = contents(crashed)
    with pytest.raises(BadFile, match="not a radlog game"):
        Session.open(crashed / "shop.db")
    with pytest.raises(BadFile, match="Nothing can be saved"):
        Session.recover(crashed / "shop.db", crashed / "saved.radlog")
    assert contents(crashed) == before


@pytest.mark.parametrize(
    ("name", "words"),
    [(".", "a folder"), ("no/such.radlog", "No such file"), ("a\0b", "no file has such a name")],
)
def test_a_path_that_is_no_file_is_named(tmp_path, name, words):
    with pytest.raises(BadFile, match=words):
        Session.open(tmp_path / name)


@pytest.mark.parametrize("keep", [200, 16_384, 40_000, -1])
def test_a_cut_file_is_named(path, keep):
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(Damaged, match=r"game.radlog: The file is cut short.*radlog recover"):
        Session.open(path)


@pytest.mark.parametrize(
    "code",
    [
        "CREATE TRIGGER t AFTER INSERT ON stored_events BEGIN DELETE FROM stored_events; END",
        "DROP TABLE stored_events; CREATE VIEW stored_events AS "
        "WITH RECURSIVE forever(n) AS (SELECT 1 UNION ALL SELECT n FROM forever) "
        "SELECT * FROM forever",
    ],
    ids=["trigger", "view"],
)
def test_code_in_a_strangers_file_is_never_run(path, code):
    sql(path, code)
    with pytest.raises(Damaged, match="tables are not those of a game"):
        Session.open(path)


def test_nothing_that_a_strangers_file_names_is_imported(path, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("raise SystemExit('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    sql(path, "UPDATE stored_events SET topic = 'planted:Key' WHERE originator_id = 'keys'")
    with pytest.raises(Damaged, match="cannot be read"), Session.open(path) as session:
        session.do("roll d6")
    for n, change, words in [
        (1, {"rules": "planted:RULES"}, "The ruleset 'planted:RULES' is not installed"),
        (4, {"type": "planted:Event"}, "Record 4 cannot be read"),
    ]:
        export = forged(duel("note one"), tmp_path / f"{n}.jsonl", n, change)
        with pytest.raises(BadFile, match=words):
            Session.open(export)


def test_a_damaged_entry_of_the_index_cannot_hide_the_last_record(tmp_path):
    path = tmp_path / "game.radlog"
    with Session.new(path, scenario="reference-fight", seed="index") as game:
        last = game.auto(7).story[-1].n
    data = path.read_bytes()
    # In the table the stream's name is followed by the number and a topic, and here by two numbers.
    (entry,) = re.finditer(b"game%c(?!record)" % last, data)
    path.write_bytes(data[: entry.start()] + b"n" + data[entry.start() + 1 :])
    with pytest.raises(Damaged, match="index of records"):
        Session.open(path)
