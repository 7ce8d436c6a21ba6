"""A journal that a kill has left is played into its own file, and into no other."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from core_kit import duel
from kit import play

from radlog.session import BadFile, Damaged, Session
from radlog.session.store.sqlite_connection import PAGE_SIZE


def notes(word, many=12):
    return [f"secret note {word} {n} {'lorem ' * 300}" for n in range(many)]


@pytest.fixture
def path(tmp_path):
    duel(*notes("first"), path=tmp_path / "game.radlog").close()
    return tmp_path / "game.radlog"


def cut_off(path):
    """Leave the file and its journal as a kill in the middle of a large write does."""
    live = shutil.copyfile(path, path.with_name("live"))
    with closing(sqlite3.connect(live, isolation_level=None)) as writer:
        writer.executescript(
            "PRAGMA cache_size=1; BEGIN; UPDATE stored_events SET state = zeroblob(9000)"
        )
        shutil.copyfile(live, path)
        return shutil.copyfile(f"{live}-journal", Path(f"{path}-journal"))


def records(path):
    with Session.open(path) as session:
        return session.records()


def test_a_files_own_journal_mends_it(path):
    before = path.read_bytes()
    journal = cut_off(path)
    assert path.read_bytes() != before
    records(path)
    assert (path.read_bytes(), journal.exists()) == (before, False)


def test_a_half_written_page_is_mended_though_sqlite_finds_no_fault_in_it(path):
    before = path.read_bytes()
    cut_off(path)
    at = before.rindex(b"first 2 ")
    path.write_bytes(before[:at] + bytes(8) + before[at + 8 :])
    records(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("copy", ["backup", "older", "newer", "another game"])
def test_a_copy_put_over_a_killed_game_opens_as_it_is(path, copy):
    other = path.with_name("other.radlog")
    if copy == "another game":
        duel(*notes("other"), path=other).close()
    elif copy == "backup":
        with Session.open(path) as session:
            session.backup(other)
    else:
        shutil.copyfile(path, other)
    with Session.open(other if copy == "newer" else path) as session:
        play(session, *notes("later", 1 if copy == "newer" else 9))
    journal = cut_off(path)
    shutil.copyfile(other, path)
    assert records(path) == records(other)
    assert (path.read_bytes(), journal.exists()) == (other.read_bytes(), False)


def test_a_session_that_is_open_does_not_play_it_either(path):
    with Session.open(path) as session:
        session.backup(backup := path.with_name("backup.radlog"))
        cut_off(path)
        shutil.copyfile(backup, path)
        session.status()
        assert path.read_bytes() == backup.read_bytes()


def test_a_damaged_copy_is_not_damaged_further(path):
    duel(*notes("other", 40), path=(other := path.with_name("other.radlog"))).close()
    journal = cut_off(path)
    path.write_bytes(cut := other.read_bytes()[: 7 * PAGE_SIZE])
    with pytest.raises(Damaged, match="radlog recover"):
        Session.open(path)
    assert Session.recover(path, path.with_name("saved.radlog")).records > 10
    assert (path.read_bytes(), journal.exists()) == (cut, True)


def test_the_journal_of_a_command_under_way_is_left_alone(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.executescript("BEGIN; DELETE FROM stored_events")
        assert records(path)
        assert Path(f"{path}-journal").stat().st_size


def test_a_database_browsers_log_is_not_played_into_a_copy(path):
    before = path.read_bytes()
    live = shutil.copyfile(path, path.with_name("live"))
    with closing(sqlite3.connect(live)) as browser:
        browser.executescript("PRAGMA journal_mode=WAL; VACUUM")
        assert records(live) == records(path)
        shutil.copyfile(f"{live}-wal", f"{path}-wal")
    with pytest.raises(BadFile, match="-wal is left from another file"):
        Session.open(path)
    assert path.read_bytes() == before
