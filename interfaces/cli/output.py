"""Writing to the terminal. Users' text stays text: no markup or control code in it acts."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import msgspec

from ...domain.refusal import without_password

if TYPE_CHECKING:
    from rich.console import Console

Span = tuple[str, str]
"""Text and its style."""

# Control codes, lone surrogates, and the marks that reverse the direction of a line.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_LEGAL = 8


def inert(text: str) -> str:
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def console() -> Console:
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def say(text: str = "", style: str = "") -> None:
    say_lines([[(text, style)]])


def say_lines(lines: Iterable[Iterable[Span]]) -> None:
    if not sys.stdout.isatty():
        sys.stdout.writelines(inert("".join([text for text, _ in line])) + "\n" for line in lines)
        return
    from rich.text import Text

    screen = console()
    for line in lines:
        screen.print(Text.assemble(*((inert(text), style) for text, style in line)), soft_wrap=True)


def print_json(value: object) -> None:
    # JSON itself escapes only the first 32 control codes.
    text = msgspec.json.encode(value).decode()
    print(_ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def complain(refusal: Exception) -> None:
    legal: tuple[str, ...] = getattr(refusal, "legal", ())
    more = "; ..." if len(legal) > _MOST_LEGAL else ""
    hint = f" Legal now: {'; '.join(legal[:_MOST_LEGAL])}{more}" if legal else ""
    message = without_password(str(refusal)) + hint
    print(inert(" ".join(message.split("\n"))), file=sys.stderr)
