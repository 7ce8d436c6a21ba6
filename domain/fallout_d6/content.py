"""Gear and creatures as files describe them: the built-in tables and a GM's own alike."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Final, Literal

from msgspec import Meta, field, structs

from ..events import Fact
from ..refusal import AgainstTheRules, NotUnderstood
from ..scenario import Entry
from ..text.names import plain, spelled, tidy
from .anatomy import FUSION_CORE, HELD_WEAPON, TORSO, Part, anatomies
from .arrivals import Figure
from .codes import Code, read_code
from .fighter import Fighter, Species
from .gear import AMMO, FISTS, Armour, DamageType, Item, Mode, spare
from .skills import ATTRIBUTES, Attribute, Skill, specialisation, standard_skills
from .tables import Count, Percent, Positive, read_table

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


class Build(Fact):
    """All that it takes to bring a fighter of one kind into play."""

    name: str
    figure: Figure
    codes: dict[str, Code]
    armour: Armour
    plates: Armour
    bp: int
    rolls_bp: bool = False
    """Then `bp` is the base, to which an Endurance roll is added."""
    damage: dict[str, Code] | None = None


class Catalogue(Fact):
    skills: dict[str, Skill]
    gear: dict[str, Item]


class BodyEntry(Entry, kw_only=True):
    """What characters and creatures have in common."""

    name: str
    species: Species = "human"
    attributes: dict[Attribute, str] = field(default_factory=dict[Attribute, str])
    skills: Annotated[dict[str, str], Few] = field(default_factory=dict[str, str])
    bp: Positive | Literal["average", "roll"] = "average"
    base_bp: Count = 20
    move: Positive = 10
    armour: ArmourEntry = ArmourEntry()
    anatomy: str | Annotated[tuple[Part, ...], Few] = ""
    attacks: Annotated[tuple[GearEntry, ...], Few] = ()
    gear: Annotated[tuple[str | CarriedEntry, ...], Few] = ()

    def build(self, catalogue: Catalogue) -> Build:
        name, codes = tidy(self.name), self._codes(catalogue)
        items, stock = self._carried(catalogue)
        armour, plates = Armour(*structs.astuple(self.armour)), Armour()
        for item in items:
            armour = armour.layered(item.armour)
            plates = plates.layered(item.armour, item.fusion_core)
        parts = self._parts() + (FUSION_CORE,) * any(item.fusion_core for item in items)
        require_free_names(name, [*stock, *[part.name for part in parts]], catalogue)
        held = next((item.name for item in items if item.skill and not item.natural), "")
        figure = Figure(self.species, parts, self.move, items, stock, held)
        if self.bp == "roll":
            return Build(name, figure, codes, armour, plates, self.base_bp, True)
        bp = self.base_bp + codes["Endurance"].in_pips if self.bp == "average" else self.bp
        return Build(name, figure, codes, armour, plates, max(1, bp))

    def _codes(self, catalogue: Catalogue) -> dict[str, Code]:
        """An attribute that is left out is 2D, the ordinary person's."""
        given = {it: self.attributes.get(it, "2D") for it in ATTRIBUTES}
        trained = {skill_called(it, catalogue): code for it, code in self.skills.items()}
        return {
            it: read_code(code, f"{self.name}'s {it}") for it, code in (given | trained).items()
        }

    def _carried(self, catalogue: Catalogue) -> tuple[tuple[Item, ...], dict[str, int]]:
        items = {it.name: it for it in (it.item(catalogue.skills, True) for it in self.attacks)}
        stock = {name: item.rounds or 1 for name, item in items.items()}
        for given in self.gear:
            entry = CarriedEntry(given) if isinstance(given, str) else given
            item = catalogue.gear[spelled(entry.item, catalogue.gear, "item")]
            if item.name in items and item.skill:
                raise AgainstTheRules(f"{self.name} has the {item.name} twice.")
            items[item.name] = item
            stock |= {name: stock.get(name, 0) + n for name, n in entry.stock(item).items()}
        return tuple(items.values()), stock

    def _parts(self) -> tuple[Part, ...]:
        if isinstance(self.anatomy, str):
            usual = "robot" if self.species == "robot" else "humanoid"
            return anatomies()[spelled(self.anatomy or usual, anatomies(), "anatomy")]
        parts = tuple(structs.replace(part, name=tidy(part.name)) for part in self.anatomy)
        return parts if any(part.kind == "torso" for part in parts) else (TORSO, *parts)


class CreatureEntry(BodyEntry, kw_only=True):
    species: Species = "creature"

    def build(self, catalogue: Catalogue) -> Build:
        """What players see of its gear holds none of the numbers."""
        build = super().build(catalogue)
        damage = {it.name: it.damage for it in build.figure.items if it.skill}
        figure = structs.replace(build.figure, items=tuple(map(as_seen, build.figure.items)))
        return structs.replace(build, figure=figure, damage=damage)


def as_seen(item: Item) -> Item:
    return structs.replace(item, damage=Code(), armour=Armour())


def skill_called(typed: str, catalogue: Catalogue) -> str:
    """'Guns', or the specialisation 'guns: hunting rifle'."""
    name, _, subject = typed.partition(":")
    skill = spelled(name, [it for it in catalogue.skills if it not in ATTRIBUTES], "skill")
    weapons = {plain(it): it for it in (*catalogue.gear, FISTS.name)}
    return specialisation(skill, weapons.get(plain(subject), tidy(subject))) if subject else skill


def require_free_names(who: str, names: Iterable[str], catalogue: Catalogue) -> None:
    """Items and locations are fields of a sheet, so no two things on it may share a name."""
    taken = set(map(plain, (*Fighter.FIELDS, *catalogue.skills, HELD_WEAPON, FISTS.name)))
    for name in names:
        if plain(name) in taken:
            raise AgainstTheRules(f"{name} already means something else on {who}'s sheet.")
        taken.add(plain(name))


def with_entries(table: Mapping[str, Item], items: Iterable[Item]) -> dict[str, Item]:
    """A GM's item takes the place of one with the same name."""
    by_name = {plain(item.name): item for item in (*table.values(), *items)}
    return {item.name: item for item in by_name.values()}


@cache
def standard_catalogue() -> Catalogue:
    skills, entries = standard_skills(), read_table("gear", dict[str, list[GearEntry]])["gear"]
    return Catalogue(skills, with_entries({}, [entry.item(skills) for entry in entries]))


@cache
def standard_creatures() -> dict[str, CreatureEntry]:
    entries = read_table("creatures", dict[str, list[CreatureEntry]])["creatures"]
    return {entry.name: entry for entry in entries}
