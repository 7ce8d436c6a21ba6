"""A sheet's hex map, in text."""

from collections.abc import Iterator
from itertools import groupby

from ...domain.aggregates import PARTY
from ...domain.sheet import HexMap, Piece
from ...domain.text.escaping import inert
from .output import Span

_ROOMY = 23
"""A hex gets four columns in a map up to this wide, and three in a wider one."""


def map_lines(map: HexMap) -> Iterator[list[Span]]:
    """Free hexes show the label to type, and pieces a number that the legend explains."""
    marks = {piece: f"@{n}" for n, piece in enumerate(map.pieces, 1)}
    on = {piece.hex: piece for piece in sorted(map.pieces, key=lambda it: not it.down)}
    slant = 0 if map.squares else 1
    across = [2 * hex.q + slant * hex.r for hex in map.hexes]
    left = min(across, default=0)
    width = 4 if max(across, default=0) - left < 2 * _ROOMY else 3
    for _, row in groupby(sorted(map.hexes, key=lambda it: (it.r, it.q)), lambda it: it.r):
        line, column = list[Span](), 0
        for hex in row:
            start, piece = (2 * hex.q + slant * hex.r - left) * width // 2, on.get(hex.label)
            text = marks[piece] if piece else "###" if hex.blocked else inert(hex.label)
            style = _style(piece) if piece else "" if hex.blocked else "dim"
            line += [(" " * (start - column), ""), (text, style)]
            column = max(start, column) + len(text)
        yield line
    for piece, mark in marks.items():
        where = f" {piece.name} on {piece.hex}{', down' * piece.down}"
        yield [(mark, _style(piece)), (inert(where), "")]


def _style(piece: Piece) -> str:
    return "strike" if piece.down else "reverse green" if piece.side == PARTY else "reverse red"
