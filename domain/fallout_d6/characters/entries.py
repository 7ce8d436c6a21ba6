"""Characters and creatures as files describe them: the built-in table and a GM's own alike."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Annotated, Final, Literal

from msgspec import field, structs

from ...kit.catalogue import Catalogue, read_book
from ...refusal import AgainstTheRules
from ...scenario import Entry
from ...text.names import meant, spelled, tidy
from ..gear.catalogue import GEAR, ArmourEntry, CarriedEntry, Few, GearEntry, name_in_use
from ..state.anatomy import FUSION_CORE, TORSO, Part, anatomies
from ..state.builds import Build, Figure
from ..state.codes import Code, read_code
from ..state.fighter import Species
from ..state.gear import FISTS, Armour, Item
from ..state.skills import ATTRIBUTES, Attribute, specialisation
from ..state.tables import DATA, Count, Positive
from ..state.wasteland import Wasteland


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

    def build(self, game: Wasteland) -> Build:
        name, codes = tidy(self.name), self._codes(game)
        items, stock = self._carried(game)
        armour, plates = Armour(*structs.astuple(self.armour)), Armour()
        worn = _best_to_wear(items)
        for item in worn:
            armour = armour.layered(item.armour)
            plates = plates.layered(item.armour, item.fusion_core)
        parts = self._parts() + ((FUSION_CORE,) if any(item.fusion_core for item in worn) else ())
        if reason := name_in_use(game, name, [*stock, *[part.name for part in parts]]):
            raise AgainstTheRules(reason)
        stowed = tuple(it.name for it in items if it.is_armour and it not in worn)
        held = next((it.name for it in items if it.skill and not (it.natural or it.thrown)), "")
        figure = Figure(self.species, parts, self.move, items, stock, held, stowed)
        if self.bp == "roll":
            return Build(name, figure, codes, armour, plates, self.base_bp, True)
        bp = self.base_bp + codes["Endurance"].in_pips if self.bp == "average" else self.bp
        return Build(name, figure, codes, armour, plates, max(1, bp))

    def _codes(self, game: Wasteland) -> dict[str, Code]:
        """An attribute that is left out is 2D, the ordinary person's."""
        given = {it: self.attributes.get(it, "2D") for it in ATTRIBUTES}
        trained = {skill_called(game, it): code for it, code in self.skills.items()}
        return {
            it: read_code(code, f"{self.name}'s {it}") for it, code in (given | trained).items()
        }

    def _carried(self, game: Wasteland) -> tuple[tuple[Item, ...], dict[str, int]]:
        items = {it.name: it for it in (it.item(game.all_skills(), True) for it in self.attacks)}
        stock = Counter({name: item.rounds or 1 for name, item in items.items()})
        for given in self.gear:
            entry = CarriedEntry(given) if isinstance(given, str) else given
            item = GEAR.get(game, entry.item)
            if item.name in items and items[item.name].natural:
                raise AgainstTheRules(f"{self.name} has the {item.name} as an attack and as gear.")
            stock.update(entry.stock(item, item.name in items))
            items[item.name] = item
        return tuple(items.values()), dict(stock)

    def _parts(self) -> tuple[Part, ...]:
        if isinstance(self.anatomy, str):
            usual = "robot" if self.species == "robot" else "humanoid"
            return anatomies()[spelled(self.anatomy or usual, anatomies(), "anatomy")]
        parts = tuple(structs.replace(part, name=tidy(part.name)) for part in self.anatomy)
        return parts if any(part.kind == "torso" for part in parts) else (TORSO, *parts)


def _best_to_wear(items: Iterable[Item]) -> list[Item]:
    """The armour that protects most, and then whatever goes with it."""
    worn: list[Item] = []
    for item in sorted(items, key=lambda it: -sum(it.armour)):
        if item.is_armour and all(item.layers_with(it) for it in worn):
            worn.append(item)
    return worn


class CreatureEntry(BodyEntry, kw_only=True):
    species: Species = "creature"

    def build(self, game: Wasteland) -> Build:
        """The GM can `set` the damage of an enemy's weapons, so it is kept apart."""
        build = super().build(game)
        damage = {it.name: it.damage for it in build.figure.items if it.skill}
        return structs.replace(build, damage=damage)


CREATURES: Final = Catalogue[Wasteland, CreatureEntry | Build](
    "creature",
    partial(read_book, DATA / "creatures.toml", "creatures", CreatureEntry),
    lambda game: game.creatures.values(),
)


def trainable(game: Wasteland) -> list[str]:
    return [it for it in game.all_skills() if it not in ATTRIBUTES]


def skill_called(game: Wasteland, typed: str) -> str:
    """'Guns', or the specialisation 'guns: hunting rifle'."""
    name, _, subject = typed.partition(":")
    skill = spelled(name, trainable(game), "skill")
    if not subject:
        return skill
    return specialisation(skill, meant(subject, (*GEAR.names(game), FISTS.name)) or tidy(subject))
