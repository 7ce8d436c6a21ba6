"""Writing to the terminal. Users' text stays text: no markup or control code in it acts."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

import msgspec

from ...domain.inert import CONTROL, inert
from ...domain.refusal import without_password

if TYPE_CHECKING:
    from rich.console import Console

Span = tuple[str, str]
"""Text and its style."""

_MOST_LEGAL = 8
_LINES_AT_ONCE = 500


def console() -> Console:
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def say(text: str = "", style: str = "") -> None:
    say_lines([[(text, style)]])


def say_lines(lines: Iterable[Iterable[Span]]) -> None:
    if not sys.stdout.isatty():
        sys.stdout.writelines(inert("".join([text for text, _ in line])) + "\n" for line in lines)
        return
    from rich.segment import Segment, Segments
    from rich.style import Style

    # Ready segments skip rich's measuring and wrapping, which is most of its time.
    screen, rest = console(), iter(lines)
    while batch := list(islice(rest, _LINES_AT_ONCE)):
        spans = (span for line in batch for span in (*line, None))
        segments = (
            Segment(inert(it[0]), Style.parse(it[1])) if it else Segment.line() for it in spans
        )
        screen.print(Segments(segments), soft_wrap=True)


def say_report(lines: Iterable[str]) -> None:
    """Ready sentences: the first is the headline, and a change shows as - and +."""
    styles = {"    - ": "red", "    + ": "green"}
    say_lines([(it, styles.get(it[:6], "") if n else "bold")] for n, it in enumerate(lines))


def print_json(value: object) -> None:
    print(_as_json(value))


def print_json_list(values: Iterable[object]) -> None:
    """One at a time, for a list that is too large to hold."""
    print(end="[")
    sys.stdout.writelines("," * bool(n) + _as_json(it) for n, it in enumerate(values))
    print("]")


def _as_json(value: object) -> str:
    # JSON itself escapes only the first 32 control codes.
    text = msgspec.json.encode(value).decode()
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def complain(refusal: Exception) -> None:
    legal: tuple[str, ...] = getattr(refusal, "legal", ())
    more = "; ..." if len(legal) > _MOST_LEGAL else ""
    message = without_password(str(refusal))
    if legal:
        stop = "" if message.endswith((".", "?")) else "."
        message += f"{stop} Legal now: {'; '.join(legal[:_MOST_LEGAL])}{more}"
    print(inert(" ".join(message.split("\n"))), file=sys.stderr)
