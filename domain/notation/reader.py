"""Turns parsed notation into a tree, refusing whatever has no meaning or is past a limit."""

from msgspec.structs import replace

from ..refusal import NotUnderstood, PastLimit
from .grammar import Phrase, Word, parse
from .limits import MAX_DICE, MAX_SIDES, MAX_TOTAL
from .span import Span, combine, pool_span
from .tree import Brackets, Chain, Die, Negative, Node, Number, Pool
from .typed import unreadable, whole_number

_DIGITS = "0123456789"


def read_tree(body: str, text: str) -> tuple[Node, bool]:
    """The tree of the `body` that `split_roll` took from `text`, and whether dice may be added."""
    reader = _Reader(body, text)
    root, _ = reader.node(parse(body, text))
    if reader.dice > MAX_DICE:
        raise _too_many(reader.dice)
    return root, reader.open_ended


class _Reader:
    def __init__(self, body: str, text: str) -> None:
        self.body = body
        self.text = text
        self.dice = 0
        self.open_ended = False

    def node(self, phrase: Phrase) -> tuple[Node, Span]:
        """A part of the roll, and the totals that it can reach."""
        match phrase.rule:
            case "number":
                place = phrase.words[0].place
                value = whole_number(self.body[place], place.start)
                return Number(str(value), value), (value, value)
            case "pool":
                pool = self.pool(*phrase.words)
                return pool, pool_span(pool, MAX_DICE)
            case "brackets":
                inner, reach = self.node(phrase.parts[0])
                return Brackets(f"({inner.text})", inner), reach
            case "negative":
                inner, (low, high) = self.node(phrase.parts[0])
                return Negative(f"-{inner.text}", inner), (-high, -low)
            case _:
                return self.chain(phrase)

    def chain(self, phrase: Phrase) -> tuple[Chain, Span]:
        first, reach = self.node(phrase.parts[0])
        text = first.text
        rest: list[tuple[str, Node]] = []
        for n, word in enumerate(phrase.words, 1):
            sign = "x" if word.kind == "TIMES" else self.body[word.place]
            part, (low, high) = self.node(phrase.parts[n])
            # Refused before the throw, so that no die is shown and then taken back.
            if sign == "/" and low <= 0 <= high:
                why = "it divides by zero" if low == high else "the divisor's range includes zero"
                raise self.refuse(word, why)
            reach = combine(sign, reach, (low, high))
            if reach[0] < -MAX_TOTAL or reach[1] > MAX_TOTAL:
                raise PastLimit(
                    f"At position {word.place.start + 1} the total could pass the limit of "
                    f"64 bits ({MAX_TOTAL:,})."
                )
            text += f" {sign} {part.text}"
            rest.append((sign, part))
        return Chain(text, first, tuple(rest)), reach

    def pool(self, dice: Word, *modifiers: Word) -> Pool:
        count, _, kind = self.body[dice.place].partition("d")
        size, sides = int(count or 1), 100 if kind == "%" else int(kind)
        if size == 0:
            raise self.refuse(dice, "a roll needs at least one die")
        if sides == 0:
            raise self.refuse(dice, "a die needs at least one side")
        if size > MAX_DICE:
            raise _too_many(size)
        if sides > MAX_SIDES:
            raise PastLimit(f"A die has at most {MAX_SIDES:,} sides.")
        self.dice += size
        given: dict[str, Word] = {}
        for word in modifiers:
            if given.setdefault(word.kind, word) is not word:
                raise self.refuse(word, "dice take one reroll, one '!' and one keep or drop")

        text = f"{size if count else ''}d{'%' if kind == '%' else sides}"
        die, keep, highest = Die(sides), size, True
        if word := given.get("REROLL"):
            how, number = self.how_and_number(word)
            die = Die(sides, self.rerolled(word, sides), once=how.startswith("ro"))
            text += f"{how}{number}"
            if die.all_ways == 0:
                raise _endless(text, "rerolls")
        if "EXPLODE" in given:
            text += "!"
            if die.ways(sides) == die.all_ways:
                raise _endless(text, "explodes on")
            die = replace(die, explodes=die.ways(sides) > 0)
        if word := given.get("KEEP"):
            how, number = self.how_and_number(word)
            keep = number if how.startswith("k") else size - number
            highest = how in ("k", "kh", "dl")
            if number == 0 or not 1 <= keep <= size:
                verb = "keep" if how.startswith("k") else "drop"
                raise self.refuse(word, f"{text} cannot {verb} {number} of its dice")
            text += f"{'kh' if how == 'k' else how}{number}"
        if die.explodes or die.rerolled:
            self.open_ended = True
        return Pool(text, size, die, keep, highest)

    def rerolled(self, word: Word, sides: int) -> range:
        how, number = self.how_and_number(word)
        low, high = {
            "": (number, number),
            "<": (1, number - 1),
            "<=": (1, number),
            ">": (number + 1, sides),
            ">=": (number, sides),
        }[how.lstrip("ro")]
        faces = range(max(low, 1), min(high, sides) + 1)
        if not faces:
            raise self.refuse(word, f"{self.body[word.place]} matches no face of a d{sides}")
        return faces

    def how_and_number(self, word: Word) -> tuple[str, int]:
        typed = self.body[word.place]
        how = typed.rstrip(_DIGITS)
        return how, int(typed[len(how) :] or 1)

    def refuse(self, word: Word, why: str) -> NotUnderstood:
        return unreadable(self.text, word.place.start, why)


def _too_many(count: int) -> PastLimit:
    return PastLimit(f"A roll has at most {MAX_DICE:,} dice, and this has {count:,}.")


def _endless(text: str, verb: str) -> PastLimit:
    return PastLimit(f"{text} {verb} every face, so it would pass the limit of {MAX_DICE:,} dice.")
