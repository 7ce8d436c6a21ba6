"""An expression with the values of its fields put in, which is then rolled many times."""

from typing import Any, NamedTuple

from ..notation import Draw
from ..notation.roll import is_open_ended, thrower
from ..notation.tree import Brackets, Labelled, Node, added, pools
from ..table import Table

_REMEMBERED = 512


class Thrown(NamedTuple):
    total: int
    working: str
    secret: bool = False
    """Whether it read a secret, which its working would give away."""
    natural: int = 0
    """What its first dice came to by themselves."""


class Filled:
    __slots__ = ("_first", "_sides", "_throw", "_thrown", "added", "fixed", "secret")

    def __init__(self, root: Node, secret: bool) -> None:
        self.secret = secret
        self.added = tuple(added(root))
        dice = [*pools(root)]
        self._throw = thrower(_unwrapped(root))
        self._first = dice[0] if dice else None
        sides = tuple(pool.die.sides for pool in dice for _ in range(pool.size))
        self._sides = () if is_open_ended(root) else sides
        self._thrown: dict[tuple[int, ...], Thrown] = {}
        self.fixed = None if dice else self.throw(int)
        """The result of one that has no dice."""

    def throw(self, draw: Draw) -> Thrown:
        faces: list[int] = []

        def noting(sides: int) -> int:
            faces.append(draw(sides))
            return faces[-1]

        total, working = self._throw(noting)
        natural = self._first.throw(_dealing(faces))[0] if self._first else 0
        return Thrown(total, working, self.secret, natural)

    def roll(self, table: Table[Any], who: str, purpose: str, secret: bool = False) -> Thrown:
        """Where the dice are known beforehand, each set of faces is worked out only once."""
        if not self._sides:
            return self.fixed or table.throw(who, purpose, self.throw, secret or self.secret)
        faces = table.roll(who, purpose, self._sides, secret or self.secret)
        if (thrown := self._thrown.get(faces)) is None:
            thrown = self.throw(_dealing([*faces]))
            if len(self._thrown) < _REMEMBERED:
                self._thrown[faces] = thrown
        return thrown


def _unwrapped(root: Node) -> Node:
    """Brackets round the whole, as round a field's dice, would only clutter the working."""
    inner = root.inner if isinstance(root, Labelled) else root
    return inner.inner if isinstance(inner, Brackets) else root


def _dealing(faces: list[int]) -> Draw:
    left = iter(faces)
    return lambda _: next(left)
