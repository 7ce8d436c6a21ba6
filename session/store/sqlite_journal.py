"""Keeping SQLite from playing another file's journal into a game.

A command that is cut off leaves GAME-journal, from which SQLite puts back the pages that the
command had changed. SQLite goes by the name alone, so it would also put those pages into a backup
that was copied over the game. Nothing in a journal says for certain whose it is, so we go by
what it does: it is played only if the file is broken without it and whole with it.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from ...domain.refusal import BadFile, Damaged
from ..diagnostics import report
from .codec import UNREADABLE, Line, chain
from .rows import read_row
from .sqlite_connection import PAGE_SIZE, connect, has_a_games_tables, peek

# This byte of SQLite's header is 2 in a file that uses a write-ahead log.
_WAL_MARK = 18


def check_journals(path: Path) -> None:
    """Call this before any connection that could write to the file."""
    _refuse_a_strange_wal(path)
    journal = Path(f"{path}-journal")
    if not (journal.exists() and _would_be_played(path)):
        return
    whole = _is_whole(path)
    mends = not whole and _is_mended_by(journal, path)
    # Another process may have dealt with it meanwhile, and have a journal of its own by now.
    if mends or not _would_be_played(path):
        return
    if not whole:
        raise Damaged(f"The file is damaged, and {journal.name} does not mend it.")
    report("journal dropped", game=str(path))
    _drop(journal, path)


def _refuse_a_strange_wal(path: Path) -> None:
    """A database browser may leave a write-ahead log, which SQLite also trusts by its name."""
    wal = Path(f"{path}-wal")
    if wal.exists() and wal.stat().st_size:
        with peek(path) as file:
            if file.serialize()[_WAL_MARK] != 2:
                raise BadFile(
                    f"{wal} is left from another file of that name, and would damage this game. "
                    "Move it away and try again."
                )


def _would_be_played(path: Path) -> bool:
    """A read-only connection tells a journal that was left behind from one that is in use."""
    try:
        with closing(connect(path, "ro")) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        if error.sqlite_errorname == "SQLITE_READONLY_ROLLBACK":
            return True
        raise
    return False


def _is_whole(path: Path) -> bool:
    with suppress(sqlite3.Error, Damaged, *UNREADABLE), peek(path) as file:
        return (
            has_a_games_tables(file)
            and file.execute("PRAGMA page_count").fetchone()[0] * PAGE_SIZE == path.stat().st_size
            and file.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            and _rows_are_whole(file)
        )
    return False


def _rows_are_whole(file: sqlite3.Connection) -> bool:
    """SQLite's own check does not look inside a row, where a half-written page may end."""
    head = ""
    query = "SELECT topic, state FROM stored_events ORDER BY originator_id, originator_version"
    for topic, state in file.execute(query):
        if isinstance(line := read_row(topic, state), Line):
            if (head := chain(head, line.public)) != line.hash:
                return False
            if line.sealed:
                msgspec.json.decode(line.sealed)
    return True


def _is_mended_by(journal: Path, path: Path) -> bool:
    """Try it out on a copy."""
    import shutil
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="radlog-") as folder, suppress(FileNotFoundError, sqlite3.Error):
        shutil.copyfile(journal, Path(folder, "game-journal"))
        copy = shutil.copyfile(path, Path(folder, "game"))
        with closing(connect(copy, "rw")) as connection:
            connection.execute("PRAGMA schema_version")
        return _is_whole(copy)
    return False


def _drop(journal: Path, path: Path) -> None:
    """SQLite ignores an empty journal, and deletes it under a lock when the mode changes."""
    with suppress(FileNotFoundError):
        os.truncate(journal, 0)
    with closing(connect(path, "rw")) as connection:
        connection.executescript("PRAGMA journal_mode=TRUNCATE; PRAGMA journal_mode=DELETE")
