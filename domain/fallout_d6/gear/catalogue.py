"""Gear as files describe it: the built-in table and a GM's own alike."""

from collections.abc import Iterable
from typing import Annotated, Final

from msgspec import Meta, structs

from ...kit.catalogue import Catalogue, read_book
from ...refusal import AgainstTheRules, NotUnderstood
from ...scenario import Entry
from ...text.names import plain, spelled, tidy
from ..state.anatomy import HELD_WEAPON
from ..state.codes import Code, read_code
from ..state.fighter import Fighter
from ..state.gear import AMMO, FISTS, Armour, DamageType, Item, Mode, spare
from ..state.skills import standard_skills
from ..state.tables import DATA, Count, Percent, Positive
from ..state.wasteland import Wasteland

MOST_ENTRIES: Final = 500
Few = Meta(max_length=50)
Many = Meta(max_length=MOST_ENTRIES)


class ArmourEntry(Entry):
    physical: Count = 0
    energy: Count = 0
    radiation: Count = 0


class GearEntry(Entry):
    name: str
    slots: Count | None = None
    skill: str = ""
    damage: str = ""
    damage_type: DamageType = "physical"
    radiation_share: Percent = 0
    range: Annotated[tuple[Positive, ...], Meta(max_length=3)] = ()
    rounds: Annotated[int, Meta(ge=0, le=1000)] = 0
    modes: Annotated[tuple[Mode, ...], Meta(min_length=1, max_length=2)] = ("single",)
    spreads: bool = False
    lingers: bool = False
    large: bool = False
    sturdy: bool | None = None
    armour: ArmourEntry = ArmourEntry()
    fusion_core: bool = False
    heals: str = ""
    removes_rads: str = ""
    protects: str = ""
    aids: Annotated[tuple[str, ...], Few] = ()
    bonus: str = ""
    geiger: bool = False

    def item(self, skills: Iterable[str], natural: bool = False) -> Item:
        name, armour = tidy(self.name), Armour(*structs.astuple(self.armour))

        def code(key: str) -> Code | None:
            text: str = getattr(self, key)
            return read_code(text, f"{name}'s {key}") if text else None

        if self.range and (len(self.range) != 3 or list(self.range) != sorted(self.range)):
            raise NotUnderstood(f"{name}'s range is three rising distances, such as [10, 25, 50].")
        if not self.damage and (natural or self.skill or self.range or self.rounds):
            raise NotUnderstood(f'{name} is a weapon, and needs a damage such as "3D".')
        usual = "guns" if self.range else "unarmed" if natural else "melee weapons"
        skill = spelled(self.skill or usual, skills, "skill") if self.damage else ""
        hands = 0 if natural or any(armour) else 2 if self.large else 1
        return Item(
            name=name,
            slots=hands if self.slots is None else self.slots,
            skill=skill,
            damage=code("damage") or Code(),
            adds_strength=self.damage.startswith("+"),
            damage_type=self.damage_type,
            radiation_share=self.radiation_share,
            range=self.range,
            rounds=self.rounds,
            modes=self.modes,
            spreads=self.spreads,
            lingers=self.lingers,
            large=self.large,
            sturdy=skill == "melee weapons" or self.large if self.sturdy is None else self.sturdy,
            natural=natural,
            armour=armour,
            fusion_core=self.fusion_core,
            heals=code("heals"),
            removes_rads=code("removes_rads"),
            protects=(code("protects") or Code()).dice,
            aids=tuple(spelled(it, skills, "skill") for it in self.aids),
            bonus=code("bonus") or Code(),
            geiger=self.geiger,
        )


class CarriedEntry(Entry):
    item: str
    count: Positive = 1
    loaded: Count | None = None
    spare: Count | None = None
    armour_piercing: Count = 0
    hollow_point: Count = 0

    def stock(self, item: Item) -> dict[str, int]:
        """A gun comes loaded, and with two more magazines unless the entry says otherwise."""
        if not item.rounds:
            return {item.name: self.count}
        loaded = item.rounds if self.loaded is None else self.loaded
        if loaded > item.rounds or self.count > 1:
            raise AgainstTheRules(f"A fighter has one {item.name}, which holds {item.rounds}.")
        standard = 2 * item.rounds if self.spare is None else self.spare
        spares = zip(AMMO, (standard, self.armour_piercing, self.hollow_point), strict=True)
        kept = {spare(item.name, ammo): n for ammo, n in spares if n or ammo == "standard"}
        return {item.name: loaded, **kept}


def _book() -> list[Item]:
    return [it.item(standard_skills()) for it in read_book(DATA / "gear.toml", "gear", GearEntry)]


GEAR: Final = Catalogue[Wasteland, Item]("item", _book, lambda game: game.gear.values())
Gear = Annotated[str, GEAR.pick]


def require_free_names(who: str, names: Iterable[str], game: Wasteland) -> None:
    """Items and locations are fields of a sheet, so no two things on it may share a name."""
    taken = set(map(plain, (*Fighter.FIELDS, *game.all_skills(), HELD_WEAPON, FISTS.name)))
    for name in names:
        if plain(name) in taken:
            raise AgainstTheRules(f"{name} already means something else on {who}'s sheet.")
        taken.add(plain(name))
