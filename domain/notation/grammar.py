"""The syntax of dice notation. Importing this module builds the parser."""

from typing import cast

from lark import Lark, ParseTree, Token, UnexpectedCharacters, UnexpectedToken

from ..refusal import PastLimit
from .limits import MAX_BRACKETS
from .typed import unexpected

# A token holds no spaces, so "1 2d6" and "2 d6" cannot be taken for other rolls.
_PARSER = Lark(
    r"""
    start: sum
    ?sum: product ((PLUS | MINUS) product)*
    ?product: signed ((TIMES | OVER) signed)*
    ?signed: atom | MINUS atom -> negative
    ?atom: NUMBER -> number
         | DICE (REROLL | EXPLODE | KEEP)* -> pool
         | "(" sum ")" -> brackets

    DICE.2: /[0-9]*d([0-9]+|%)/
    REROLL: /ro?([<>]=?)?[0-9]+/
    EXPLODE: "!"
    KEEP: /(k[hl]?|d[hl])[0-9]*/
    NUMBER: /[0-9]+/
    PLUS: "+"
    MINUS: "-"
    TIMES: "x" | "*"
    OVER: "/"
    %ignore " "
    """,
    parser="lalr",
    lexer="basic",
)
_HINT = "a roll looks like 1d20+4 or 4d6kh3"


def parse(body: str, text: str) -> ParseTree:
    """Parse the `body` that `split_roll` took from `text`."""
    depth = 0
    for character in body:
        depth += (character == "(") - (character == ")")
        if depth > MAX_BRACKETS:
            raise PastLimit(f"A roll has at most {MAX_BRACKETS} levels of brackets.")
    try:
        return _PARSER.parse(body)  # pyright: ignore[reportUnknownMemberType]
    except UnexpectedCharacters as error:
        index = cast(int, error.pos_in_stream)  # pyright: ignore[reportUnknownMemberType]
    except UnexpectedToken as error:
        token = cast(Token, error.token)  # pyright: ignore[reportUnknownMemberType]
        # A roll that ends too soon is blamed on the "vs" or "#" that ended it, if there is one.
        end = len(text) - len(text[len(body) :].lstrip())
        index = end if token.type == "$END" else token.start_pos or 0
    raise unexpected(text, index, _HINT)
