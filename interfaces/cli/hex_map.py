"""A sheet's map, in colour."""

from collections.abc import Iterator

from ...domain.aggregates import PARTY
from ...domain.sheet import HexMap, Piece
from ...projections.map_drawing import WALL, map_rows, marks, whereabouts
from .output import Span


def map_lines(map: HexMap) -> Iterator[list[Span]]:
    """The map, and then a legend of its pieces."""
    for row in map_rows(map):
        line = list[Span]()
        for gap, text, piece in row:
            line += [(gap, ""), (text, _style(piece) if piece else "" if text == WALL else "dim")]
        yield line
    for piece, mark in marks(map).items():
        yield [(mark, _style(piece)), (f" {whereabouts(piece)}", "")]


def _style(piece: Piece) -> str:
    return "strike" if piece.down else "reverse green" if piece.side == PARTY else "reverse red"
