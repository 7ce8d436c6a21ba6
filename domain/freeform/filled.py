"""An expression with the values of its fields put in, which is then rolled many times."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from ..notation import Draw
from ..notation.roll import is_open_ended, thrower
from ..notation.tree import Brackets, Labelled, Node, added, pools
from ..table import Table

K = TypeVar("K")
V = TypeVar("V")
_REMEMBERED = 4_096
_FEW = 4
"""More dice than these seldom show the same faces twice."""


class Memo(dict[K, V]):
    """What has been worked out and may be needed again. It starts afresh when it is full."""

    def remember(self, key: K, value: V) -> V:
        if len(self) >= _REMEMBERED:
            self.clear()
        self[key] = value
        return value


class Thrown(NamedTuple):
    total: int
    working: str
    secret: bool = False
    """Whether it read a secret, which its working would give away."""
    natural: int = 0
    """What its first dice came to by themselves."""


class Filled:
    __slots__ = ("_first", "_sides", "_throw", "_thrown", "added", "fixed", "root", "secret")

    def __init__(self, root: Node, secret: bool) -> None:
        self.root, self.secret = root, secret
        self.added = tuple(added(root))
        dice = [*pools(root)]
        self._throw = thrower(_unwrapped(root))
        self._first = dice[0] if dice else None
        sides = tuple(pool.die.sides for pool in dice for _ in range(pool.size))
        self._sides = () if is_open_ended(root) else sides
        self._thrown = Memo[tuple[int, ...], Thrown]()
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
        if len(faces) > _FEW:
            return self.throw(_dealing(faces))
        return self._thrown.get(faces) or self._thrown.remember(faces, self.throw(_dealing(faces)))


def _unwrapped(root: Node) -> Node:
    """Brackets round the whole, as round a field's dice, would only clutter the working."""
    inner = root.inner if isinstance(root, Labelled) else root
    return inner.inner if isinstance(inner, Brackets) else root


def _dealing(faces: Iterable[int]) -> Draw:
    left = iter(faces)
    return lambda _: next(left)
