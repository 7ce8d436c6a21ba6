"""A vehicle, which has Body Points and armour, and stands on the same line as the fighters."""

from typing import Any, ClassVar, Final

from msgspec import field

from ...aggregates import Vehicle
from .effects import Effect, Span
from .fighter import Cover, Fighter
from .gear import Item
from .tables import Count, Position, Positive

_BODY_POINTS: Final = {"bp": "health", "max_bp": "full_health"}
"""What this game calls the numbers that every vehicle has."""


class Car(Vehicle, kw_only=True):
    FIELDS = {
        "bp": Count,
        "max_bp": Positive,
        "armour": Count,
        "move": Positive,
        "position": Position,
    }
    PLACE = {"position": 0}
    sealed: ClassVar[bool] = False
    cover: ClassVar[Cover] = "none"
    encounter: ClassVar[str] = ""

    armour: int
    move: int
    position: int
    wrecked: bool = False
    """Its countdown has run or been stopped, and does not start again until it is repaired."""
    exploded: bool = False
    effects: dict[Effect, Span] = field(default_factory=dict[Effect, Span])
    treated: dict[str, int] = field(default_factory=dict[str, int])

    def read(self, field: str) -> Any:
        return super().read(_BODY_POINTS.get(field, field))

    def write(self, field: str, value: Any) -> None:
        super().write(_BODY_POINTS.get(field, field), value)

    def fault(self) -> str | None:
        if self.health > self.full_health:
            return f"{self.name}'s BP are at most max_bp, which is {self.full_health}."
        return None


class ShedSuit(Car, kw_only=True):
    """Power armour that was taken off with its core overheating. It counts down as a wreck does."""

    FIELDS = {"position": Position}

    suit: Item


Body = Fighter | Car
"""Whatever stands on the line, and can be hit."""
