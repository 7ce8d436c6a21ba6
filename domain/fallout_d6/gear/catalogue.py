"""Gear as files describe it: the built-in table and a GM's own alike."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Final

from msgspec import Meta, structs

from ...kit.catalogue import Catalogue, read_book
from ...refusal import AgainstTheRules, NotUnderstood
from ...scenario import Entry
from ...text.names import counted, plain, spelled, tidy
from ..state.anatomy import HELD_WEAPON
from ..state.codes import Code, read_code
from ..state.fighter import Fighter
from ..state.gear import AMMO, FISTS, Ammo, Armour, DamageType, Item, Layer, Mode, spare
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
    layer: Layer = "suit"
    thrown: bool = False
    blast: Annotated[tuple[Positive, ...], Meta(max_length=3)] = ()
    price: Count | None = None

    def item(self, skills: Iterable[str], natural: bool = False) -> Item:
        name, armour = tidy(self.name), Armour(*structs.astuple(self.armour))

        def code(key: str) -> Code | None:
            text: str = getattr(self, key)
            return read_code(text, f"{name}'s {key}") if text else None

        if self.range and (len(self.range) != 3 or list(self.range) != sorted(self.range)):
            raise NotUnderstood(f"{name}'s range is three rising distances, such as [10, 25, 50].")
        if list(self.blast) != sorted(self.blast):
            raise NotUnderstood(
                f"{name}'s blast is up to three rising distances, such as [2, 4, 6]."
            )
        if (self.thrown or self.blast) and not self.range:
            raise NotUnderstood(
                f"{name} is thrown or bursts, and needs a range such as [5, 10, 15]."
            )
        if self.thrown and (self.rounds or natural):
            raise NotUnderstood(f"{name} is thrown, so it is gear with a count, and has no rounds.")
        if not self.damage and (natural or self.skill or self.range or self.rounds):
            raise NotUnderstood(f'{name} is a weapon, and needs a damage such as "3D".')
        close, ranged = (
            "unarmed" if natural else "melee weapons",
            "throwing" if self.thrown else "guns",
        )
        usual = ranged if self.range else close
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
            fusion_core=self.fusion_core and not natural,
            heals=code("heals"),
            removes_rads=code("removes_rads"),
            protects=(code("protects") or Code()).dice,
            aids=tuple(spelled(it, skills, "skill") for it in self.aids),
            bonus=code("bonus") or Code(),
            geiger=self.geiger,
            layer=self.layer if any(armour) else None,
            thrown=self.thrown,
            blast=self.blast,
            price=self.price,
        )


class CarriedEntry(Entry):
    item: str
    count: Positive = 1
    loaded: Count | None = None
    spare: Count | None = None
    armour_piercing: Count = 0
    hollow_point: Count = 0

    def stock(self, item: Item, owned: bool = False) -> Counter[str]:
        """A gun comes loaded, and with two more magazines unless the entry says otherwise."""
        loaded = item.rounds if self.loaded is None else self.loaded
        if item.rounds and loaded > item.rounds:
            raise AgainstTheRules(f"The {item.name} holds {counted(item.rounds, 'round')}.")
        stock = Counter(item.stock_of(self.count, loaded, owned))
        if item.rounds:
            standard = 2 * item.rounds if self.spare is None else self.spare
            spares = zip(AMMO, (standard, self.armour_piercing, self.hollow_point), strict=True)
            stock.update({spare(item.name, it): n for it, n in spares if n or it == "standard"})
        return stock


def _book() -> list[Item]:
    return [it.item(standard_skills()) for it in read_book(DATA / "gear.toml", "gear", GearEntry)]


GEAR: Final = Catalogue[Wasteland, Item]("item", _book, lambda game: game.gear.values())
Gear = Annotated[str, GEAR.pick]


def spare_rounds(game: Wasteland) -> dict[str, Ammo]:
    """The name and the kind of every gun's spare rounds."""
    return {spare(it.name, ammo): ammo for it in GEAR.entries(game) if it.rounds for ammo in AMMO}


def name_in_use(game: Wasteland, who: str, names: Iterable[str]) -> str | None:
    """Items and locations are fields of a sheet, so no two things on it may share a name."""
    taken = set(map(plain, (*Fighter.FIELDS, *game.all_skills(), HELD_WEAPON, FISTS.name)))
    for name in names:
        if plain(name) in taken:
            return f"{name} already means something else on {who}'s sheet."
        taken.add(plain(name))
    return None
