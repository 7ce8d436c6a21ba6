"""The map: labels, distance, sight and routes.

Columns are letters and rows are numbers, and even rows sit half a hex to the right. A set of
hexes is an integer with one bit for each, so a search spreads over a whole ring at a time. On a
map of squares every space is still called a hex.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import starmap
from string import ascii_uppercase
from typing import Annotated, ClassVar, Final, Literal

from msgspec import Meta

from ...events import Fact
from .terms import Range

Direction = Literal[
    "east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"
]
Width = Annotated[int, Meta(ge=2, le=26)]
Height = Annotated[int, Meta(ge=2, le=40)]

THROW: Final = 6
_REMEMBERED = 16_384


class BattleMap(Fact, forbid_unknown_fields=True, cache_hash=True):
    width: Width
    height: Height
    walls: tuple[str, ...] = ()
    squares: bool = False


class Grid:
    """A board's geometry."""

    OFFSETS: ClassVar[dict[Direction, tuple[int, int]]] = {
        "east": (1, 0),
        "southeast": (0, 1),
        "southwest": (-1, 1),
        "west": (-1, 0),
        "northwest": (0, -1),
        "northeast": (1, -1),
    }

    def __init__(self, board: BattleMap) -> None:
        # Two spare bits between rows keep a step off one edge from landing on the other.
        self._stride = stride = board.width + 2
        self._steps = {way: r * stride + q for way, (q, r) in self.OFFSETS.items()}
        self.axial = {
            f"{ascii_uppercase[column]}{row + 1}": (
                column if board.squares else column - row // 2,
                row,
            )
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
        self._beyond = lru_cache(1024)(self._beyond_each_distance)
        self.step = cache(self._step)
        self.around = cache(self._around)
        self.distance = lru_cache(_REMEMBERED)(self._distance)
        self.in_range = lru_cache(_REMEMBERED)(self._in_range)
        self.route = lru_cache(_REMEMBERED)(self._route)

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

    def _around(self, hex: str) -> int:
        return self.grown(self.bit[hex])

    def _step(self, start: str, direction: Direction) -> str:
        """The next hex that way, or nothing past the edge."""
        return self._label.get(self._index[start] + self._steps[direction], "")

    def _distance(self, start: str, end: str) -> int:
        (q, r), (to_q, to_r) = self.axial[start], self.axial[end]
        return self._spaces(to_q - q, to_r - r)

    def _in_range(self, start: str, end: str, range: Range) -> bool:
        if range == "melee":
            return self.distance(start, end) <= 1
        return self.sees(start, end) and (range == "sight" or self.distance(start, end) <= THROW)

    def sees(self, start: str, end: str) -> bool:
        """Walls block sight. A line along the border of two hexes needs only one of them clear."""
        if self._index[start] > self._index[end]:
            start, end = end, start
        (q, r), (to_q, to_r) = self.axial[start], self.axial[end]
        walls, (one, other) = self._walls >> self._index[start], self._lines(to_q - q, to_r - r)
        return not (walls & one and walls & other)

    def _lines_along(self, q: int, r: int) -> list[int]:
        """The hexes between the first and one so far from it, leaning a hair to either side."""
        spaces = self._spaces(q, r)

        def line(lean: float) -> int:
            points = ((q * n / spaces + lean, r * n / spaces + 2 * lean) for n in range(1, spaces))
            hexes = starmap(self._under, points)
            return sum({1 << self._margin + y * self._stride + x for x, y in hexes})

        return [line(1e-6), line(-1e-6)]

    def _route(self, start: str, goals: int, free: int) -> tuple[str, ...]:
        """A shortest way over `free` hexes to one of `goals`, or nothing if there is none."""
        here, grown = self.bit[start], self.grown
        around, rings = grown(here), [ring := goals & free]
        while not ring & around:
            wider = grown(ring) & free
            if wider == ring:
                return ()
            rings.append(ring := wider)
        path: list[str] = []
        for ring in reversed(rings):
            onward = self._plainest(here, around & ring)
            here = onward & -onward
            path.append(self._label[here.bit_length() - 1])
            around = grown(here)
        return tuple(path)

    def _plainest(self, here: int, steps: int) -> int:
        """Of equally good steps, those that a player would take."""
        return steps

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
        for beyond in self._beyond(away_from):
            if not hexes & beyond:
                break
            hexes &= beyond
        return hexes

    def _beyond_each_distance(self, hexes: int) -> list[int]:
        """What lies more than no spaces from these hexes, what more than one, and so on."""
        beyond: list[int] = []
        while hexes and hexes != self.whole:
            beyond.append(self.whole ^ hexes)
            hexes = self.grown(hexes) & self.whole
        return beyond

    @staticmethod
    def _spaces(q: int, r: int) -> int:
        return (abs(q) + abs(r) + abs(q + r)) >> 1

    @staticmethod
    def _under(x: float, y: float) -> tuple[int, int]:
        """The hex in which a point lies."""
        q, r, s = round(x), round(y), round(-x - y)
        off_q, off_r, off_s = abs(q - x), abs(r - y), abs(s + x + y)
        if off_q > off_r and off_q > off_s:
            return -r - s, r
        return (q, -q - s) if off_r > off_s else (q, r)


class SquareGrid(Grid):
    """A diagonal step is one space, like any other."""

    OFFSETS = {
        "east": (1, 0),
        "southeast": (1, 1),
        "south": (0, 1),
        "southwest": (-1, 1),
        "west": (-1, 0),
        "northwest": (-1, -1),
        "north": (0, -1),
        "northeast": (1, -1),
    }

    def grown(self, hexes: int) -> int:
        row = hexes | hexes << 1 | hexes >> 1
        return row | row << self._stride | row >> self._stride

    def _plainest(self, here: int, steps: int) -> int:
        row = self._stride
        return steps & (here << 1 | here >> 1 | here << row | here >> row) or steps

    @staticmethod
    def _spaces(q: int, r: int) -> int:
        return max(abs(q), abs(r))

    @staticmethod
    def _under(x: float, y: float) -> tuple[int, int]:
        return round(x), round(y)


@lru_cache(maxsize=16)
def grid_of(board: BattleMap) -> Grid:
    return SquareGrid(board) if board.squares else Grid(board)
