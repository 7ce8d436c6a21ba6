"""A sheet's map laid out in text, for a terminal or a language model."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..domain.sheet import HexMap, Piece
from ..domain.text.escaping import inert

WALL = "###"
_ROOMY = 23
"""A hex gets four columns in a map up to this wide, and three in a wider one."""


class DrawnHex(NamedTuple):
    gap: str
    """The spaces before it."""
    text: str
    piece: Piece | None


def marks(map: HexMap) -> dict[Piece, str]:
    return {piece: f"@{n}" for n, piece in enumerate(map.pieces, 1)}


def whereabouts(piece: Piece) -> str:
    return inert(f"{piece.name} on {piece.hex}{', down' if piece.down else ''}")


def map_rows(map: HexMap) -> Iterator[list[DrawnHex]]:
    """Free hexes show the label to type, and pieces their mark."""
    mark = marks(map)
    on = {piece.hex: piece for piece in sorted(map.pieces, key=lambda it: not it.down)}
    slant = 0 if map.squares else 1
    across = [2 * hex.q + slant * hex.r for hex in map.hexes]
    left = min(across, default=0)
    width = 4 if max(across, default=0) - left < 2 * _ROOMY else 3
    for _, row in groupby(sorted(map.hexes, key=lambda it: (it.r, it.q)), lambda it: it.r):
        line, column = list[DrawnHex](), 0
        for hex in row:
            start, piece = (2 * hex.q + slant * hex.r - left) * width // 2, on.get(hex.label)
            text = mark[piece] if piece else WALL if hex.blocked else inert(hex.label)
            line.append(DrawnHex(" " * (start - column), text, piece))
            column = max(start, column) + len(text)
        yield line
