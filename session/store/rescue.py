"""Saving an open game whose file is deleted, damaged or replaced, as a sync tool may do."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os.path import lexists
from pathlib import Path

from ...domain.refusal import BadFile, Damaged
from ...domain.text.names import counted
from ..diagnostics import warn
from .codec import Key, Line
from .database import DatabaseStore
from .files import free_path
from .interface import LostTheRace, SeatLink, Unavailable
from .pictures import Picture, named_in, pictures_for
from .sqlite import SqliteStore

# A file that is just being swapped is missing or half there for a moment.
PAUSES = (0.05, 0.15, 0.3, 0.5)


class RescuingStore:
    """It remembers all that it has seen in a store, and notices when the store has lost it.

    It then saves the game as a new file. Reading goes on from memory, and writing is refused for
    as long as the store lacks the game.
    """

    def __init__(self, store: DatabaseStore) -> None:
        self.name, self._store = store.name, store
        self._file = store.path if isinstance(store, SqliteStore) else None
        self._lines: list[Line] = []
        self._keys: list[Key] = []
        self._links: list[SeatLink] = []
        self._pictures: dict[str, Picture] = {}
        self._loss = ""
        self._saved_as: Path | None = None

    def lines(self, after: int) -> Iterator[Line]:
        self._look()
        return iter(self._lines[after:])

    def home(self) -> str:
        return self._store.home()

    def keys(self) -> list[Key]:
        if not self._loss:
            self._read_keys()
        return list(self._keys)

    def picture(self, hash: str) -> Picture | None:
        if hash not in self._pictures:
            try:
                if found := self._store.picture(hash):
                    self._pictures[hash] = found
            except BadFile:
                if not self._loss:
                    raise
        return self._pictures.get(hash)

    def append(
        self,
        after: int,
        lines: Sequence[Line],
        keys: Sequence[Key],
        pictures: Sequence[Picture] = (),
    ) -> None:
        self._require_the_game()
        if after != len(self._lines):
            raise LostTheRace
        self._store.append(after, lines, keys, pictures)
        self._keys += keys
        self._lines += lines
        self._pictures |= {it.hash: it for it in pictures}

    def links(self) -> list[SeatLink]:
        self._look()
        while not self._loss:
            stored = self._store.links()
            # A copy that was swapped in must neither lock a seat out nor revive a revoked link.
            missing = next((it for it in self._links if it not in stored), None)
            if missing is None:
                self._links = stored
                break
            with suppress(LostTheRace):
                self._store.add_link(len(stored), missing)
        return list(self._links)

    def add_link(self, after: int, link: SeatLink) -> None:
        self._require_the_game()
        self._store.add_link(after, link)
        self._links.append(link)

    def close(self) -> None:
        """This is the last chance to notice a loss. A server that is down is not waited for."""
        try:
            if self._file and self._lines:
                with suppress(BadFile):
                    self._require_the_game()
        finally:
            self._lines, self._loss = [], ""
            self._store.close()

    def _look(self) -> None:
        """Take in what other writers have added, or save the game if the store has lost it."""
        loss = self._catch_up()
        if loss and not self._loss:
            for pause in PAUSES:
                time.sleep(pause)
                if not (loss := self._catch_up()):
                    return
            self._loss, self._saved_as = loss, None
            warn(self._rescue(), game=self.name)
        self._loss = loss

    def _catch_up(self) -> str:
        """Return what has happened to the game, or nothing if it is all still there."""
        known = len(self._lines)
        try:
            found = list(self._store.lines(max(known - 1, 0)))
            if known and found[:1] != self._lines[-1:]:
                return "was replaced by an older or a different copy"
            if new := found[1:] if known else found:
                # The keys are read now, because they cannot be once the file is gone.
                with suppress(Damaged):
                    self._read_keys()
                self._lines += new
        except BadFile as refusal:
            if not known or (isinstance(refusal, Unavailable) and not self._loss):
                raise
            gone = self._file and not lexists(self._file)
            return "was moved or deleted" if gone else "was overwritten or damaged"
        return ""

    def _read_keys(self) -> None:
        self._keys = list({it.key: it for it in (*self._keys, *self._store.keys())}.values())

    def _require_the_game(self) -> None:
        self._look()
        if self._loss:
            raise BadFile(self._rescue())

    def _rescue(self) -> str:
        """Save the game unless that is done already, and say how things stand."""
        what = f"{self.name} {self._loss} while it was open."
        if not (self._saved_as and lexists(self._saved_as)):
            try:
                self._saved_as = self._save()
            except (BadFile, OSError) as error:
                return f"{what} Keep it open, and export it: it could not be saved. {error}"
        unread = len({*named_in(self._lines)} - {*self._pictures})
        lost = f"Only {counted(unread, 'picture')} went with it" if unread else "Nothing is lost"
        return (
            f"{what} {lost}: all {len(self._lines):,} records are saved in "
            f"{self._saved_as}. Open that file to play on."
        )

    def _save(self) -> Path:
        try:
            return self._save_in(self._file.parent if self._file else Path.cwd())
        except (BadFile, OSError):
            from tempfile import mkdtemp

            # The folder may have gone with the file, or its disk may be full.
            return self._save_in(Path(mkdtemp(prefix="radlog-")))

    def _save_in(self, folder: Path) -> Path:
        stem = self._file.stem if self._file else re.sub(r"\W+", "-", self.name)
        path = free_path(folder, f"{stem}-rescued", ".radlog")
        pictures = list(pictures_for(self._lines, self.picture))
        copy = SqliteStore.create(path, self._lines, self._keys, pictures)
        # The links come along, so that the players' phones work when the copy is served.
        with suppress(BadFile):
            for after, link in enumerate(self._links):
                copy.add_link(after, link)
        copy.close()
        return path
