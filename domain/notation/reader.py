"""Turns parsed notation into a tree, refusing whatever has no meaning or is past a limit."""

from ..refusal import PastLimit
from .die import Die, Scoring
from .grammar import ParsedDice, Word
from .limits import MAX_COUNTED, MAX_DICE, MAX_SIDES, MAX_TOTAL
from .span import Span, combine, group_span, pool_span, span
from .suffixes import Suffixes, TypedRoll
from .tree import (
    Brackets,
    Chain,
    Labelled,
    LikeDice,
    Negative,
    Node,
    Number,
    RollGroup,
    Selection,
    pools,
)
from .typed import whole_number


def read_tree(phrase: ParsedDice, source: TypedRoll, judge: Scoring | None = None) -> Node:
    """The tree of a roll. If the roll is repeated, `judge` scores each repeat."""
    reader = _Reader(source)
    root, _ = reader.repeated(phrase, judge) if phrase.rule == "repeat" else reader.node(phrase)
    if (dice := sum(pool.size for pool in pools(root))) > MAX_DICE:
        raise _too_many(dice)
    return root


def _widest(pool: LikeDice) -> Span:
    return pool_span(pool, MAX_DICE)


class _Reader:
    def __init__(self, source: TypedRoll) -> None:
        self.source = source

    def node(self, phrase: ParsedDice) -> tuple[Node, Span]:
        """A part of the roll, and the totals that it can reach."""
        match phrase.rule:
            case "number":
                value = self.number(phrase.words[0])
                return Number(str(value), value), (value, value)
            case "field":
                return self.field(phrase.words[0])
            case "label":
                inner, reach = self.node(phrase.parts[0])
                label = " ".join(self.source.text[phrase.words[0].place][1:-1].split())
                return Labelled(f"{inner.text}[{label}]", inner, label) if label else inner, reach
            case "pool":
                pool = self.pool(phrase)
                return pool, span(pool, _widest)
            case "group":
                return self.group(phrase)
            case "brackets":
                inner, reach = self.node(phrase.parts[0])
                return Brackets(f"({inner.text})", inner), reach
            case "negative":
                inner, (low, high) = self.node(phrase.parts[0])
                return Negative(f"-{inner.text}", inner), (-high, -low)
            case _:
                return self.chain(phrase)

    def number(self, word: Word) -> int:
        return whole_number(self.source.body[word.place], word.place.start)

    def field(self, word: Word) -> tuple[Node, Span]:
        name, value = self.source.field(word, word.place.start)
        label = name.rpartition(".")[2].replace("_", " ")
        if isinstance(value, int):
            return Number(f"{value} ({label})", value, label), (value, value)
        inner = Brackets(f"({value.text})", value) if isinstance(value, Chain) else value
        return Labelled(f"{inner.text} ({label})", inner, label), span(value, _widest)

    def chain(self, phrase: ParsedDice) -> tuple[Chain, Span]:
        first, reach = self.node(phrase.parts[0])
        text = first.text
        rest: list[tuple[str, Node]] = []
        for n, word in enumerate(phrase.words, 1):
            sign = "x" if word.kind == "TIMES" else self.source.body[word.place]
            part, (low, high) = self.node(phrase.parts[n])
            # Refused before the throw, so that no die is shown and then taken back.
            if sign == "/" and low <= 0 <= high:
                why = "it divides by zero" if low == high else "the divisor's range includes zero"
                raise self.source.refuse(word, why)
            reach = _within_64_bits(combine(sign, reach, (low, high)), word)
            text += f" {sign} {part.text}"
            rest.append((sign, part))
        return Chain(text, first, tuple(rest)), reach

    def pool(self, phrase: ParsedDice) -> Node:
        dice, *modifiers = phrase.words
        count, _, kind = self.source.body[dice.place].partition("d")
        size = int(count or 1)
        if phrase.parts:
            amount, (size, _) = self.node(phrase.parts[0])
            if count or any(pools(amount)):
                raise self.source.refuse(dice, "one plain number says how many dice to roll")
            size = max(size, 0)
            count = str(size)
        elif size == 0:
            raise self.source.refuse(dice, "a roll needs at least one die")
        die = Die(3, fudge=True) if kind == "f" else Die(100 if kind == "%" else int(kind))
        if die.sides == 0:
            raise self.source.refuse(dice, "a die needs at least one side")
        if size > MAX_DICE:
            raise _too_many(size)
        if die.sides > MAX_SIDES:
            raise PastLimit(f"A die has at most {MAX_SIDES:,} sides.")
        if size == 0:
            return Labelled("0[no dice]", Number("0", 0), "no dice")
        text = f"{size if count else ''}d{die.sides if kind.isdecimal() else kind.upper()}"
        return Suffixes(self.source, modifiers, text).pool(size, die, bool(phrase.parts))

    def group(self, phrase: ParsedDice) -> tuple[Node, Span]:
        brace, *words = phrase.words
        if len(phrase.parts) < 2:
            raise self.source.refuse(brace, "a group holds two rolls or more, as in {d8, d6}kh1")
        parts = tuple(self.node(part)[0] for part in phrase.parts)
        braced = f"{{{', '.join(part.text for part in parts)}}}"
        modifiers = Suffixes(self.source, words, braced)
        selection = modifiers.selection(len(parts), modifiers.count())
        group = RollGroup(modifiers.text, parts, selection, modifiers.text[len(braced) :])
        return group, _within_64_bits(group_span(group, _widest), brace)

    def repeated(self, phrase: ParsedDice, judge: Scoring | None) -> tuple[Node, Span]:
        word = phrase.words[1]
        times = self.number(word)
        if times == 0:
            raise self.source.refuse(word, "a roll is made at least once")
        if times > MAX_COUNTED:
            raise PastLimit(f"A roll is repeated at most {MAX_COUNTED} times.")
        # Each is read afresh, as the odds tell one pool from another by identity.
        parts = tuple(self.node(phrase.parts[0])[0] for _ in range(times))
        group = RollGroup(
            f"repeat {times} {parts[0].text}", parts, Selection(times, count=judge), ""
        )
        return group, _within_64_bits(group_span(group, _widest), word)


def _within_64_bits(reach: Span, word: Word) -> Span:
    if reach[0] < -MAX_TOTAL or reach[1] > MAX_TOTAL:
        raise PastLimit(
            f"At position {word.place.start + 1} the total could pass the limit of "
            f"64 bits ({MAX_TOTAL:,})."
        )
    return reach


def _too_many(count: int) -> PastLimit:
    return PastLimit(f"A roll has at most {MAX_DICE:,} dice, and this has {count:,}.")
