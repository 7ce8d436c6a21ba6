"""Sheets as the page draws them: a card at a glance, the whole sheet, and an encounter's scene.

An action changes little of a sheet, so each part is drawn once for as long as it stays the same.
With `tap`, a name opens its sheet and a number its why.
"""

from functools import lru_cache

from markupsafe import Markup
from msgspec import structs

from ...domain.sheet import Gauge, Row, Sheet
from .rendering import render

_LONGEST_VALUE_IN_A_TILE = 5


@lru_cache(maxsize=2048)
def draw_card(sheet: Sheet, side: str, turn: str = "", tap: bool = False) -> Markup:
    """`turn` is up, done or down."""
    gauges = _gauges(sheet.gauges, sheet.name * tap)
    return render("card", sheet=sheet, gauges=gauges, side=side, turn=turn, tap=tap)


@lru_cache(maxsize=256)
def draw_sheet(sheet: Sheet, tap: bool = True) -> Markup:
    who = sheet.name * tap
    sections = [(it.title, _rows(it.rows, who, 4)) for it in sheet.sections if it.rows]
    return render("sheet", sheet=sheet, gauges=_gauges(sheet.gauges, who), sections=sections)


def scene_of(sheet: Sheet) -> Sheet:
    """What an encounter's sheet says that neither the cards nor the map show."""
    sections = tuple([it for it in sheet.sections if it.rows and not it.turn_order])
    return structs.replace(sheet, summary="", sections=sections, map=None)


def draw_scene(sheet: Sheet, tap: bool = False) -> Markup:
    who = sheet.name * tap
    sections = [(it.title, _rows(it.rows, who, 10)) for it in scene_of(sheet).sections]
    if not (sections or sheet.gauges or sheet.conditions):
        return Markup()
    return render("scene", sheet=sheet, gauges=_gauges(sheet.gauges, who), sections=sections)


@lru_cache(maxsize=2048)
def _gauges(gauges: tuple[Gauge, ...], who: str) -> Markup:
    return render("gauges", gauges=gauges, who=who)


@lru_cache(maxsize=2048)
def _rows(rows: tuple[Row, ...], who: str, longest_label_in_a_tile: int) -> Markup:
    tiles = all(
        len(it.label) <= longest_label_in_a_tile and len(str(it.value)) <= _LONGEST_VALUE_IN_A_TILE
        for it in rows
    )
    return render("rows", rows=rows, who=who, tiles=tiles)
