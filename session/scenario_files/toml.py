"""Reading the TOML files that people write: scenarios, content and house rules."""

import re
import tomllib
import unicodedata
from io import StringIO
from pathlib import Path
from typing import Any

from ...domain.refusal import BadFile, PastLimit
from ...domain.text.limits import FILE_CHARACTERS, FILE_NESTING
from ..store.file_kinds import SCENARIO, kind_of, kind_of_file, wrong_kind
from ..store.files import file_errors

# Reading a.b.c = 1 takes tomllib time and memory by the square of the number of dots.
_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = rf"(?m)(?:^[ \t\[]*+|[{{,])(?:{_PART}\.){{{FILE_NESTING}}}"

_MOST_SHOWN = 80


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def read_text(path: Path) -> str:
    try:
        with file_errors(path, "read"), path.open(encoding="utf-8") as file:
            _require_toml(kind_of_file(path), path)
            return file.read(FILE_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise BadFile(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from None


def as_written(text: str, path: Path) -> str:
    """The text of a file that people write, if it is that and is within the limit."""
    _require_toml(kind_of(text.encode(errors="replace")), path)
    if len(text) > FILE_CHARACTERS:
        raise PastLimit(f"{path} is too long: a file has at most {FILE_CHARACTERS:,} characters.")
    # An upload has the line ends that it was saved with.
    return StringIO(text.removeprefix("\N{BYTE ORDER MARK}"), newline=None).read()


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """The path only names the text: no file is read."""
    text = as_written(text, path)
    try:
        if re.search(_DEEP_KEY, text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise PastLimit(f"{path}: tables and lists nest at most {FILE_NESTING} deep.") from None
    except ValueError as error:
        raise BadFile(f"{path} is not valid TOML: {error}.{_hint(str(error), text)}") from None


def _require_toml(kind: str | None, path: Path) -> None:
    if kind not in (None, SCENARIO):
        toml = "a TOML file of a scenario or of house rules"
        raise wrong_kind(path, kind, "CSV text" if path.suffix.lower() == ".csv" else toml)


def _hint(error: str, text: str) -> str:
    """Say what to type instead. Word processors put in quotes and spaces that look plain."""
    place = re.search(r"at line (\d+), column (\d+)", error)
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    there = line[int(place[2]) - 1 :][:1]
    if re.match(r"(?i)(true|false|yes|no|on|off)\s*($|[#,}])", line[int(place[2]) - 1 :]):
        return f" The line is {line[:_MOST_SHOWN]!r}. Write true or false, in small letters."
    if error.startswith("Cannot") and (heading := re.match(r"\s*\[+([^\]]+)\]", line)):
        name = heading[1].strip()[:_MOST_SHOWN]
        return (
            f" {name} is given twice. For a list, write [[{name}]] above every entry; "
            f"otherwise keep all its keys under one [{name}]."
        )
    odd = "" if there.isascii() else unicodedata.name(there, "control character").lower()
    quotes = (
        " Text goes in straight quotes."
        if error.startswith("Invalid value") and odd != "no-break space"
        else ""
    )
    return f" The line is {line[:_MOST_SHOWN]!r}{odd and f', with a {odd} there'}.{quotes}"
