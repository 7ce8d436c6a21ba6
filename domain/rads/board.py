"""The hex map: labels, distance, sight and routes.

Columns are letters and rows are numbers, and even rows sit half a hex to the right. A set of
hexes is an integer with one bit for each, so a search spreads over a whole ring at a time.
"""

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from ..events import Fact
from .terms import Range

Direction = Literal["east", "southeast", "southwest", "west", "northwest", "northeast"]
DIRECTIONS: Final[tuple[Direction, ...]] = get_args(Direction)
Width = Annotated[int, Meta(ge=2, le=26)]
Height = Annotated[int, Meta(ge=2, le=40)]

THROW: Final = 6
_OFFSETS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Board(Fact, forbid_unknown_fields=True, cache_hash=True):
    width: Width
    height: Height
    walls: tuple[str, ...] = ()


class Grid:
    """A board's geometry."""

    def __init__(self, board: Board) -> None:
        # Two spare bits between rows keep a step off one edge from landing on the other.
        self._stride = stride = board.width + 2
        self.axial = {
            f"{ascii_uppercase[column]}{row + 1}": (column - row // 2, row)
            for row in range(board.height)
            for column in range(board.width)
        }
        self._at = {place: label for label, place in self.axial.items()}
        self.bit = {label: 1 << r * stride + q for label, (q, r) in self.axial.items()}
        self._label = {bit: label for label, bit in self.bit.items()}
        self.walls = frozenset(board.walls)
        self.whole = self.mask(self.axial)
        self.floor = self.mask(label for label in self.axial if label not in self.walls)
        self.edge = self.mask(
            label for label in self.axial if not all(self.step(label, way) for way in DIRECTIONS)
        )

    def mask(self, labels: Iterable[str]) -> int:
        return sum({self.bit[label] for label in labels})

    def first(self, hexes: int) -> str:
        return self._label[hexes & -hexes]

    def grown(self, hexes: int) -> int:
        """These hexes and all that touch them, on the board or off it."""
        row = self._stride
        east, west = hexes | hexes << 1, hexes | hexes >> 1
        return east | west | west << row | east >> row

    def step(self, start: str, direction: Direction) -> str:
        """The next hex that way, or nothing past the edge."""
        (q, r), (dq, dr) = self.axial[start], _OFFSETS[DIRECTIONS.index(direction)]
        return self._at.get((q + dq, r + dr), "")

    def distance(self, start: str, end: str) -> int:
        (q, r), (to_q, to_r) = self.axial[start], self.axial[end]
        return (abs(q - to_q) + abs(r - to_r) + abs(q + r - to_q - to_r)) >> 1

    def in_range(self, start: str, end: str, range: Range) -> bool:
        spaces = self.distance(start, end)
        if spaces <= 1 or range == "melee":
            return spaces <= 1
        return (range == "sight" or spaces <= THROW) and self.sees(start, end)

    def sees(self, start: str, end: str) -> bool:
        """Walls block sight. A line along the border of two hexes needs only one of them clear."""
        return not self.walls or any(
            self.walls.isdisjoint(self._line(start, end, lean)) for lean in (1e-6, -1e-6)
        )

    def _line(self, start: str, end: str, lean: float) -> Iterable[str]:
        (q, r), (to_q, to_r), spaces = self.axial[start], self.axial[end], self.distance(start, end)
        for n in range(1, spaces):
            x, y = q + (to_q - q) * n / spaces + lean, r + (to_r - r) * n / spaces + 2 * lean
            yield self._at.get(_nearest(x, y), "")

    def route(self, start: str, goals: int, free: int) -> tuple[str, ...]:
        """A shortest way over `free` hexes to one of `goals`, or nothing if there is none."""
        here, grown = self.bit[start], self.grown
        around, rings = grown(here), [goals & free]
        while not rings[-1] & around:
            wider = grown(rings[-1]) & free
            if wider == rings[-1]:
                return ()
            rings.append(wider)
        path: list[str] = []
        for ring in reversed(rings):
            onward = grown(here) & ring
            here = onward & -onward
            path.append(self._label[here])
        return tuple(path)

    def within(self, start: str, spaces: int, free: int) -> int:
        """Where a walk of so many spaces can end."""
        reached = self.bit[start]
        for _ in range(spaces):
            reached |= self.grown(reached) & free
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


def _nearest(x: float, y: float) -> tuple[int, int]:
    q, r, s = round(x), round(y), round(-x - y)
    off_q, off_r, off_s = abs(q - x), abs(r - y), abs(s + x + y)
    if off_q > off_r and off_q > off_s:
        return -r - s, r
    return (q, -q - s) if off_r > off_s else (q, r)


grid_of = lru_cache(maxsize=16)(Grid)
