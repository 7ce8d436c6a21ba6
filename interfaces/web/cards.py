"""Sheets as the page draws them: a card at a glance, the whole sheet, and an encounter's scene."""

from functools import lru_cache

from markupsafe import Markup

from ...domain.sheet import Sheet
from .rendering import render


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
