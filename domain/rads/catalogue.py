"""Weapons and creatures: the built-in ones, and those that a GM adds in a file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, TypeVar

import msgspec

from ..events import Event, Fact
from ..scenario import Entry
from ..text.names import plain, tidy
from .terms import MOVEMENT, Count, Positive, Range, Score, Spaces

if TYPE_CHECKING:
    from .game import Rads

T = TypeVar("T")

RADKNIFE: Final = "Radknife"
UNARMED: Final = "Unarmed"
DEBRIS: Final = "Debris"
"""Anything that lies about and can be thrown."""

Kind = Literal["radknife", "small", "large", "gun", "unarmed", "thrown"]
_KINDS: dict[Kind, tuple[int, int, Range]] = {
    "radknife": (1, 3, "melee"),
    "small": (1, -3, "melee"),
    "large": (2, -3, "melee"),
    "gun": (2, -3, "sight"),
    "unarmed": (0, -3, "melee"),
    "thrown": (0, -3, "thrown"),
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
        against_demons = self.against_demons if self.kind == "radknife" else _KINDS["thrown"][1]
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


class _File(Entry):
    gear: tuple[GearEntry, ...]
    creatures: tuple[Creature, ...]


class Catalogue(NamedTuple):
    weapons: dict[str, Weapon]
    creatures: dict[str, Creature]


@cache
def built_in() -> Catalogue:
    file = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=_File)
    return Catalogue(
        {it.name: it.weapon() for it in file.gear}, {it.name: it for it in file.creatures}
    )


def _merged(ours: dict[str, T], theirs: dict[str, T]) -> dict[str, T]:
    """A GM's entry takes the place of a built-in one of the same name."""
    if not theirs:
        return ours
    replaced = set(map(plain, theirs))
    return {name: it for name, it in ours.items() if plain(name) not in replaced} | theirs


def weapons(game: Rads) -> dict[str, Weapon]:
    return _merged(built_in().weapons, game.gear)


def creatures(game: Rads) -> dict[str, Creature]:
    return _merged(built_in().creatures, game.creatures)


def weapon_names(game: Rads, _: Mapping[str, Any]) -> Iterable[str]:
    return weapons(game)


class WeaponDefined(Event):
    weapon: Weapon

    def apply(self, game: Rads) -> None:
        game.gear[self.weapon.name] = self.weapon

    def tell(self) -> str:
        return f"The game gains a weapon: {self.weapon.name}."


class CreatureDefined(Event):
    creature: Creature

    def apply(self, game: Rads) -> None:
        game.creatures[self.creature.name] = self.creature

    def tell(self) -> str:
        return f"The game gains a kind of Extra: {self.creature.name}."
