"""The parts of a roll. Each has a tidy `text`, and throws itself to a total and its working."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from .contract import Draw
from .die import Die, Scoring

Node: TypeAlias = "Number | LikeDice | RollGroup | Labelled | Brackets | Negative | Chain"

# These serve whole numbers, fractions and icepool's dice alike.
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "x": operator.mul,
    "/": lambda left, right: left // right,
}
_LONE = re.compile(r"(?:\S+ \[([0-9]+)\]|(-?[0-9]+))(?: \([^()]*\))?")


class Number(Struct, frozen=True):
    text: str
    value: int
    label: str = ""

    def throw(self, draw: Draw) -> tuple[int, str]:
        return self.value, self.text


class Selection(Struct, frozen=True):
    """Which of several values count: the `keep` highest or lowest, summed or else scored."""

    keep: int
    highest: bool = True
    count: Scoring | None = None

    def total(self, values: list[int], shown: list[str]) -> int:
        """Marks in `shown` what is dropped, and what scores."""
        kept: Sequence[int] = range(len(values))
        if self.keep < len(values):
            # The sort is stable, so of equal dice the later one is dropped.
            ranked = sorted(kept, key=values.__getitem__, reverse=self.highest)
            kept = ranked[: self.keep]
            for place in ranked[self.keep :]:
                values[place], shown[place] = 0, f"({shown[place]})"
        if self.count:
            for place in kept:
                values[place], shown[place] = self.count.marked(values[place], shown[place])
        return sum(values)


class LikeDice(Struct, frozen=True, eq=False):
    """`size` like dice. No two pools are equal."""

    text: str
    size: int
    die: Die
    selection: Selection

    def throw(self, draw: Draw) -> tuple[int, str]:
        die, size, selection = self.die, self.size, self.selection
        if die.explodes or die.rerolled or die.fudge or die.count:
            values, shown = [0] * size, [""] * size
            for place in range(size):
                values[place], shown[place] = die.throw(draw)
        elif size == 1 and not selection.count:
            face = draw(die.sides)
            return face, f"{self.text} [{face}]"
        else:
            values, sides = [0] * size, die.sides
            for place in range(size):
                values[place] = draw(sides)
            if selection.keep == size and not selection.count:
                return sum(values), f"{self.text} {values}"
            shown = [*map(str, values)]
        return selection.total(values, shown), f"{self.text} [{', '.join(shown)}]"


class RollGroup(Struct, frozen=True):
    """Rolls of any kind, whose totals are kept or scored as a pool's dice are."""

    text: str
    parts: tuple[Node, ...]
    selection: Selection
    suffix: str

    def throw(self, draw: Draw) -> tuple[int, str]:
        thrown = [part.throw(draw) for part in self.parts]
        shown = [worked_out(total, working) for total, working in thrown]
        total = self.selection.total([total for total, _ in thrown], shown)
        return total, f"{{{', '.join(shown)}}}{self.suffix}"


class Labelled(Struct, frozen=True):
    text: str
    inner: Node
    label: str

    def throw(self, draw: Draw) -> tuple[int, str]:
        total, working = self.inner.throw(draw)
        return total, f"{working} ({self.label})"


class Brackets(Struct, frozen=True):
    text: str
    inner: Node

    def throw(self, draw: Draw) -> tuple[int, str]:
        total, working = self.inner.throw(draw)
        return total, f"({working})"


class Negative(Struct, frozen=True):
    text: str
    inner: Node

    def throw(self, draw: Draw) -> tuple[int, str]:
        total, working = self.inner.throw(draw)
        return -total, f"-{working}"


class Chain(Struct, frozen=True):
    """Operations of one precedence, from left to right. Flat, so that only brackets add depth."""

    text: str
    first: Node
    rest: tuple[tuple[str, Node], ...]

    @property
    def is_sum(self) -> bool:
        return self.rest[0][0] in "+-"

    def throw(self, draw: Draw) -> tuple[int, str]:
        total, working = self.first.throw(draw)
        for sign, node in self.rest:
            value, shown = node.throw(draw)
            total = OPERATIONS[sign](total, value)
            working = f"{working} {sign} {shown}"
        return total, working


def worked_out(total: int, working: str) -> str:
    """The working with its total, unless that is plain to see."""
    lone = _LONE.fullmatch(working)
    return working if lone and int(lone[1] or lone[2]) == total else f"{working} = {total}"


def added(node: Node, sign: int = 1) -> Iterator[tuple[str, int]]:
    """The plain numbers that a roll adds to its dice, each with its label."""
    match node:
        case Number():
            yield node.label or "the roll itself", sign * node.value
        case Labelled() if isinstance(node.inner, Number):
            yield node.label, sign * node.inner.value
        case Brackets() | Labelled():
            yield from added(node.inner, sign)
        case Negative():
            yield from added(node.inner, -sign)
        case Chain() if node.is_sum:
            for operation, part in (("+", node.first), *node.rest):
                yield from added(part, sign if operation == "+" else -sign)
        case _:
            pass


def pools(node: Node) -> Iterator[LikeDice]:
    """In the order in which they are thrown."""
    match node:
        case Number():
            pass
        case LikeDice():
            yield node
        case Brackets() | Negative() | Labelled():
            yield from pools(node.inner)
        case RollGroup():
            for part in node.parts:
                yield from pools(part)
        case Chain():
            yield from pools(node.first)
            for _, part in node.rest:
                yield from pools(part)
