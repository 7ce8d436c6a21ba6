"""Finishing the last word of a half-typed command."""

import re
from collections.abc import Callable, Iterable, Iterator

from .names import spelled_as, starts

_LONGEST_PHRASE = 4


def complete(text: str, expected: Callable[[str], Iterable[str]]) -> list[str]:
    """`expected` gives what may follow some text. A name or a verb may be several words."""
    *done, begun = re.split(r"\s+", text.lstrip())
    words = list(expected(" ".join(done)))
    for cut in range(max(len(done) - _LONGEST_PHRASE + 1, 0), len(done)):
        words[:0] = _rests(done[cut:], expected(" ".join(done[:cut])))
    return [word for word in dict.fromkeys(words) if starts(begun, word)]


def _rests(typed: list[str], phrases: Iterable[str]) -> Iterator[str]:
    """What is left of each phrase that these words begin: of 'Thug-1', 'thug' leaves '1'."""
    for phrase in phrases:
        for gap in re.finditer("[ -]", "" if phrase.startswith('"') else phrase):
            if spelled_as(" ".join(typed), [phrase[: gap.start()]]):
                yield phrase[gap.end() :]
