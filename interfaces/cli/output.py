"""Writing to the terminal. Users' text stays text: no markup or control code in it acts."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, starmap
from typing import TYPE_CHECKING

import msgspec

from ...domain.refusal import without_password
from ...domain.text.escaping import CONTROL, inert

if TYPE_CHECKING:
    from rich.console import Console

Span = tuple[str, str]
"""Text and its style."""

_MOST_LEGAL = 8
_LINES_AT_ONCE = 500
# A tag such as [roll 5, secret] stays in one piece.
_WORDS = re.compile(r"( *)(\[[^\]]{1,30}\]|[^ ]+|$)")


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


def say_prose(lines: Iterable[Sequence[Span]]) -> None:
    """A line's first span is its margin. In a terminal the rest breaks between words, beside it."""
    if sys.stdout.isatty():
        width = console().width
        lines = (part for line in lines for part in _wrapped(line, width))
    say_lines(lines)


def _wrapped(line: Sequence[Span], width: int) -> Iterator[Sequence[Span]]:
    from rich.cells import cell_len

    if sum(cell_len(inert(text)) for text, _ in line) <= width:
        yield line
        return
    margin, *spans = line
    indent = cell_len(margin[0])
    part, used = [margin], indent
    for text, style in spans:
        for gap, word in _WORDS.findall(inert(text)):
            if used > indent and word and used + len(gap) + cell_len(word) > width:
                yield part
                part, used, gap = [(" " * indent, "")], indent, ""
            part.append((gap + word, style))
            used += len(gap) + cell_len(word)
    yield part


def say_report(lines: Iterable[str]) -> None:
    """Print a report. Its first line is the headline, and a change shows as - and +."""
    styles = {"    - ": "red", "    + ": "green"}

    def spans(n: int, line: str) -> list[Span]:
        style = styles.get(line[:6], "") if n else "bold"
        margin = 6 if line[:6] in styles else len(line) - len(line.lstrip(" "))
        return [(line[:margin], style), (line[margin:], style)]

    say_prose(starmap(spans, enumerate(lines)))


def print_json(value: object) -> None:
    print(_as_json(value))


def print_json_list(values: Iterable[object]) -> None:
    """Print the values one at a time, as the whole list may be too large to hold."""
    print(end="[")
    sys.stdout.writelines(("," if n else "") + _as_json(it) for n, it in enumerate(values))
    print("]")


def _as_json(value: object) -> str:
    # JSON itself escapes only the first 32 control codes.
    text = msgspec.json.encode(value).decode()
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def complain(refusal: BaseException) -> None:
    """If even that cannot be printed, the exit status still tells of it."""
    with suppress(OSError):
        _complain(refusal)


def _complain(refusal: BaseException) -> None:
    legal: tuple[str, ...] = getattr(refusal, "legal", ())
    more = "; ..." if len(legal) > _MOST_LEGAL else ""
    parts = [inert(without_password(str(refusal)).replace("\n", " "))]
    if legal:
        parts[0] += "" if parts[0].endswith((".", "?")) else "."
        parts.append(inert(f"Legal now: {'; '.join(legal[:_MOST_LEGAL])}{more}"))
    if not sys.stderr.isatty():
        print(*parts, file=sys.stderr)
        return
    for part in parts:
        for line in _wrapped([("", ""), (part, "")], console().width):
            print(*(text for text, _ in line), sep="", file=sys.stderr)


def agrees(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().casefold() in ("y", "yes")
    except (EOFError, KeyboardInterrupt):
        return False
