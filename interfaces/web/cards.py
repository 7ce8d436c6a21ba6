"""Sheets as the page draws them: a card at a glance, the whole sheet, and an encounter's scene.

An action changes little of a sheet, so each part is drawn once for as long as it stays the same.
With `tap`, a name opens its sheet and a number its why.
"""

from functools import lru_cache

from markupsafe import Markup
from msgspec import structs

from ...domain.aggregates import PARTY
from ...domain.sheet import Gauge, Row, Sheet
from .rendering import render

_LONGEST_VALUE_IN_A_TILE = 5


@lru_cache(maxsize=2048)
def draw_card(
    sheet: Sheet,
    side: str,
    turn: str = "",
    tap: bool = False,
    trackers: tuple[str, ...] = (),
    gm: bool = False,
) -> Markup:
    """`turn` is up, waiting, done or down. The GM can move the `trackers` from the card."""
    who, steps = sheet.name if tap else "", trackers if gm else ()
    rows = [row for it in sheet.sections for row in it.rows if row.field in trackers]
    stores = [it for it in sheet.sections if sheet.kind == PARTY and it.rows[0] not in rows]
    return render(
        "card",
        sheet=sheet,
        gauges=_gauges(sheet.gauges, who, steps),
        counters=_rows(tuple(rows), who, 0, steps) if rows else "",
        stores=stores,
        side=side,
        turn=turn,
        tap=tap,
        grip=gm and turn in ("up", "waiting", "done"),
    )


@lru_cache(maxsize=256)
def draw_sheet(sheet: Sheet, tap: bool = True, steps: tuple[str, ...] = ()) -> Markup:
    """The fields in `steps` have buttons that move them by one."""
    who = sheet.name if tap else ""
    sections = [(it.title, _rows(it.rows, who, 4, steps)) for it in sheet.sections if it.rows]
    return render("sheet", sheet=sheet, gauges=_gauges(sheet.gauges, who, steps), sections=sections)


def scene_of(sheet: Sheet) -> Sheet:
    """What an encounter's sheet says that neither the cards nor the map show."""
    sections = tuple([it for it in sheet.sections if it.rows and not it.turn_order])
    return structs.replace(sheet, summary="", sections=sections, map=None)


def draw_scene(sheet: Sheet, tap: bool = False) -> Markup:
    who = sheet.name if tap else ""
    sections = [(it.title, _rows(it.rows, who, 10)) for it in scene_of(sheet).sections]
    if not (sections or sheet.gauges or sheet.conditions):
        return Markup()
    return render("scene", sheet=sheet, gauges=_gauges(sheet.gauges, who), sections=sections)


@lru_cache(maxsize=2048)
def _gauges(gauges: tuple[Gauge, ...], who: str, steps: tuple[str, ...] = ()) -> Markup:
    return render("gauges", gauges=gauges, who=who, steps=steps)


@lru_cache(maxsize=2048)
def _rows(
    rows: tuple[Row, ...], who: str, longest_label_in_a_tile: int, steps: tuple[str, ...] = ()
) -> Markup:
    tiles = not any(it.field in steps for it in rows) and all(
        len(it.label) <= longest_label_in_a_tile and len(str(it.value)) <= _LONGEST_VALUE_IN_A_TILE
        for it in rows
    )
    return render("rows", rows=rows, who=who, tiles=tiles, steps=steps)
