"""Sheets as the page draws them: a card at a glance, the whole sheet, and the hex map."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from markupsafe import Markup

from ...domain.sheet import Hex, HexMap, Piece, Sheet
from .rendering import render

_RADIUS = 30
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_HALF_WIDTH = _RADIUS * sqrt(3) / 2


@lru_cache(maxsize=2048)
def draw_card(sheet: Sheet, side: str, turn: str = "", tap: bool = False) -> Markup:
    """`turn` is up, done or down. With `tap`, the name opens the sheet and a number its why."""
    return render("card", sheet=sheet, side=side, turn=turn, tap=tap)


@lru_cache(maxsize=256)
def draw_sheet(sheet: Sheet, tap: bool = True) -> Markup:
    return render("sheet", sheet=sheet, tap=tap)


@lru_cache(maxsize=64)
def draw_scene(sheet: Sheet, tap: bool = False) -> Markup:
    """Whatever an encounter's sheet says besides the turn order, which the cards show."""
    sections = [it for it in sheet.sections if it.rows and it.title != "Turn order"]
    if not (sections or sheet.gauges or sheet.conditions):
        return Markup()
    return render("scene", sheet=sheet, sections=sections, tap=tap)


class _Space(NamedTuple):
    hex: Hex
    x: float
    y: float
    pieces: list[Piece]


@lru_cache(maxsize=64)
def draw_map(
    board: HexMap, mine: tuple[str, ...] = (), up: tuple[str, ...] = (), gm: bool = False
) -> Markup:
    """The pieces in `mine` can be picked up, and the GM may also place them anywhere."""
    spaces = [
        _Space(
            it,
            round(_HALF_WIDTH * (2 * it.q + it.r), 1),
            _RADIUS * 1.5 * it.r,
            [piece for piece in board.pieces if piece.hex == it.label],
        )
        for it in board.hexes
    ]
    xs, ys = [it.x for it in spaces] or [0], [it.y for it in spaces] or [0]
    edge = _RADIUS + 2
    box = (
        min(xs) - edge,
        min(ys) - edge,
        max(xs) - min(xs) + 2 * edge,
        max(ys) - min(ys) + 2 * edge,
    )
    corners = " ".join(f"{x * _HALF_WIDTH:.1f},{y * _RADIUS / 2}" for x, y in _CORNERS)
    return render(
        "map", board=board, spaces=spaces, box=box, corners=corners, mine=mine, up=up, gm=gm
    )
