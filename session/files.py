"""Reading and writing users' files, with refusals that name the cause."""

from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..domain.refusal import BadFile


@contextmanager
def file_errors(path: Path, doing: str) -> Generator[None]:
    try:
        yield
    except FileExistsError:
        raise BadFile(f"{path} already exists, and radlog never overwrites a file.") from None
    except OSError as error:
        raise BadFile(f"Cannot {doing} {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadFile(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from None


def read_text(path: Path) -> str:
    with file_errors(path, "read"):
        return path.read_text(encoding="utf-8-sig")


@contextmanager
def new_file(path: Path) -> Generator[BinaryIO]:
    """Create a file that does not yet exist, and take it away again if writing fails."""
    with file_errors(path, "write"):
        file = path.open("xb")
        try:
            with file:
                yield file
        except BaseException:
            path.unlink()
            raise
