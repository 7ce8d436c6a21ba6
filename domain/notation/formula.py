"""Rolls that read fields, such as `d20 + @STR`: parsed once, and filled in for each sheet."""

import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from .grammar import ParsedDice, parse
from .reader import read_tree
from .suffixes import TypedRoll, Values
from .tree import Node
from .typed import unreadable, without_comment

HOLDS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}
_SPELLINGS = {"vs": ">=", "≥": ">=", "≤": "<=", "==": "="}
# A sign that touches dice belongs to them, as in 6d10>=7 and d6r<3.
_SIGN = re.compile(r"(?:d[0-9%f]|[}r!])(?:(?!vs)[\w!<>=≤≥@])*|(?P<sign>vs|[<>=]=?|[≤≥])")
_FIELD = re.compile("@_+")


class Formula(NamedTuple):
    fields: tuple[str, ...]
    """As they were typed, without the @."""
    has_dice: bool
    phrase: ParsedDice
    body: str
    text: str

    def filled(self, values: Values) -> Node:
        """The plain roll for these values, which can be thrown any number of times."""
        return read_tree(self.phrase, TypedRoll(self.body, self.text, values))


class Inequality(NamedTuple):
    """`left`, which is to stand to any `right` as `sign` says."""

    left: Formula
    sign: str
    right: Formula | None
    comment: str


@lru_cache(maxsize=1024)
def read_comparison(text: str) -> Inequality:
    """A formula alone, or two with `vs`, `>=`, `>`, `<=`, `<` or `=` between them."""
    roll, comment = without_comment(text)
    found = next((it for it in _SIGN.finditer(roll) if it["sign"]), None)
    if not found:
        return Inequality(_formula(roll, text), "", None, comment)
    # Spaces take the left side's place, so that a refusal gives the right position.
    left, right = roll[: found.start()], " " * found.end() + roll[found.end() :]
    sign = _SPELLINGS.get(found[0], found[0])
    return Inequality(_formula(left, text), sign, _formula(right, text), comment)


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    return _formula(without_comment(text)[0], text)


def _formula(roll: str, text: str) -> Formula:
    body = roll.rstrip(" ") or roll
    phrase = parse(body, text, reads_fields=True)
    if phrase.rule == "repeat":
        raise unreadable(text, phrase.words[0].place.start, "only a plain roll can be repeated")
    names = (text[it.start() + 1 : it.end()] for it in _FIELD.finditer(body))
    return Formula(tuple(dict.fromkeys(names)), "pool" in _rules(phrase), phrase, body, text)


def _rules(phrase: ParsedDice) -> Iterator[str]:
    yield phrase.rule
    for part in phrase.parts:
        yield from _rules(part)
