"""The parts of a roll. Each has a tidy `text`, and throws itself to a total and its working."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from msgspec import Struct

from .contract import Draw

Node: TypeAlias = "Number | Pool | Brackets | Negative | Chain"

# These serve whole numbers, fractions and icepool's dice alike.
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "x": operator.mul,
    "/": lambda left, right: left // right,
}


class Number(Struct, frozen=True):
    text: str
    value: int

    def throw(self, draw: Draw) -> tuple[int, str]:
        return self.value, self.text


class Die(Struct, frozen=True):
    """One die with its rerolls and explosions."""

    sides: int
    rerolled: range = range(0)
    once: bool = False
    explodes: bool = False

    def throw(self, draw: Draw) -> tuple[int, str]:
        total, working = 0, ""
        while True:
            face = draw(self.sides)
            while face in self.rerolled:
                working += f"{face}->"
                face = draw(self.sides)
                if self.once:
                    break
            total += face
            if not (self.explodes and face == self.sides):
                return total, f"{working}{face}"
            working += f"{face}+"

    def ways(self, face: int) -> int:
        """The relative weight of `face` once rerolls are settled."""
        stands = face not in self.rerolled
        return stands * self.sides + len(self.rerolled) if self.once else int(stands)

    @property
    def all_ways(self) -> int:
        return self.sides**2 if self.once else self.sides - len(self.rerolled)

    @property
    def faces(self) -> range:
        """From the lowest face that can stand to the highest."""
        low, high = 1, self.sides
        if not self.once and low in self.rerolled:
            low = self.rerolled.stop
        elif not self.once and high in self.rerolled:
            high = self.rerolled.start - 1
        return range(low, high + 1)


class Pool(Struct, frozen=True, eq=False):
    """`size` like dice, of which the `keep` highest or lowest count. No two pools are equal."""

    text: str
    size: int
    die: Die
    keep: int
    highest: bool

    def throw(self, draw: Draw) -> tuple[int, str]:
        die, size = self.die, self.size
        if die.explodes or die.rerolled:
            values, shown = [0] * size, [""] * size
            for place in range(size):
                values[place], shown[place] = die.throw(draw)
        elif size == 1:
            face = draw(die.sides)
            return face, f"{self.text} [{face}]"
        else:
            values, sides = [0] * size, die.sides
            for place in range(size):
                values[place] = draw(sides)
            if self.keep == size:
                return sum(values), f"{self.text} {values}"
            shown = [*map(str, values)]
        if self.keep < size:
            # The sort is stable, so of equal dice the later one is dropped.
            ranked = sorted(range(size), key=values.__getitem__, reverse=self.highest)
            for place in ranked[self.keep :]:
                values[place], shown[place] = 0, f"({shown[place]})"
        return sum(values), f"{self.text} [{', '.join(shown)}]"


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

    def throw(self, draw: Draw) -> tuple[int, str]:
        total, working = self.first.throw(draw)
        for sign, node in self.rest:
            value, shown = node.throw(draw)
            total = OPERATIONS[sign](total, value)
            working = f"{working} {sign} {shown}"
        return total, working


def pools(node: Node) -> Iterator[Pool]:
    match node:
        case Number():
            pass
        case Pool():
            yield node
        case Brackets() | Negative():
            yield from pools(node.inner)
        case Chain():
            yield from pools(node.first)
            for _, part in node.rest:
                yield from pools(part)
