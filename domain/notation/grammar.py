"""The syntax of dice notation."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ..refusal import PastLimit
from .limits import MAX_BRACKETS
from .typed import unexpected

if TYPE_CHECKING:
    from lark import Lark, ParseTree

# A token holds no spaces, so "1 2d6" and "2 d6" cannot be taken for other rolls.
# `split_roll` has put underscores in the place of each label's words and each field's name.
_GRAMMAR = r"""
    ?start: sum | REPEAT NUMBER ":"? sum -> repeat
    ?sum: product ((PLUS | MINUS) product)*
    ?product: signed ((TIMES | OVER) signed)*
    ?signed: labelled | MINUS labelled -> negative
    ?labelled: atom | atom LABEL -> label
    ?atom: NUMBER -> number
         | amount
         | amount? DICE (REROLL | EXPLODE | KEEP | SUCCESS | FAILURE)* -> pool
         | OPEN sum ("," sum)* "}" (KEEP | SUCCESS | FAILURE)* -> group
    ?amount: FIELD -> field
           | "(" sum ")" -> brackets

    DICE.2: /[0-9]*d([0-9]+|%|f)/
    REROLL: /ro?/ COMPARE? VALUE
    EXPLODE: /!!?/ (COMPARE? VALUE)?
    KEEP: /(k[hl]?|d[hl])[0-9]*/
    SUCCESS: COMPARE VALUE
    FAILURE: "f" COMPARE? VALUE
    COMPARE: /([<>]=?|[=≤≥])/
    VALUE: /([0-9]+|@_+)/
    FIELD: /@_+/
    LABEL: /\[_+\]/
    REPEAT.2: "repeat"
    OPEN: "{"
    NUMBER: /[0-9]+/
    PLUS: "+"
    MINUS: "-"
    TIMES: "x" | "*"
    OVER: "/"
    %ignore " "
"""
_HINT = "a roll looks like 1d20+4 or 4d6kh3"
TOTAL_OR_DICE = "2d6 vs 7 judges the total, and 6d10>=7, with no spaces, counts successes"
_ZEROS = str.maketrans("123456789", "0" * 9)


class Word(Struct, frozen=True):
    """A token's kind, and where it stands in the roll."""

    kind: str
    place: slice


class ParsedDice(Struct, frozen=True):
    rule: str
    words: list[Word]
    parts: list[ParsedDice]


def parse(body: str, text: str, reads_fields: bool = False) -> ParsedDice:
    """Parse the `body` that `split_roll` took from `text`."""
    # The syntax treats all digits alike, so 1d20+4 and 2d10+7 need only one parse.
    parsed = _parse_shape(body.translate(_ZEROS))
    if isinstance(parsed, ParsedDice):
        return parsed
    if parsed == len(body):
        # A roll that ends too soon is blamed on the "vs" or "#" that ended it, if there is one.
        parsed = len(text) - len(text[len(body) :].lstrip())
    sign = body[parsed : parsed + 1]
    hint = TOTAL_OR_DICE if sign in ("<", ">", "=", "≤", "≥") else _HINT
    if reads_fields and sign.isalpha():
        hint += ", and a field has @ before it, as in @STR"
    raise unexpected(text, parsed, hint)


@lru_cache(maxsize=1024)
def _parse_shape(shape: str) -> ParsedDice | int:
    """The parsed roll, or else the place where it stops making sense."""
    from lark import UnexpectedInput  # lark is slow to import

    depth = 0
    for character in shape:
        depth += (character in "({") - (character in ")}")
        if depth > MAX_BRACKETS:
            raise PastLimit(f"A roll has at most {MAX_BRACKETS} levels of brackets.")
    try:
        return _phrase(_parser().parse(shape))  # pyright: ignore[reportUnknownMemberType]
    except UnexpectedInput as error:
        token: Any = getattr(error, "token", None)
        return (
            len(shape) if token is not None and token.type == "$END" else error.pos_in_stream or 0
        )


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def _phrase(tree: ParseTree) -> ParsedDice:
    phrase = ParsedDice(str(tree.data), [], [])
    for child in tree.children:
        if isinstance(child, str):
            phrase.words.append(Word(child.type, slice(child.start_pos, child.end_pos)))
        else:
            phrase.parts.append(_phrase(child))
    return phrase
