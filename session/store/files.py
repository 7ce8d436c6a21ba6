"""Reading and writing users' files, with refusals that name the cause."""

import os
import secrets
from collections.abc import Generator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from ...domain.refusal import BadFile

Place = str | os.PathLike[str]
"""A file as a user names it or, for a game, a URL."""


def is_url(place: Place) -> bool:
    return isinstance(place, str) and place.lower().startswith(("postgresql://", "postgres://"))


def user_path(place: Place) -> Path:
    """Every path that a user gives passes here, because only some shells expand a leading ~."""
    if is_url(place):
        raise BadFile(f"{place} is a game on a server, and a file is needed here.")
    try:
        return Path(place).expanduser()
    except (RuntimeError, ValueError):
        # A name such as ~draft.toml is nobody's home folder.
        return Path(place)


@contextmanager
def file_errors(path: Path, doing: str) -> Generator[None]:
    if "\0" in str(path):
        raise BadFile(f"Cannot {doing} {path}: no file has such a name.")
    try:
        yield
    except FileExistsError:
        raise BadFile(f"{path} already exists, and radlog never overwrites a file.") from None
    except OSError as error:
        raise BadFile(f"Cannot {doing} {path}: {error.strerror}.") from None


def read_bytes(path: Path) -> bytes:
    with file_errors(path, "read"), path.open("rb") as file:
        return file.read(path.stat().st_size)


def free_path(folder: Path, stem: str, ending: str, gap: str = "-") -> Path:
    """The first of NAME, NAME-2, NAME-3 and so on that nothing in the folder has."""
    stems = chain([stem], (f"{stem}{gap}{n}" for n in count(2)))
    return next(path for it in stems if not os.path.lexists(path := folder / f"{it}{ending}"))


@contextmanager
def new_file(path: Path) -> Generator[BinaryIO]:
    """Write a file that does not yet exist."""
    with new_path(path) as draft, draft.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def new_path(path: Path) -> Generator[Path]:
    """Give an empty draft, which takes the name `path` once it is whole."""
    with file_errors(path, "write"):
        if os.path.lexists(path):
            raise FileExistsError
        game, _, ending = str(path).rpartition("-")
        if ending in ("journal", "wal", "shm") and Path(game).is_file():
            raise BadFile(f"{path} could be deleted as {game}'s scratch file. Choose another name.")
        draft = path.with_name(f".radlog-{secrets.token_hex(6)}.part")
        draft.touch(exist_ok=False)
        try:
            yield draft
            _publish(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def _publish(draft: Path, path: Path) -> None:
    try:
        # Unlike renaming, linking never replaces a file.
        path.hardlink_to(draft)
    except OSError:
        # Memory sticks have no links. Claim the name, which fails if it is taken, and move in.
        path.touch(exist_ok=False)
        draft.replace(path)
    # The name must reach the disk too, on systems that can be told so.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_new(place: Place, content: bytes) -> None:
    with new_file(user_path(place)) as file:
        file.write(content)
