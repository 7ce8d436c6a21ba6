"""A recap as headings and paragraphs, and as Markdown."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ...domain.text.escaping import inert
from ..history import History

# Marks that act anywhere, and those that would begin a list at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)")
_MARGINS = {"game": "# ", "sitting": "## ", "scene": "### ", "paragraph": "", "note": "> "}


class TextRun(NamedTuple):
    text: str
    strong: bool = False
    secret: bool = False


class Passage(NamedTuple):
    kind: Literal["game", "sitting", "scene", "paragraph", "note"]
    """The first three are headings."""
    phrases: tuple[TextRun, ...]
    record: int = 0
    """Where it begins."""


def title_of(history: History) -> str:
    return history.created.title or f"A game of {history.rules.title}"


def as_markdown(passages: Iterable[Passage]) -> str:
    blocks = (_MARGINS[it.kind] + " ".join(map(marked, it.phrases)) for it in passages)
    return "\n\n".join(blocks) + "\n"


def marked(phrase: TextRun) -> str:
    text = escaped(phrase.text)
    if phrase.secret:
        return f"*(Secret: {text})*"
    return f"**{text}**" if phrase.strong else text


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", inert(text))
