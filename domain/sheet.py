"""One description of a sheet, which the terminal and the browser both draw."""

from .events import Fact


class Gauge(Fact):
    """A quantity to watch at a glance. The first gauge of a sheet is its health."""

    label: str
    value: int
    most: int
    field: str = ""


class Row(Fact):
    """A line of a sheet. `field` is what `set` and `why` call the value, if they know it."""

    label: str
    value: str | int
    field: str = ""


class Section(Fact):
    title: str
    rows: tuple[Row, ...]


class Sheet(Fact, omit_defaults=False):
    name: str
    kind: str
    summary: str = ""
    gauges: tuple[Gauge, ...] = ()
    conditions: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
