"""A sheet's hex map, in SVG."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from math import sqrt
from typing import NamedTuple

from markupsafe import Markup

from ...domain.sheet import Hex, HexMap
from .rendering import render

_RADIUS = 30
_HALF_WIDTH = _RADIUS * sqrt(3) / 2
_CORNERS = " ".join(
    f"{x * _HALF_WIDTH:.1f},{y * _RADIUS / 2}"
    for x, y in ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
)
_HALF_SIDE = 26
_SQUARE = " ".join(
    f"{x * _HALF_SIDE},{y * _HALF_SIDE}" for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
)


class Ground(NamedTuple):
    """The hexes, which stay as they are while the pieces move."""

    html: Markup
    box: str
    centres: dict[str, tuple[float, float]]


def _centre(it: Hex, squares: bool) -> tuple[float, float]:
    if squares:
        return 2 * _HALF_SIDE * it.q, 2 * _HALF_SIDE * it.r
    return round(_HALF_WIDTH * (2 * it.q + it.r), 1), _RADIUS * 1.5 * it.r


@lru_cache(maxsize=16)
def draw_ground(hexes: tuple[Hex, ...], squares: bool, tap: bool) -> Ground:
    centres = {it.label: _centre(it, squares) for it in hexes}
    xs, ys = zip(*centres.values() or [(0, 0)], strict=True)
    edge = _RADIUS + 2
    left, top = min(xs) - edge, min(ys) - edge
    box = f"{left:g} {top:g} {max(xs) + edge - left:g} {max(ys) + edge - top:g}"
    corners = _SQUARE if squares else _CORNERS
    html = render("ground", hexes=hexes, centres=centres, corners=corners, squares=squares, tap=tap)
    return Ground(html, box, centres)


def short_names(names: Iterable[str]) -> dict[str, str]:
    """What the pieces say. No two are alike, and none reads as a hex, which has one letter."""
    parts = {name: _letters_and_number(name) for name in names}
    stems = {stem for stem, _ in parts.values()}
    short: dict[str, str] = {}
    for name, (stem, number) in parts.items():
        size = 2 if number else 3
        alike = [it for it in stems if it != stem and it[:size] == stem[:size]]
        # Where two begin alike, the first letter in which they differ tells them apart.
        differs = max((_in_common(stem, it) for it in alike), default=size - 1)
        label = stem[: size - 1] + stem[differs : differs + 1].ljust(bool(number), "·") + number
        while label in short.values():
            label += "'"
        short[name] = label
    return short


def _in_common(one: str, other: str) -> int:
    return next(n for n in count() if one[n : n + 1] != other[n : n + 1])


def _letters_and_number(name: str) -> tuple[str, str]:
    *words, last = name.split()
    numbered = words and last.isdecimal()
    return ("".join(words), last) if numbered else ("".join([*words, last]), "")


def draw_map(
    board: HexMap,
    mine: tuple[str, ...] = (),
    up: tuple[str, ...] = (),
    gm: bool = False,
    fighting: bool | None = None,
) -> Markup:
    """The pieces in `mine` can be picked up, and the GM may also place them anywhere.

    `fighting` is given at the live table, where the map can be zoomed.
    """
    ground = draw_ground(board.hexes, board.squares, bool(mine))
    labels = short_names(it.name for it in board.pieces)
    unplaced = [it for it in mine if it not in labels]
    return render(
        "map",
        board=board,
        ground=ground,
        mine=mine,
        up=up,
        gm=gm,
        labels=labels,
        fighting=fighting,
        unplaced=unplaced,
    )
