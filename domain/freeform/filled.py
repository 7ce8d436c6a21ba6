"""An expression with the values of its fields put in, which is then rolled many times."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from ..notation import Draw
from ..notation.roll import is_open_ended, thrower
from ..notation.tree import Brackets, Labelled, Node, added, pools
from ..table import Table

K = TypeVar("K")
V = TypeVar("V")
_REMEMBERED = 4_096


class Memo(dict[K, V]):
    """What has been worked out and may be needed again. It starts afresh when it is full."""

    def remember(self, key: K, value: V) -> V:
        if len(self) >= _REMEMBERED:
            self.clear()
        self[key] = value
        return value


class Thrown(Struct, frozen=True, gc=False, cache_hash=True):
    total: int
    working: str
    secret: bool = False
    """Whether it read a secret, which its working would give away."""
    natural: int = 0
    """What its first dice came to by themselves."""


class Filled:
    """A roll that is ready to throw. It works each set of faces out only once."""

    __slots__ = ("_first", "_showing", "_sides", "_throw", "added", "fixed", "root", "secret")

    def __init__(self, root: Node, secret: bool) -> None:
        self.root, self.secret = root, secret
        self.added = tuple(added(root))
        dice = [*pools(root)]
        self._throw = thrower(_unwrapped(root))
        self._first = dice[0] if dice else None
        sides = tuple(pool.die.sides for pool in dice for _ in range(pool.size))
        self._sides = () if is_open_ended(root) else sides
        self._showing = lru_cache(_REMEMBERED)(self._worked_out)
        self.fixed = None if dice else self._worked_out(())
        """The result of one that has no dice."""

    def _worked_out(self, faces: tuple[int, ...]) -> Thrown:
        total, working = self._throw(_dealing(faces))
        natural = self._first.throw(_dealing(faces))[0] if self._first else 0
        return Thrown(total, working, self.secret, natural)

    def throw(self, draw: Draw) -> Thrown:
        return self.fixed or self._showing(tuple(map(draw, self._sides)) or self._drawn(draw))

    def _drawn(self, draw: Draw) -> tuple[int, ...]:
        """The faces of dice that explode or are rolled again."""
        faces: list[int] = []

        def noting(sides: int) -> int:
            faces.append(draw(sides))
            return faces[-1]

        self._throw(noting)
        return tuple(faces)

    def roll(self, table: Table[Any], who: str, purpose: str, secret: bool = False) -> Thrown:
        if self._sides:
            return self._showing(table.roll(who, purpose, self._sides, secret or self.secret))
        return self.fixed or table.throw(who, purpose, self.throw, secret or self.secret)


def _unwrapped(root: Node) -> Node:
    """Brackets round the whole, as round a field's dice, would only clutter the working."""
    inner = root.inner if isinstance(root, Labelled) else root
    return inner.inner if isinstance(inner, Brackets) else root


def _dealing(faces: Iterable[int]) -> Draw:
    left = iter(faces)
    return lambda _: next(left)
