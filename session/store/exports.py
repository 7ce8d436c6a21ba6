"""A game as JSON Lines: its records as they are stored and, on request, its keys."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from ...domain.refusal import BadFile, Damaged
from ...projections.records import NOTHING
from .codec import RECORD_BYTES, UNREADABLE, Key, Line, encode
from .files import file_errors, new_file

_LONGEST_LINE = 2 * RECORD_BYTES


class _Exported(Struct, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    hash: str
    public: Raw
    sealed: Raw = NOTHING


_exported = msgspec.json.Decoder(_Exported).decode
_key = msgspec.json.Decoder(Key).decode


def as_json_lines(lines: Iterable[Line], keys: Iterable[Key] = ()) -> Iterator[bytes]:
    for line in lines:
        sealed = Raw(line.sealed) if line.sealed else NOTHING
        yield encode(_Exported(line.hash, Raw(line.public), sealed)) + b"\n"
    for key in keys:
        yield encode(key) + b"\n"


def write_export(path: Path, lines: Iterable[Line], keys: Iterable[Key]) -> None:
    if path.suffix.lower() == ".radlog":
        raise BadFile(
            f"{path} would be taken for a game. Name an export NAME.jsonl, "
            "or copy the game with `radlog backup`."
        )
    with new_file(path) as file:
        file.writelines(as_json_lines(lines, keys))


def read_export(path: Path) -> tuple[list[Line], list[Key]]:
    lines: list[Line] = []
    keys: list[Key] = []
    for number, text in _texts(path):
        try:
            item = _item(text)
        except UNREADABLE as error:
            if text.startswith("SQLite format 3\0"):
                raise BadFile(
                    f"{path} is a game or another database, not an export. "
                    "`radlog backup` copies a game."
                ) from None
            if not lines and "\0" in text:
                raise BadFile(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
            problem = f"Line {number} is not a record of a game: {error}."
            raise Damaged(problem, len(lines) + 1) from None
        lines.append(item) if isinstance(item, Line) else keys.append(item)
    if not lines:
        raise BadFile(f"{path} is empty: it holds no record.")
    return lines, keys


def begins_as_an_export(path: Path) -> bool:
    with file_errors(path, "read"):
        return path.is_file() and next((it.lstrip()[0] in "{[" for _, it in _texts(path)), False)


def salvage_export(path: Path) -> Iterator[Line | Key]:
    """Every line that can still be read."""
    for _, text in _texts(path):
        with suppress(*UNREADABLE):
            yield _item(text)


def _texts(path: Path) -> Iterator[tuple[int, str]]:
    # A bad byte spoils its own line, and not the sound ones that were read along with it.
    with file_errors(path, "read"), path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, text in enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), 1):
            if not text.isspace():
                yield number, text


def _item(text: str) -> Line | Key:
    if not text.startswith('{"hash":"'):
        # The hashes are over compact JSON, and other tools write it with spaces and escapes.
        text = encode(msgspec.json.decode(text)).decode()
    if text.startswith(('{"key"', '{"secret"', '{"seed"')):
        return _key(text)
    line = _exported(text)
    return Line(line.hash, bytes(line.public), bytes(line.sealed))
