"""Writing to the terminal. Users' text stays text: no markup or control code in it acts."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import msgspec

from ...domain.inert import CONTROL, inert
from ...domain.refusal import without_password

if TYPE_CHECKING:
    from rich.console import Console

Span = tuple[str, str]
"""Text and its style."""

_MOST_LEGAL = 8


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


def say_report(lines: Iterable[str]) -> None:
    """Ready sentences: the first is the headline, and a change shows as - and +."""
    styles = {"    - ": "red", "    + ": "green"}
    say_lines([(it, styles.get(it[:6], "") if n else "bold")] for n, it in enumerate(lines))


def print_json(value: object) -> None:
    # JSON itself escapes only the first 32 control codes.
    text = msgspec.json.encode(value).decode()
    print(CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def complain(refusal: Exception) -> None:
    legal: tuple[str, ...] = getattr(refusal, "legal", ())
    more = "; ..." if len(legal) > _MOST_LEGAL else ""
    message = without_password(str(refusal))
    if legal:
        stop = "" if message.endswith((".", "?")) else "."
        message += f"{stop} Legal now: {'; '.join(legal[:_MOST_LEGAL])}{more}"
    print(inert(" ".join(message.split("\n"))), file=sys.stderr)
