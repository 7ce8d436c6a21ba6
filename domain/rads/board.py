"""The hex map: labels, distance, sight and routes.

Columns are letters and rows are numbers, and even rows sit half a hex to the right. A set of
hexes is an integer with one bit for each, so a search spreads over a whole ring at a time.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from ..events import Fact
from .terms import RANGES, Range

Direction = Literal["east", "southeast", "southwest", "west", "northwest", "northeast"]
DIRECTIONS: Final[tuple[Direction, ...]] = get_args(Direction)
Width = Annotated[int, Meta(ge=2, le=26)]
Height = Annotated[int, Meta(ge=2, le=40)]

THROW: Final = 6
_OFFSETS = dict(zip(DIRECTIONS, ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)), strict=True))


class Board(Fact, forbid_unknown_fields=True, cache_hash=True):
    width: Width
    height: Height
    walls: tuple[str, ...] = ()


class Grid:
    """A board's geometry."""

    def __init__(self, board: Board) -> None:
        # Two spare bits between rows keep a step off one edge from landing on the other.
        self._stride = stride = board.width + 2
        self._steps = {way: r * stride + q for way, (q, r) in _OFFSETS.items()}
        self._touching = frozenset((0, *self._steps.values()))
        self.axial = {
            f"{ascii_uppercase[column]}{row + 1}": (column - row // 2, row)
            for row in range(board.height)
            for column in range(board.width)
        }
        self._index = {label: r * stride + q for label, (q, r) in self.axial.items()}
        self._label = {index: label for label, index in self._index.items()}
        self.bit = {label: 1 << index for label, index in self._index.items()}
        self.walls = frozenset(board.walls)
        self.whole = sum(self.bit.values())
        self.floor = self.whole & ~self.mask(self.walls)
        # Moved two rows on, so that what lies beyond the first row has bits too.
        self._margin = margin = 2 * stride
        self._walls = (self.whole ^ self.floor) << margin
        self.edge = self.grown(~(self.whole << margin)) >> margin & self.whole
        # The board never changes, so what is worked out once stays true.
        self._lines = cache(self._lines_along)
        self.exits = cache(self._exits)
        self.route = lru_cache(maxsize=2048)(self._route)

    def mask(self, labels: Iterable[str]) -> int:
        hexes, bit = 0, self.bit
        for label in labels:
            hexes |= bit[label]
        return hexes

    def first(self, hexes: int) -> str:
        return self._label[(hexes & -hexes).bit_length() - 1]

    def grown(self, hexes: int) -> int:
        """These hexes and all that touch them, on the board or off it."""
        row = self._stride
        east, west = hexes | hexes << 1, hexes | hexes >> 1
        return east | west | west << row | east >> row

    def step(self, start: str, direction: Direction) -> str:
        """The next hex that way, or nothing past the edge."""
        return self._label.get(self._index[start] + self._steps[direction], "")

    def _exits(self, start: str) -> dict[Direction, int]:
        """The hex that lies each way, where there is one."""
        return {way: self.bit[end] for way in DIRECTIONS if (end := self.step(start, way))}

    def distance(self, start: str, end: str) -> int:
        (q, r), (to_q, to_r) = self.axial[start], self.axial[end]
        return _spaces(to_q - q, to_r - r)

    def in_range(self, start: str, end: str, range: Range) -> bool:
        if range == "melee":
            return self._index[end] - self._index[start] in self._touching
        return range in self.ranges(start, end)

    def ranges(self, start: str, end: str) -> tuple[Range, ...]:
        """All that reach so far."""
        if not self.sees(start, end):
            return ()
        spaces = self.distance(start, end)
        return RANGES[(spaces > 1) + (spaces > THROW) :]

    def sees(self, start: str, end: str) -> bool:
        """Walls block sight. A line along the border of two hexes needs only one of them clear."""
        if self._index[start] > self._index[end]:
            start, end = end, start
        (q, r), (to_q, to_r) = self.axial[start], self.axial[end]
        walls, (one, other) = self._walls >> self._index[start], self._lines(to_q - q, to_r - r)
        return not (walls & one and walls & other)

    def _lines_along(self, q: int, r: int) -> list[int]:
        """The hexes between the first and one so far from it, leaning a hair to either side."""
        lines = (_line(q, r, lean) for lean in (1e-6, -1e-6))
        return [sum({1 << self._margin + y * self._stride + x for x, y in it}) for it in lines]

    def _route(self, start: str, goals: int, free: int) -> tuple[str, ...]:
        """A shortest way over `free` hexes to one of `goals`, or nothing if there is none."""
        grown = self.grown
        around, rings = grown(self.bit[start]), [ring := goals & free]
        while not ring & around:
            wider = grown(ring) & free
            if wider == ring:
                return ()
            rings.append(ring := wider)
        path: list[str] = []
        for ring in reversed(rings):
            onward = around & ring
            here = onward & -onward
            path.append(self._label[here.bit_length() - 1])
            around = grown(here)
        return tuple(path)

    def within(self, start: str, spaces: int, free: int) -> int:
        """Where a walk of so many spaces can end."""
        reached = self.bit[start]
        for _ in range(spaces):
            reached |= self.grown(reached) & free
        return reached

    def spread(self, reached: int, goals: int, free: int) -> int:
        """`reached`, grown over `free` hexes until it holds one of `goals` or can go no further."""
        while not reached & goals:
            wider = reached | self.grown(reached) & free
            if wider == reached:
                break
            reached = wider
        return reached

    def nearest(self, hexes: int, to: int) -> int:
        """Those of `hexes` that lie closest to `to`, as the crow flies."""
        while hexes and not to & hexes:
            to = self.grown(to) & self.whole
        return to & hexes

    def farthest(self, hexes: int, away_from: int) -> int:
        while away_from and (beyond := hexes & ~away_from):
            hexes, away_from = beyond, self.grown(away_from) & self.whole
        return hexes


def _spaces(q: int, r: int) -> int:
    return (abs(q) + abs(r) + abs(q + r)) >> 1


def _line(q: int, r: int, lean: float) -> Iterator[tuple[int, int]]:
    spaces = _spaces(q, r)
    for n in range(1, spaces):
        yield _nearest(q * n / spaces + lean, r * n / spaces + 2 * lean)


def _nearest(x: float, y: float) -> tuple[int, int]:
    q, r, s = round(x), round(y), round(-x - y)
    off_q, off_r, off_s = abs(q - x), abs(r - y), abs(s + x + y)
    if off_q > off_r and off_q > off_s:
        return -r - s, r
    return (q, -q - s) if off_r > off_s else (q, r)


grid_of = lru_cache(maxsize=16)(Grid)
