"""What a character can carry."""

from functools import lru_cache
from typing import Final, Literal, NamedTuple, get_args

from ...events import Fact
from ...kit.line import band
from .codes import Code

DamageType = Literal["physical", "energy"]
Mode = Literal["single", "burst"]
Layer = Literal["jumpsuit", "jacket", "suit"]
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


class Item(Fact, cache_hash=True):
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
    layer: Layer | None = None
    thrown: bool = False
    blast: tuple[int, ...] = ()
    """How far its whole damage reaches, then half of it, and then a quarter."""
    price: int | None = None

    @property
    def is_armour(self) -> bool:
        return self.fusion_core or any(self.armour)

    def layers_with(self, other: "Item") -> bool:
        return {self.layer, other.layer} == {"jumpsuit", "jacket"}

    def slots_for(self, count: int) -> int:
        """Each weapon takes its own slots. Thrown ones share theirs, as all other gear does."""
        return self.slots * (count if self.skill and not self.thrown else min(count, 1))

    def stock_of(
        self, count: int, loaded: int, owned: bool, ammo: Ammo = "standard"
    ) -> dict[str, int]:
        """What so many add to a fighter's stock. Only the first gun of a kind is kept loaded."""
        if not self.rounds:
            return {self.name: count}
        extras = count if owned else count - 1
        others = {spare(self.name, ammo): loaded * extras, extra(self.name): extras}
        return ({} if owned else {self.name: loaded}) | {it: n for it, n in others.items() if n}

    @property
    def is_medicine(self) -> bool:
        return bool(self.heals or self.removes_rads or self.protects)

    @property
    def body_points(self) -> int:
        return 10 if self.large else 5

    def strength_damage(self, strength: Code) -> int:
        """The dice that its wielder adds: half of Strength's, rounded up."""
        return (strength.dice + 1) // 2 if self.adds_strength else 0

    def spread(self, band: int, burst: bool) -> int:
        """The dice of damage that it loses at this range, and the targets that it gains."""
        return band - 1 if band > 1 and (burst or self.spreads) else 0

    def range_band(self, metres: int) -> int | None:
        """From 0 for Point Blank to 3 for Long, or None for a target that is out of range."""
        if metres <= POINT_BLANK:
            return 0
        beyond = band(metres, self.range)
        return beyond + 1 if beyond < len(self.range) else None


FISTS: Final = Item("Fists", 0, "unarmed", adds_strength=True, natural=True)

EXTRA: Final = " extra"


@lru_cache(maxsize=1024)
def spare(weapon: str, ammo: Ammo) -> str:
    """The name under which a weapon's spare rounds are counted."""
    return f"{weapon} spare" if ammo == "standard" else f"{weapon} {ammo}"


def extra(gun: str) -> str:
    """The name under which further guns of a kind are counted, since its own counts its rounds."""
    return gun + EXTRA
