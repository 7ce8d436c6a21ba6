"""A game as JSON Lines: its records as they are stored and, on request, its keys."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from ..domain.refusal import Damaged
from .codec import Key, Line, encode
from .files import file_errors, new_file

_line = msgspec.json.Decoder(Line).decode
_key = msgspec.json.Decoder(Key).decode


def write_export(path: Path, lines: Iterable[Line], keys: Iterable[Key]) -> None:
    with new_file(path) as file:
        file.writelines(encode(item) + b"\n" for items in (lines, keys) for item in items)


def read_export(path: Path) -> tuple[list[Line], list[Key]]:
    lines: list[Line] = []
    keys: list[Key] = []
    with file_errors(path, "read"), path.open(encoding="utf-8-sig") as file:
        for number, text in enumerate(file, 1):
            try:
                if text.lstrip().startswith('{"key"'):
                    keys.append(_key(text))
                elif text.strip():
                    lines.append(_line(text))
            except (msgspec.MsgspecError, RecursionError) as error:
                problem = f"Line {number} of {path} is not a record of a game: {error}."
                raise Damaged(problem, len(lines) + 1) from None
    return lines, keys
