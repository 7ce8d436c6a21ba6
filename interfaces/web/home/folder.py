"""A folder of games.

A request never gives a path. It names a file that the folder lists, or gives a title from which
the name of a new file is made. Links are not listed, as they may lead out of the folder.
"""

import os
import re
import sys
import unicodedata
from collections.abc import Generator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ....domain.refusal import BadFile, Refused
from ....session import Session
from ....session.journal import pictures_left_out
from ....session.scenario_files.loading import ScenarioFile, read_scenario
from ....session.store.file_kinds import EXPORT, GAME, kind_of
from ....session.store.files import file_errors, free_path

ENDING = ".radlog"
BACKUPS = "backups"
_LONGEST_STEM = 50
_DEVICES_OF_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_TIME_OF_A_BACKUP = re.compile(r" \d{4}-\d\d-\d\d \d\d\.\d\d( \d+)?$")


class Listed(NamedTuple):
    path: Path
    changed: datetime


class GameFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()

    def games(self) -> list[Listed]:
        return _listing(self.path, ENDING)

    def backups(self) -> list[Listed]:
        folder = self.path / BACKUPS
        return _listing(folder, ENDING) if folder.is_dir() and not folder.is_symlink() else []

    def scenario_files(self) -> list[Listed]:
        return _listing(self.path, ".toml")

    def game(self, name: str) -> Path:
        return _named(name, self.games())

    def backup(self, name: str) -> Path:
        return _named(name, self.backups())

    def scenario(self, name: str) -> ScenarioFile:
        return read_scenario(_named(name, self.scenario_files()))

    def new_game(self, title: str, scenario: ScenarioFile | None, rules: str | None = None) -> Path:
        title = title.strip()
        fallback = (scenario.scenario.title or scenario.name) if scenario else ""
        path = _free_path(self.path, _stem(title or fallback))
        Session.new(path, scenario=scenario, rules=rules, title=title).close()
        return path

    def take_in(self, title: str, name: str, content: bytes) -> tuple[Path, str]:
        """A new game from the bytes of a scenario, a game or an export. `name` only labels them.

        With it comes a word to the GM, if anything was left out.
        """
        kind, stem = kind_of(content), _stem(Path(name).stem)
        ending = {GAME: ENDING, EXPORT: ".jsonl"}.get(kind or "")
        ending = ending or re.sub(r"[^a-zA-Z.]", "", Path(name).suffix)[:8] or ".toml"
        with self._draft(stem + ending, content) as draft:
            if kind not in (GAME, EXPORT):
                # With no folder, it cannot refer to other files.
                file = read_scenario(draft)._replace(folder=None)
                return self.new_game(title, file), pictures_left_out(file)
            path = _free_path(self.path, _stem(title.strip() or stem))
            if kind == EXPORT:
                Session.import_(draft, path).close()
            else:
                _copy(draft, path)
            return path, ""

    def back_up(self, name: str, session: Session) -> Path:
        folder = self.path / BACKUPS
        if folder.is_symlink():
            raise BadFile(f"{folder} is a link, and the home page writes only inside its folder.")
        with file_errors(folder, "make"):
            folder.mkdir(exist_ok=True)
        path = _free_path(folder, f"{self.game(name).stem} {datetime.now():%Y-%m-%d %H.%M}")
        session.backup(path)
        return path

    def restore(self, name: str) -> Path:
        """The backup becomes a game beside the one that it was made from, which stays as it is."""
        backup = self.backup(name)
        path = _free_path(self.path, f"{_TIME_OF_A_BACKUP.sub('', backup.stem)} restored")
        _copy(backup, path)
        return path

    def recovery_of(self, name: str) -> Path:
        return _free_path(self.path, f"{self.game(name).stem} recovered")

    @contextmanager
    def _draft(self, name: str, content: bytes) -> Generator[Path]:
        with (
            file_errors(self.path, "write in"),
            TemporaryDirectory(prefix=".radlog-", dir=self.path) as scratch,
        ):
            draft = Path(scratch, name)
            draft.write_bytes(content)
            try:
                yield draft
            except Refused as refusal:
                raise BadFile(str(refusal).replace(scratch + os.sep, "")) from None


def _listing(folder: Path, ending: str) -> list[Listed]:
    """The latest first."""
    with file_errors(folder, "read"), os.scandir(folder) as entries:
        found = [
            Listed(Path(it.path), datetime.fromtimestamp(it.stat().st_mtime))
            for it in entries
            if it.name.lower().endswith(ending) and it.is_file(follow_symlinks=False)
            # A Mac leaves hidden twins on a memory stick, and a page cannot show a broken name.
            if not it.name.startswith(".") and not re.search("[\ud800-\udfff]", it.name)
        ]
    return sorted(found, key=lambda it: it.changed, reverse=True)


def _named(name: str, listed: list[Listed]) -> Path:
    for it in listed:
        if it.path.name == name:
            return it.path
    raise BadFile(f"There is no {name!r} in this folder. It may have been moved or renamed.")


def _stem(title: str) -> str:
    """The words of a title, which make a file's name on every system."""
    letters = unicodedata.normalize("NFC", title).replace("'", "")
    letters = os.fsdecode(letters.encode(sys.getfilesystemencoding(), "ignore"))
    kept = (it if unicodedata.category(it)[0] in "LMN" or it == "-" else " " for it in letters)
    stem = " ".join("".join(kept)[:_LONGEST_STEM].split()).strip("- ") or "Game"
    return f"{stem} game" if _DEVICES_OF_WINDOWS.fullmatch(stem) else stem


def _free_path(folder: Path, stem: str) -> Path:
    return free_path(folder, stem, ENDING, gap=" ")


def _copy(game: Path, path: Path) -> None:
    with Session.open(game) as session:
        session.backup(path)
