"""One description of a sheet, which the terminal and the browser both draw."""

from .events import Fact


class Gauge(Fact):
    """A quantity to watch at a glance. The first gauge of a sheet is its health."""

    label: str
    value: int
    most: int
    field: str = ""
    harm: bool = False
    """Whether it fills up with something harmful, as Rads do. A replay charts such a gauge."""


class Row(Fact):
    """A line of a sheet. `field` is what `set` and `why` call the value, if they know it."""

    label: str
    value: str | int
    field: str = ""


class Section(Fact):
    title: str
    rows: tuple[Row, ...]
    turn_order: bool = False
    """Whether it only lists who acts when, which the browser shows with the cards instead."""


class Hex(Fact):
    """A space, by the label that players type and by axial coordinates (pointy side up)."""

    label: str
    q: int
    r: int
    blocked: bool = False


class Piece(Fact):
    name: str
    hex: str
    side: str
    down: bool = False
    hidden: bool = False


class HexMap(Fact):
    """`move` and `place` are commands for a clicked hex, with {who} and {hex} to fill in."""

    hexes: tuple[Hex, ...]
    pieces: tuple[Piece, ...]
    move: str
    place: str
    squares: bool = False
    """Whether the spaces are square, with `q` for the column and `r` for the row."""


class Sheet(Fact, omit_defaults=False):
    name: str
    kind: str
    summary: str = ""
    gauges: tuple[Gauge, ...] = ()
    conditions: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    map: HexMap | None = None
    hidden: bool = False
    """Whether the players have yet to see it. radlog sets this, so a system need not."""
