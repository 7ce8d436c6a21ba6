"""What all typed rolls share, whatever their dice: typography, `vs N` and `# comment`."""

import re
import string

from ..refusal import NotUnderstood, PastLimit
from .limits import MAX_CHARACTERS, MAX_TOTAL

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63"
_SPACES = "\t\n\r\u00a0\u202f\u205f\u2060\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200C)))

# One character for one, so that positions hold. NFKC would shift them, and read d6² as d62.
_PLAIN = str.maketrans(
    {chr(code + 0xFEE0): chr(code).lower() for code in range(0x21, 0x7F)}
    | {letter: letter.lower() for letter in string.ascii_uppercase}
    | dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_SPACES, " ")
)
_OWN_WORDS = re.compile(r"#.*|\[[^\[\]]*\]|@[^ @#+*/(){}\[\],<>=!≤≥\u00d7-]+", re.DOTALL)
_TARGET = re.compile(r" *(?P<minus>-?)(?P<digits>[0-9]*) *")
# Control characters would garble a terminal, and half a surrogate pair cannot be stored.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def split_roll(text: str) -> tuple[str, int | None, str]:
    """Split "BODY vs TARGET # COMMENT" into its three parts.

    The body is as `without_comment` gives it.
    """
    roll, comment = without_comment(text)
    body, versus, _ = roll.partition("vs")
    target = _target(text, roll, len(body) + len(versus)) if versus else None
    return body.rstrip(" "), target, comment


def without_comment(text: str) -> tuple[str, str]:
    """The roll and its comment.

    The roll is in lower case with plain typography, and `roll[i]` stands for `text[i]`.
    Labels and the names of fields are blanked with underscores, as they may hold any words.
    """
    if len(text) > MAX_CHARACTERS:
        raise PastLimit(
            f"A roll has at most {MAX_CHARACTERS} characters, and this has {len(text):,}."
        )
    if found := _UNPRINTABLE.search(text):
        raise unexpected(text, found.start())
    roll = _OWN_WORDS.sub(_blanked, text.translate(_PLAIN)).replace("\u00d7", "x")
    return roll, " ".join(text[len(roll) + 1 :].split())


def _blanked(found: re.Match[str]) -> str:
    size = len(found[0])
    return {"#": "", "@": "@" + "_" * (size - 1), "[": f"[{'_' * (size - 2)}]"}[found[0][0]]


def _target(text: str, roll: str, start: int) -> int:
    found = _TARGET.match(roll, start)
    assert found  # every part of the pattern is optional
    if not found["digits"] or found.end() < len(roll):
        raise unexpected(text, found.end(), "'vs' takes one whole number")
    size = whole_number(found["digits"], found.start("digits"))
    return -size if found["minus"] else size


def whole_number(digits: str, index: int) -> int:
    number = int(digits)
    if number > MAX_TOTAL:
        raise PastLimit(
            f"The number at position {index + 1} is past the limit of 64 bits ({MAX_TOTAL:,})."
        )
    return number


def unreadable(text: str, index: int, why: str) -> NotUnderstood:
    """A refusal that points at `text[index]`. People count positions from 1."""
    return NotUnderstood(f"Cannot read {text!r} at position {index + 1}: {why}.", name=text)


def unexpected(text: str, index: int, hint: str = "") -> NotUnderstood:
    what = f"unexpected {text[index]!r}" if index < len(text) else "it ends too soon"
    return unreadable(text, index, f"{what}; {hint}" if hint else what)
