"""The syntax of dice notation. Importing this module builds the parser."""

from lark import Lark, ParseTree, UnexpectedCharacters, UnexpectedToken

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
    except (UnexpectedCharacters, UnexpectedToken) as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        if ended:
            # Point at the "vs" or "#" that cut the roll short, if there is one.
            index = len(text) - len(text[len(body) :].lstrip())
        else:
            index = error.pos_in_stream or 0
        raise unexpected(text, index, _HINT) from None
