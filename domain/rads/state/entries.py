"""Weapons, and the kinds of Extra."""

from __future__ import annotations

from typing import Final, Literal

from ...events import Fact
from ...scenario import Entry
from ...text.names import tidy
from .terms import MOVEMENT, Count, Positive, Range, Score, Spaces

RADKNIFE: Final = "Radknife"
UNARMED: Final = "Unarmed"
DEBRIS: Final = "Debris"
"""Anything that lies about and can be thrown."""


AGAINST_DEMONS: Final = -3
"""The weapon damage of anything but a radknife against a demon."""

Kind = Literal["radknife", "small", "large", "gun", "unarmed", "thrown"]
_KINDS: dict[Kind, tuple[int, int, Range]] = {
    "radknife": (1, 3, "melee"),
    "small": (1, AGAINST_DEMONS, "melee"),
    "large": (2, AGAINST_DEMONS, "melee"),
    "gun": (2, AGAINST_DEMONS, "sight"),
    "unarmed": (0, AGAINST_DEMONS, "melee"),
    "thrown": (0, AGAINST_DEMONS, "thrown"),
}


class Weapon(Fact):
    name: str
    kind: Kind
    damage: int
    against_demons: int
    range: Range

    def thrown(self) -> Weapon:
        """Only a radknife keeps its edge against demons."""
        if self.kind == "thrown":
            return self
        against_demons = self.against_demons if self.kind == "radknife" else AGAINST_DEMONS
        return Weapon(self.name, "thrown", 0, against_demons, "thrown")


class GearEntry(Entry):
    name: str
    kind: Kind
    damage: Score | None = None
    against_demons: Score | None = None
    range: Range | None = None

    def weapon(self) -> Weapon:
        damage, against_demons, range = _KINDS[self.kind]
        return Weapon(
            tidy(self.name),
            self.kind,
            damage if self.damage is None else self.damage,
            against_demons if self.against_demons is None else self.against_demons,
            self.range or range,
        )


class Creature(Entry):
    name: str
    attack: Score
    defence: Score
    tactics: Score
    energy: Positive
    damage: Score = 0
    demonic: bool = False
    range: Range = "melee"
    movement: Spaces = MOVEMENT
    attacks: Count = 1
    fearless: bool = False


ALWAYS_TO_HAND: Final = {
    UNARMED: GearEntry(UNARMED, "unarmed").weapon(),
    DEBRIS: GearEntry(DEBRIS, "thrown").weapon(),
}
