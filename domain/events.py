"""Events: immutable facts that carry their results, so that a replay never rolls or judges.

An event's class name, field names and defaults are part of the file format.
"""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal, NamedTuple, dataclass_transform

from msgspec import Struct

Modifiers = tuple[tuple[str, int], ...]
"""What was added to a roll: each cause with its amount."""


Beat = Literal[
    "critical", "fumble", "fall", "death", "rally", "flight", "find", "level", "twist", "note"
]
"""Why an event belongs in the story of an evening. A twist is any other turning point, and a
note is somebody's own words, which a recap never leaves out."""


class Sum(NamedTuple):
    """A number with its working. Doubling, halving and limits are modifiers like any other."""

    total: int
    faces: tuple[int, ...] = ()
    """Those that count. A die that was dropped is left out."""
    modifiers: Modifiers = ()

    def __str__(self) -> str:
        """'9 (4 + 2, STR +4, cover -1)', or just '4' for a bare die."""
        if len(self.faces) <= 1 and not self.modifiers:
            return str(self.total)
        if not self.faces and [amount for _, amount in self.modifiers] == [self.total]:
            return f"{self.total} ({self.modifiers[0][0]})"
        rolled = [" + ".join(map(str, self.faces))] if self.faces else []
        # 'times 10 +54' would read as one sum.
        added = [
            f"{it}{':' if it[-1:].isdecimal() else ''} {amount:+}" for it, amount in self.modifiers
        ]
        return f"{self.total} ({', '.join(rolled + added)})"


class Harm(Struct, frozen=True, gc=False):
    """Damage as everybody saw it dealt, before any hidden armour."""

    victim: str
    amount: int
    dealer: str = ""
    """Nobody, for a hazard or a ruling."""
    means: str = ""
    """The weapon, ability, condition or hazard."""


@dataclass_transform(frozen_default=True)
class Fact(Struct, frozen=True, gc=False, omit_defaults=True):
    """An immutable value that events and commands may hold."""


class Event(Fact, tag=True):
    """Something that happened to the game as a whole."""

    local: ClassVar[bool] = False
    adds_dice: ClassVar[bool] = False
    """Whether the roll that follows adds to the one before, so that one verdict judges both."""

    def __init_subclass__(cls) -> None:
        cls.apply_in = _apply_to_aggregate if cls.local else cls.apply

    def apply(self, to: Any, /) -> None:
        """Change the state. Uses only this event's fields: no dice, no rules, no tables."""

    def apply_in(self, game: Any, /) -> None:
        """`apply` it to the game or, if it is `local`, to the aggregate that it names."""

    def tell(self) -> str:
        """The timeline's sentence, or nothing for mere bookkeeping."""
        return ""

    def sum_shown(self) -> Sum | None:
        """The working of a verdict's total or of an amount, all of which `tell` must name."""
        return None

    def works_out(self) -> str:
        """The field of its `who` that the rolls just before it were for. `why` goes by this."""
        return ""

    def harm_done(self) -> Harm | None:
        """For statistics and reports. Just one event of each blow gives it."""
        return None

    def story_beat(self) -> Beat | None:
        """For the recap, which tells this event's `deed` or else quotes its sentence."""
        return None

    def deed(self) -> str:
        """What its `who` does, with one verb at the start and no working: 'reaches level 2'."""
        return ""

    def scene_title(self) -> str:
        """The title of the scene that begins here, which makes it a chapter of the game."""
        return ""


def _apply_to_aggregate(self: Any, game: Any, /) -> None:
    self.apply(game.named[self.who])


class Change(Event):
    """Something that happened to one aggregate, which `apply` receives."""

    local: ClassVar[bool] = True

    who: str


def unsealed(events: Iterable[Event], sealed: Iterable[int]) -> list[Event]:
    """The events that players get, given the places of the sealed ones."""
    secret = frozenset(sealed)
    return [event for place, event in enumerate(events) if place not in secret]


def table_tag(name: str) -> str:
    """The stored name of what every game has. No class of a plug-in can have the same."""
    return f"table.{name}"


class TableEvent(Event, tag=table_tag):
    """An event of the GM's layer."""


class Verdict(Event):
    """How the latest roll was judged. Systems subclass it, and audits read it."""

    who: str
    total: int
    against: int
    success: bool
    modifiers: Modifiers

    def dice_modifiers(self) -> Modifiers:
        """What changed the number of dice rolled: each cause with the dice that it added."""
        return ()
