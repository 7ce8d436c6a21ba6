"""What a character can carry."""

from typing import Final, Literal, NamedTuple, get_args

from ...events import Fact
from ...kit.line import band
from .codes import Code

DamageType = Literal["physical", "energy"]
Mode = Literal["single", "burst"]
Ammo = Literal["standard", "armour-piercing", "hollow-point"]
AMMO: Final[tuple[Ammo, ...]] = get_args(Ammo)

POINT_BLANK: Final = 3
"""Metres. It is also as far as a close attack or a helping hand reaches."""


class Armour(NamedTuple):
    physical: int = 0
    energy: int = 0
    radiation: int = 0

    def layered(self, other: "Armour", times: int = 1) -> "Armour":
        return Armour(*[max(0, a + b * times) for a, b in zip(self, other, strict=True)])


class Item(Fact):
    """A weapon has a skill. Armour, medicine and kits have the fields further down."""

    name: str
    slots: int = 1
    skill: str = ""
    damage: Code = Code()
    adds_strength: bool = False
    damage_type: DamageType = "physical"
    radiation_share: int = 0
    """The percentage of its damage that is also Rads."""
    range: tuple[int, ...] = ()
    """Short, Medium and Long; empty for a close weapon."""
    rounds: int = 0
    """What a magazine holds; 0 needs no ammunition."""
    modes: tuple[Mode, ...] = ("single",)
    spreads: bool = False
    lingers: bool = False
    large: bool = False
    sturdy: bool = False
    natural: bool = False
    armour: Armour = Armour()
    fusion_core: bool = False
    heals: Code | None = None
    removes_rads: Code | None = None
    protects: int = 0
    """Dice of radiation protection for an hour."""
    aids: tuple[str, ...] = ()
    bonus: Code = Code()
    geiger: bool = False

    @property
    def is_medicine(self) -> bool:
        return bool(self.heals or self.removes_rads or self.protects)

    @property
    def body_points(self) -> int:
        return 10 if self.large else 5

    def range_band(self, metres: int) -> int | None:
        """From 0 for Point Blank to 3 for Long, or None for a target that is out of range."""
        if metres <= POINT_BLANK:
            return 0
        beyond = band(metres, self.range)
        return beyond + 1 if beyond < len(self.range) else None


FISTS: Final = Item("Fists", 0, "unarmed", adds_strength=True, natural=True)


def spare(weapon: str, ammo: Ammo) -> str:
    """The name under which a weapon's spare rounds are counted."""
    return f"{weapon} spare" if ammo == "standard" else f"{weapon} {ammo}"
