"""Saying what a file is, when it was given in the place of another kind.

Advice that suits one kind destroys another: a game that is "saved as UTF-8" is lost.
"""

import re
from pathlib import Path

from ...domain.refusal import BadFile

GAME = "a game"
EXPORT = "an export of a game"
SCENARIO = "a scenario"
_BINARY = "a binary file"

_BEGINNING = 4_096
_MARKS = {
    rb"\ASQLite format 3\0.{52}RADL": GAME,
    rb"\ASQLite format 3\0": "another program's database",
    rb"\A\xd9\xd5\x05\xf9\x20\xa1\x63\xd7": "the journal of a game or another database",
    rb'\A(\xef\xbb\xbf)?[\s\[]*\{\s*"(hash|public|sealed|key)"': EXPORT,
    rb"\APK\x03\x04": "a zip archive, or a Word or Excel document",
    rb"\A%PDF-": "a PDF document",
    rb"\A\{\\rtf": "a rich text document",
    rb"(?i)\A\s*<(!doctype html|html)": "a web page",
    rb"(?i)\A\s*(<\?xml.*)?<svg": "a drawing in SVG",
    rb"\A.{4}ftyp(hei[cx]|mif1|avif)": "a photo in HEIC or AVIF",
    # Only text in UTF-16 or UTF-32 may hold zero bytes.
    rb"\A(?!\xff\xfe|\xfe\xff|\0\0\xfe\xff|([^\0]\0){8}|(\0[^\0]){8}).*\0": _BINARY,
    rb"(?im)^(\xef\xbb\xbf)?[ \t]*(rules *=|\[\[)": SCENARIO,
}
_ADVICE = {
    GAME: "Leave it as it is, and give it where a command asks for GAME.",
    EXPORT: "An export's name ends in .jsonl, and `radlog import` makes a game of it.",
    SCENARIO: "`radlog new GAME --scenario FILE` starts a game from it.",
}

_PICTURES = {
    rb"\x89PNG\r\n\x1a\n.{4}IHDR": "image/png",
    rb"\xff\xd8\xff[\xc0-\xff]": "image/jpeg",
    rb"GIF8[79]a": "image/gif",
    rb"RIFF.{4}WEBPVP8": "image/webp",
}
"""Only these are shown. SVG is left out because it can hold a script."""


def picture_type(content: bytes) -> str:
    """The media type of a picture that begins so, or nothing."""
    return next((kind for mark, kind in _PICTURES.items() if re.match(mark, content, re.S)), "")


def kind_of(content: bytes) -> str | None:
    """What a file that begins so is, if its beginning tells."""
    start = content[:_BEGINNING]
    return next((kind for mark, kind in _MARKS.items() if re.search(mark, start, re.S)), None)


def kind_of_file(path: Path) -> str | None:
    """A pipe is not looked at, because it can be read only once."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return kind_of(file.read(_BEGINNING))


def wrong_kind(name: object, kind: str, wanted: str) -> BadFile:
    return BadFile(f"{name} is {kind}, not {wanted}. {_ADVICE.get(kind, '')}".rstrip())


def not_a_game(path: Path, name: str) -> BadFile:
    kind = kind_of_file(path)
    if kind in (None, GAME, _BINARY):
        return BadFile(
            f"{name} is not a radlog game. If it was one, `radlog recover` saves what is sound."
        )
    return BadFile(f"{name} is not a radlog game: it is {kind}. {_ADVICE.get(kind, '')}".rstrip())
