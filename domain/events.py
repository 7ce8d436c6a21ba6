"""Events: immutable facts that carry their results, so that a replay never rolls or judges.

An event's class name, field names and defaults are part of the file format.
"""

from typing import Any, ClassVar, dataclass_transform

from msgspec import Struct

Modifiers = tuple[tuple[str, int], ...]
"""What was added to a roll: each cause with its amount."""


@dataclass_transform(frozen_default=True)
class Fact(Struct, frozen=True, gc=False, omit_defaults=True):
    """An immutable value that events and commands may hold."""


class Event(Fact, tag=True):
    """Something that happened to the game as a whole."""

    local: ClassVar[bool] = False
    adds_dice: ClassVar[bool] = False
    """Whether the roll that follows adds to the one before, so that one verdict judges both."""

    def apply(self, to: Any, /) -> None:
        """Change the state. Uses only this event's fields: no dice, no rules, no tables."""

    def tell(self) -> str:
        """The timeline's sentence, or nothing for mere bookkeeping."""
        return ""


class Change(Event):
    """Something that happened to one aggregate, which `apply` receives."""

    local: ClassVar[bool] = True

    who: str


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


def apply_to(state: Any, event: Any) -> None:
    event.apply(state.named[event.who] if event.local else state)
