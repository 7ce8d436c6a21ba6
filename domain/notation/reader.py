"""Turns parsed notation into a tree, refusing whatever has no meaning or is past a limit."""

from lark import ParseTree, Token
from msgspec.structs import replace

from ..refusal import NotUnderstood, PastLimit
from .grammar import parse
from .limits import MAX_DICE, MAX_SIDES, MAX_TOTAL
from .span import Span, combine, pool_span, span
from .tree import Brackets, Chain, Die, Negative, Node, Number, Pool, pools
from .typed import unreadable, whole_number

_DIGITS = "0123456789"


def read_tree(body: str, text: str) -> Node:
    """Read the `body` that `split_roll` took from `text`."""
    root = _Reader(text).node(parse(body, text))
    count = sum(pool.size for pool in pools(root))
    if count > MAX_DICE:
        raise _too_many(count)
    return root


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text

    def node(self, tree: ParseTree) -> Node:
        tokens = [child for child in tree.children if isinstance(child, Token)]
        parts = [self.node(child) for child in tree.children if not isinstance(child, Token)]
        match tree.data:
            case "start":
                return parts[0]
            case "number":
                value = whole_number(tokens[0], _index(tokens[0]))
                return Number(str(value), value)
            case "pool":
                return self.pool(tokens[0], tokens[1:])
            case "brackets":
                return Brackets(f"({parts[0].text})", parts[0])
            case "negative":
                return Negative(f"-{parts[0].text}", parts[0])
            case _:
                return self.chain(tokens, parts)

    def chain(self, signs: list[Token], parts: list[Node]) -> Chain:
        text, reach = parts[0].text, _reach(parts[0])
        rest: list[tuple[str, Node]] = []
        for token, part in zip(signs, parts[1:], strict=True):
            sign = "x" if token == "*" else str(token)
            low, high = _reach(part)
            # Refused before the throw, so that no die is shown and then taken back.
            if sign == "/" and low <= 0 <= high:
                why = "it divides by zero" if low == high else "the divisor's range includes zero"
                raise self.refuse(token, why)
            reach = combine(sign, reach, (low, high))
            if max(-reach[0], reach[1]) > MAX_TOTAL:
                raise PastLimit(
                    f"At position {_index(token) + 1} the total could pass the limit of "
                    f"64 bits ({MAX_TOTAL:,})."
                )
            text += f" {sign} {part.text}"
            rest.append((sign, part))
        return Chain(text, parts[0], tuple(rest))

    def pool(self, dice: Token, modifiers: list[Token]) -> Pool:
        count, _, kind = dice.partition("d")
        size, sides = int(count or 1), 100 if kind == "%" else int(kind)
        if size == 0:
            raise self.refuse(dice, "a roll needs at least one die")
        if sides == 0:
            raise self.refuse(dice, "a die needs at least one side")
        if size > MAX_DICE:
            raise _too_many(size)
        if sides > MAX_SIDES:
            raise PastLimit(f"A die has at most {MAX_SIDES:,} sides.")
        given: dict[str, Token] = {}
        for token in modifiers:
            if given.setdefault(token.type, token) is not token:
                raise self.refuse(token, "dice take one reroll, one '!' and one keep or drop")

        text = f"{size if count else ''}d{'%' if kind == '%' else sides}"
        die, keep, highest = Die(sides), size, True
        if token := given.get("REROLL"):
            word, number = _word_and_number(token)
            die = Die(sides, self.rerolled(token, sides), once=word.startswith("ro"))
            text += f"{word}{number}"
            if die.all_ways == 0:
                raise _endless(text, "rerolls")
        if "EXPLODE" in given:
            text += "!"
            if die.ways(sides) == die.all_ways:
                raise _endless(text, "explodes on")
            die = replace(die, explodes=die.ways(sides) > 0)
        if token := given.get("KEEP"):
            word, number = _word_and_number(token)
            keep = number if word.startswith("k") else size - number
            highest = word in ("k", "kh", "dl")
            if number == 0 or not 1 <= keep <= size:
                verb = "keep" if word.startswith("k") else "drop"
                raise self.refuse(token, f"{text} cannot {verb} {number} of its dice")
            text += f"{'kh' if word == 'k' else word}{number}"
        return Pool(text, size, die, keep, highest, plain=not modifiers)

    def rerolled(self, token: Token, sides: int) -> range:
        word, number = _word_and_number(token)
        low, high = {
            "": (number, number),
            "<": (1, number - 1),
            "<=": (1, number),
            ">": (number + 1, sides),
            ">=": (number, sides),
        }[word.lstrip("ro")]
        faces = range(max(low, 1), min(high, sides) + 1)
        if not faces:
            raise self.refuse(token, f"{token} matches no face of a d{sides}")
        return faces

    def refuse(self, token: Token, why: str) -> NotUnderstood:
        return unreadable(self.text, _index(token), why)


def _index(token: Token) -> int:
    return token.start_pos or 0


def _word_and_number(token: Token) -> tuple[str, int]:
    word = token.rstrip(_DIGITS)
    return word, int(token[len(word) :] or 1)


def _reach(node: Node) -> Span:
    return span(node, lambda pool: pool_span(pool, MAX_DICE))


def _too_many(count: int) -> PastLimit:
    return PastLimit(f"A roll has at most {MAX_DICE:,} dice, and this has {count:,}.")


def _endless(text: str, verb: str) -> PastLimit:
    return PastLimit(f"{text} {verb} every face, so it would pass the limit of {MAX_DICE:,} dice.")
