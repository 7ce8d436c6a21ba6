"""A character of any game: a sheet of gauges and fields, under whatever names the table likes."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Self

from msgspec.structs import replace

from ..aggregates import PARTY, Arrival, Character
from ..encounter import Downed, Recovered
from ..events import Change, Fact
from ..game import Game
from ..text.names import plain
from .expressions import Value


class SheetLine(Fact):
    """A field or a gauge. It has no value where that is secret, or is yet to be rolled."""

    name: str
    value: Value | None = None
    most: int | None = None
    gauge: bool = False
    fills: bool = False
    """Whether it is a gauge that starts empty and fills with harm, as stress does."""
    secret: bool = False
    unseen: bool = False
    """Whether even its name is secret."""

    def __str__(self) -> str:
        return f"{self.value} of {self.most}" if self.gauge else str(self.value)


@lru_cache(maxsize=1024)
def most_of(key: str) -> str:
    """A gauge's maximum is a value like any other: `@max_hp`, or `set Ada max hp 12`."""
    return f"max{key}"


def as_value(written: object) -> Value:
    """A number where it spells one, as +5 and 45% do."""
    text = str(written).strip()
    digits = text.replace("\N{MINUS SIGN}", "-").removeprefix("+")
    digits = digits.removesuffix("%").removesuffix(".0")
    if digits.removeprefix("-").isdecimal() and len(digits) <= 18:
        return int(digits)
    return int(written) if isinstance(written, bool) else text


class Persona(Character, kw_only=True):
    """A character whose dicts are keyed by the `plain` form of each field's name.

    A change replaces a dict, so copies can share their dicts and are quick to compare.
    """

    WORDS = frozenset(
        ("labels", "values", "gauges", "filling", "secret", "known", "seen", "actions")
    )

    labels: dict[str, str] = {}
    values: dict[str, Value] = {}
    gauges: tuple[str, ...] = ()
    filling: tuple[str, ...] = ()
    secret: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()
    """The fields that everybody knows it has. What is legal rests on these alone."""
    seen: dict[str, int] = {}
    """How far each secret gauge has moved in plain sight."""
    actions: tuple[str, ...] | None = None
    """With no list, it has all of the system's."""
    guarded: bool = False
    """Whether it came as one of the GM's, whose fields may be secret."""
    taken_out: bool = False
    """Whether it is down whatever its sheet says."""

    @property
    def SECRETS(self) -> frozenset[str]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return frozenset(self.labels[key] for key in self.secret)

    def copy(self) -> Self:
        return replace(self)

    def fields(self) -> Mapping[str, Any]:
        whole = {*self.gauges, *map(most_of, self.gauges)}
        return {name: int if key in whole else str for key, name in self.labels.items()}

    def read(self, field: str) -> Any:
        return self.values.get(plain(field), "?")

    def write(self, field: str, value: Any) -> None:
        self.set(key := plain(field), as_value(value))
        for gauge in self.gauges:
            if key == most_of(gauge) and gauge in self.values:
                self.set(gauge, min(self.number(gauge), self.number(key)))

    def set(self, key: str, value: Value) -> None:
        self.values = {**self.values, key: value}

    def line_names(self) -> list[str]:
        """A gauge's most is part of the gauge, and no line of its own."""
        maxima = {*map(most_of, self.gauges)}
        return [name for key, name in self.labels.items() if key not in maxima]

    def number(self, key: str) -> int:
        """The value of a gauge, or of a field that is known to be a number."""
        return self.values[key]  # pyright: ignore[reportReturnType]

    def most(self, gauge: str) -> int:
        return self.values[most_of(gauge)]  # pyright: ignore[reportReturnType]

    def put(self, lines: Iterable[SheetLine]) -> None:
        for line in lines:
            key = plain(line.name)
            if line.gauge:
                self._put(most_of(key), f"max {line.name}", line.most, line)
                if key not in self.gauges:
                    self.gauges += (key,)
                if line.fills and key not in self.filling:
                    self.filling += (key,)
            self._put(key, line.name, line.value, line)

    def _put(self, key: str, name: str, value: Value | None, line: SheetLine) -> None:
        if self.labels.get(key) != name:
            self.labels = {**self.labels, key: name}
        if value is not None:
            self.set(key, value)
        if line.secret and key not in self.secret:
            self.secret |= {key}
        if key not in self.known and not line.unseen:
            self.known |= {key}

    def erase(self, key: str) -> None:
        gone = {key, most_of(key)} if key in self.gauges else {key}
        self.labels = {it: name for it, name in self.labels.items() if it not in gone}
        self.values = {it: value for it, value in self.values.items() if it not in gone}
        self.seen = {it: moved for it, moved in self.seen.items() if it not in gone}
        self.secret, self.known = self.secret - gone, self.known - gone
        self.gauges = tuple(it for it in self.gauges if it != key)
        self.filling = tuple(it for it in self.filling if it != key)

    def left(self, gauge: str) -> int:
        """How much of a gauge there is to spend or to lose."""
        value = self.number(gauge)
        return self.most(gauge) - value if gauge in self.filling else value

    def resources(self) -> Mapping[str, int]:
        return {self.labels[key]: self.left(key) for key in self.gauges if key in self.values}

    def fault(self) -> str | None:
        if lacking := {*self.labels, *self.gauges, *self.known} - (
            self.values.keys() & self.labels
        ):
            return f"{self.name}'s {min(lacking)} needs both a label and a value."
        for key in self.gauges:
            if key in self.values and not 0 <= self.number(key) <= self.most(key):
                return f"{self.name}'s {self.labels[key]} stays between 0 and {self.most(key)}."
        return None


class PersonaArrived(Arrival):
    side: str = PARTY
    lines: tuple[SheetLine, ...] = ()
    actions: tuple[str, ...] | None = None

    def build(self) -> Persona:
        return _as_they_arrive(self).copy()


@lru_cache(maxsize=256)
def _as_they_arrive(it: PersonaArrived) -> Persona:
    """Every run of a playtest brings in the same cast."""
    persona = Persona(name=it.who, side=it.side, actions=it.actions, guarded=it.side != PARTY)
    persona.put(it.lines)
    return persona


class SheetWritten(Change):
    lines: tuple[SheetLine, ...]
    working: str = ""
    """How a gauge was rolled."""

    def apply(self, persona: Persona) -> None:
        persona.put(self.lines)

    def tell(self) -> str:
        told = ", ".join(f"{it.name} {it}" for it in self.lines if it.value is not None)
        return told and f"{self.who} has {told}{self.working and f': {self.working}'}."

    def works_out(self) -> str:
        return self.working and self.lines[0].name


class LineErased(Change):
    name: str

    def apply(self, persona: Persona) -> None:
        persona.erase(plain(self.name))

    def tell(self) -> str:
        return f"{self.who}'s sheet no longer has {self.name}."


class WentDown(Downed):
    """`taken_out` is for one who stays down, whatever the sheet says, until the GM's `revive`."""

    taken_out: bool = False

    def apply(self, game: Game) -> None:
        super().apply(game)
        game.the(self.who, Persona).taken_out = self.taken_out

    def tell(self) -> str:
        return f"{self.who} is {'taken out' if self.taken_out else 'down'}."


class GotUp(Recovered):
    def apply(self, game: Game) -> None:
        super().apply(game)
        game.the(self.who, Persona).taken_out = False
