"""Aggregates own their state, guard their invariants, and change only by applying events."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import copy
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Final, Self

from msgspec import Struct, field

from .events import Change, Event
from .sheet import Gauge, Sheet

if TYPE_CHECKING:
    from .commands import Command
    from .game import Game
    from .table import Table

PARTY: Final = "party"
FOES: Final = "foes"
NEUTRAL: Final = "neutral"
"""Stays at the table, takes no turn unless given one, and keeps no fight going."""
MUTABLE = frozenset[type]((list, dict, set))


class State(Struct, gc=False):
    """Mutable and cheap to copy: each field is immutable, or a list, dict or set of such.

    It can hold no cycle, so the garbage collector is told to skip it, which is quicker.
    """

    WORDS: ClassVar[frozenset[str]] = frozenset()
    """The fields that `rename` leaves alone, as their text never names a character."""

    def copy(self) -> Self:
        twin = copy(self)
        for name in _collections(type(self)):
            if type(value := getattr(self, name)) in MUTABLE:
                setattr(twin, name, value.copy())
        return twin


@cache
def _collections(kind: type[State]) -> list[str]:
    """The fields that could hold a list, dict or set: most start as a number or a text."""
    fields = kind.__struct_fields__
    defaults = dict(zip(reversed(fields), reversed(kind.__struct_defaults__), strict=False))
    return [name for name in fields if not isinstance(defaults.get(name), int | str)]


class Aggregate(State, kw_only=True):
    """Anything with a sheet. Its name is its identity."""

    FIELDS: ClassVar[Mapping[str, Any]] = {}
    """What `set` can change, with the type of each."""
    SECRETS: ClassVar[frozenset[str]] = frozenset()
    """The fields that only sealed events may touch."""
    UNSAVED: ClassVar[frozenset[str]] = frozenset()
    """The fields that a party's file leaves out, as they follow from others or from a turn."""
    PLACE: ClassVar[Mapping[str, Any]] = {}
    """The fields that say where it stands, each with its value in a new place."""

    name: str
    hidden: bool = False
    arrival: Arrival | None = None

    def fields(self) -> Mapping[str, Any]:
        return self.FIELDS

    def read(self, field: str) -> Any:
        return getattr(self, field)

    def write(self, field: str, value: Any) -> None:
        setattr(self, field, value)

    def fault(self) -> str | None:
        """The invariant that this state breaks, in words."""
        return None

    def show_as_set(self, table: Table[Any], field: str) -> None:
        """The GM has set this field.

        If the sheet adds bonuses to it, adjust the stored value so that the sheet shows the GM's
        number.
        """

    def settle(self, table: Table[Any]) -> None:
        """Apply what follows from a value that the GM has set, such as falling at 0 HP."""

    def depart(self, table: Table[Any]) -> None:
        """Let go of other aggregates, before the GM takes this one out of the game."""

    def forget(self, who: str) -> None:
        """Another aggregate has been taken out of the game."""

    def sheet(self, game: Any) -> Sheet:
        return Sheet(self.name, type(self).__name__.lower())


class Character(Aggregate, kw_only=True):
    side: str = PARTY
    down: bool = False
    """Takes no turns: unconscious, dead or fled."""
    dead: bool = False
    encounter: str = ""

    def opposes(self, other: Character) -> bool:
        return self.side != other.side and NEUTRAL not in (self.side, other.side)

    def resources(self) -> Mapping[str, int]:
        """What can run out, health first. Playtests report how much of each was spent."""
        return {}

    def options(self, game: Any) -> Iterator[Command]:
        """What this character can do outside an encounter."""
        return iter(())

    def lingers(self) -> bool:
        """Whether a fallen foe can still do something, and so is not cleared from the table."""
        return False


class Vehicle(Aggregate, kw_only=True):
    """Carries a crew and takes damage. What a wreck does is the system's business."""

    health: int
    full_health: int
    crew: list[str] = field(default_factory=list[str])

    def fault(self) -> str | None:
        if not 0 <= self.health <= self.full_health:
            return f"{self.name}'s health stays between 0 and {self.full_health}."
        return None

    def forget(self, who: str) -> None:
        if who in self.crew:
            self.crew.remove(who)

    def lose_health(self, table: Table[Any], amount: int) -> None:
        lost = min(amount, self.health)
        if lost:
            table.emit(VehicleDamaged(self.name, lost, self.health - lost))

    def sheet(self, game: Any) -> Sheet:
        health = Gauge("Health", self.health, self.full_health, "health")
        return Sheet(self.name, "vehicle", gauges=(health,))


class VehicleDamaged(Change):
    amount: int
    left: int

    def apply(self, vehicle: Vehicle) -> None:
        vehicle.health = self.left

    def tell(self) -> str:
        return f"{self.who} takes {self.amount} damage and has {self.left} left."


class Arrival(Event):
    """A character or vehicle comes into play, with all that players may know of it.

    Its secret numbers follow in a sealed event. To unhide it is to emit this again, in public.
    """

    who: str

    def build(self) -> Aggregate:
        raise NotImplementedError

    def apply(self, game: Game) -> None:
        # Popped and put back, so that the GM's state lists it where the players' does.
        aggregate = game.named[self.who] = game.named.pop(self.who, None) or self.build()
        aggregate.hidden = False
        aggregate.arrival = self

    def tell(self) -> str:
        return f"{self.who} arrives."


class Hidden(Change):
    """Follows an Arrival that players have not seen. Until unhidden, the rules leave it be."""

    def apply(self, aggregate: Aggregate) -> None:
        aggregate.hidden = True

    def tell(self) -> str:
        return f"{self.who} is hidden from the players."


class Removed(Event):
    """Taken out of the game, by the GM or in clearing the table for a new encounter."""

    who: str
    ruling: bool = False

    def apply(self, game: Game) -> None:
        game.take_out(self.who)
        for held in (game.tags_of, game.trackers_of, game.things_of):
            held.pop(self.who, None)

    def tell(self) -> str:
        return f"The GM removes {self.who} from the game." if self.ruling else ""
