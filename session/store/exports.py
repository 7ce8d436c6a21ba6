"""A game as JSON Lines: its stored records, their pictures and, on request, its keys."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from ...domain.refusal import BadFile, Damaged
from ...projections.records import NOTHING
from .codec import RECORD_BYTES, UNREADABLE, Key, Line, encode, number_of
from .file_kinds import EXPORT, kind_of_file, wrong_kind
from .files import file_errors, new_file
from .pictures import Picture
from .respelling import as_hashed, is_reordered

_LONGEST_LINE = 2 * RECORD_BYTES
_NOT_BETWEEN_ITEMS = re.compile(r"[^\s,\[\]\x1e]")
_NEXT_ITEM = re.compile(r'\{\s*"(hash|key|picture)"|\Z')


class Reordered(BadFile):
    """An export's keys were moved, so it cannot be told whether its values are sound."""


class _Exported(Struct, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    hash: str
    public: Raw
    sealed: Raw = NOTHING


class _Kind(Struct, gc=False):
    secret: Raw = NOTHING
    picture: Raw = NOTHING


class _ExportedPicture(Struct, gc=False):
    picture: str
    data: bytes


def as_json_lines(
    lines: Iterable[Line], pictures: Iterable[Picture], keys: Iterable[Key] = ()
) -> Iterator[bytes]:
    for line in lines:
        sealed = Raw(line.sealed) if line.sealed else NOTHING
        yield encode(_Exported(line.hash, Raw(line.public), sealed)) + b"\n"
    for it in pictures:
        yield encode(_ExportedPicture(it.hash, it.data)) + b"\n"
    for key in keys:
        yield encode(key) + b"\n"


def write_export(path: Path, content: Iterable[bytes]) -> None:
    if path.suffix.lower() == ".radlog":
        raise BadFile(
            f"{path} would be taken for a game. Name an export NAME.jsonl, "
            "or copy the game with `radlog backup`."
        )
    with new_file(path) as file:
        file.writelines(content)


def read_export(path: Path) -> tuple[list[Line], list[Key], list[Picture]]:
    """A line that fits the chain in no spelling is passed on as it is, for the chain's check."""
    lines: list[Line] = []
    keys: list[Key] = []
    pictures: list[Picture] = []
    sound = True
    for number, text in _texts(path):
        try:
            item = _item(text)
        except UNREADABLE as error:
            raise _unreadable(path, number, len(lines) + 1, text, error) from None
        if isinstance(item, Key):
            keys.append(item)
            continue
        if isinstance(item, Picture):
            pictures.append(item)
            continue
        fitting = sound and as_hashed(item, lines[-1].hash if lines else "")
        if sound and not fitting and is_reordered(item):
            raise Reordered(
                f"{path}: the keys on line {number} have been sorted or moved, as `jq -S` does. "
                "The hashes depend on their order, so use the export as radlog wrote it."
            )
        sound = bool(fitting)
        lines.append(fitting or item)
    if not lines:
        raise BadFile(f"{path} is empty: it holds no record.")
    return lines, keys, pictures


def begins_as_an_export(path: Path) -> bool:
    with file_errors(path, "read"):
        return kind_of_file(path) == EXPORT


def salvage_export(path: Path) -> Iterator[Line | Key | Picture]:
    """Yield every line that can still be read, respelled for as far as the chain holds."""
    items: list[Line | Key | Picture] = []
    for _, text in _texts(path):
        with suppress(*UNREADABLE):
            items.append(_item(text))
    yield from (it for it in items if not isinstance(it, Line))
    heads = {0: ""}
    for line in sorted((it for it in items if isinstance(it, Line)), key=number_of):
        n = number_of(line)
        if fitting := n - 1 in heads and as_hashed(line, heads[n - 1]):
            heads[n] = line.hash
        yield fitting or line


def _texts(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each item's text, with the number of the line that it begins on."""
    # A bad byte spoils its own line, and not the sound ones that were read along with it.
    with (
        file_errors(path, "read"),
        path.open(encoding="utf-8-sig", errors="surrogateescape") as file,
    ):
        lines = enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), 1)
        filled = ((number, text) for number, text in lines if not text.isspace())
        number, text = next(filled, (0, ""))
        if text.lstrip().startswith(("{", "[")) and not _is_one_object(text):
            yield from _split(text + file.read(), number)
        elif text:
            yield number, text
            yield from filled


def _is_one_object(text: str) -> bool:
    with suppress(*UNREADABLE):
        return isinstance(json.loads(text), dict)
    return False


def _split(text: str, number: int) -> Iterator[tuple[int, str]]:
    """Find the items of an export that was indented, joined up or made into one list."""
    decoder, counted, end = json.JSONDecoder(), 0, 0
    while found := _NOT_BETWEEN_ITEMS.search(text, end):
        start = found.start()
        try:
            _, end = decoder.raw_decode(text, start)
        except UNREADABLE:
            end = next(_NEXT_ITEM.finditer(text, start + 1)).start()
        number, counted = number + text.count("\n", counted, start), start
        yield number, text[start:end]


def _item(text: str) -> Line | Key | Picture:
    kind = msgspec.json.decode(text, type=_Kind)
    if kind.secret:
        return msgspec.json.decode(text, type=Key, strict=False)
    if kind.picture:
        exported = msgspec.json.decode(text, type=_ExportedPicture)
        if not (picture := Picture(exported.data)).is_the(exported.picture):
            raise ValueError("it holds a picture that has been altered")
        return picture
    line = msgspec.json.decode(text, type=_Exported)
    return Line(line.hash, bytes(line.public), bytes(line.sealed))


def _unreadable(path: Path, number: int, record: int, text: str, error: Exception) -> BadFile:
    if record == 1:
        kind = kind_of_file(path)
        if kind not in (None, EXPORT):
            return wrong_kind(path, kind, "an export")
        if "\0" in text:
            return BadFile(f"{path} is not UTF-8 text. Save it as UTF-8.")
    if isinstance(error, UnicodeError):
        return Damaged(
            f"Record {record}, on line {number}, is not UTF-8 text. "
            "If the export was saved in another encoding, save it as UTF-8.",
            record,
        )
    return Damaged(f"Line {number} is not a record of a game: {error}.", record)
