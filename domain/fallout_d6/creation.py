"""Making a character, training them, and handing out gear."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal

from ..commands import After, Command, NewName, Pick, Typed, Who
from ..common.rulings import ValueSet, join_the_only_encounter
from ..events import Change
from ..refusal import AgainstTheRules, NotUnderstood
from ..text.names import resolve
from .codes import Code, read_code
from .condition import note
from .content import CarriedEntry, Catalogue, as_seen, require_free_names, skill_called
from .fighter import Fighter
from .gear import Ammo, Armour, spare
from .inventory import ArmourChanged, ItemGained, ItemLost, item_of, require_room
from .scenario import HeroEntry, catalogue_of
from .skills import ATTRIBUTES, Attribute, general
from .tables import Position, Positive

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

ATTRIBUTE_DICE: Final = Code(18)
SKILL_DICE: Final = Code(7)
MOST_ON_A_SKILL: Final = Code(2)
HUMAN_RANGE: Final = Code(2), Code(4)
OTHER_RANGE: Final = Code(1), Code(5)

_TRAINING = re.compile(r"[\s,]*([^0-9+,]+?)[\s:=]*(\+?[0-9]+[dD](?:\+[0-9]+)?|\+[0-9]+)[\s,]*")


def _gear(game: Fallout, _: Mapping[str, Any]) -> Iterable[str]:
    return catalogue_of(game).gear


Gear = Annotated[str, Pick("item", _gear)]


class Create(Command):
    """Create a character: 18D in attributes, and up to 7D added to skills, as in
    `skills guns 2D first aid 1D+1`. A specialisation such as "guns: Light Pistol" costs a pip."""

    verb = "create"

    name: NewName
    strength: str = "3D"
    perception: str = "3D"
    endurance: str = "3D"
    charisma: str = "3D"
    intelligence: str = "3D"
    agility: str = "3D"
    species: Literal["human", "ghoul", "robot"] = "human"
    skills: Annotated[str, Typed.WORDS] = ""
    specialisations: Annotated[tuple[str, ...], After("specialise")] = ()
    gear: tuple[Gear, ...] = ()
    rolled: bool = False
    position: Annotated[Position, After("at")] = 0

    def run(self, table: FalloutTable) -> None:
        catalogue, attributes = catalogue_of(table.game), self._attributes()
        entry = HeroEntry(
            name=self.name,
            species=self.species,
            attributes={name: str(code) for name, code in attributes.items()},
            skills={name: str(code) for name, code in self._skills(catalogue, attributes).items()},
            bp="roll" if self.rolled else "average",
            gear=self.gear,
            position=self.position,
        )
        join_the_only_encounter(table, entry.arrive(table, entry.build(catalogue)))

    def _attributes(self) -> dict[Attribute, Code]:
        least, most = HUMAN_RANGE if self.species == "human" else OTHER_RANGE
        codes: dict[Attribute, Code] = {
            it: Code.of_pips(read_code(getattr(self, it.lower()), it).in_pips) for it in ATTRIBUTES
        }
        for name, code in codes.items():
            if not least <= code <= most:
                raise AgainstTheRules(f"A {self.species}'s {name} is from {least} to {most}.")
        spent = Code.of_pips(sum(code.in_pips for code in codes.values()))
        if spent != ATTRIBUTE_DICE:
            raise AgainstTheRules(f"Attributes add up to {ATTRIBUTE_DICE}, and these to {spent}.")
        return codes

    def _skills(self, catalogue: Catalogue, attributes: dict[Attribute, Code]) -> dict[str, Code]:
        if _TRAINING.sub("", self.skills):
            raise NotUnderstood(
                "Give each skill and what it adds, as in 'skills guns 2D sneak +1'."
            )
        added: dict[str, int] = {}
        for typed, code in _TRAINING.findall(self.skills):
            name = resolve(typed, [it for it in catalogue.skills if it not in ATTRIBUTES], "skill")
            added[name] = added.get(name, 0) + read_code(code, name).in_pips
            if added[name] > MOST_ON_A_SKILL.in_pips:
                raise AgainstTheRules(f"At most {MOST_ON_A_SKILL} go on one skill, such as {name}.")
        narrow = dict.fromkeys(skill_called(it, catalogue) for it in self.specialisations)
        if any(general(it) == it for it in narrow):
            raise NotUnderstood('Name a specialisation in quotes, as in "guns: Light Pistol".')
        spent = Code.of_pips(sum(added.values()) + len(narrow))
        if spent > SKILL_DICE:
            raise AgainstTheRules(f"Skills take at most {SKILL_DICE}, and these take {spent}.")
        added |= {it: added.get(general(it), 0) + Code(1).in_pips for it in narrow}
        return {
            name: Code.of_pips(attributes[catalogue.skills[general(name)].attribute].in_pips + pips)
            for name, pips in added.items()
        }


class Train(Command):
    """Set a skill's whole die code, also for a skill of your own or a new specialisation."""

    verb = "train"

    who: Who
    skill: Annotated[str, Typed.WORDS]
    code: Annotated[str, After("to")]

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.get(self.who, Fighter)
        skill = skill_called(self.skill, catalogue_of(table.game))
        note(table, fighter, ValueSet(self.who, skill, str(read_code(self.code, skill))))

    def is_secret(self, game: Fallout) -> bool:
        return game.get(self.who, Fighter).sealed


class WeaponRated(Change):
    """The damage of an enemy's new weapon, which is sealed."""

    weapon: str
    damage: Code

    def apply(self, enemy: Fighter) -> None:
        enemy.damage[self.weapon] = self.damage


class Give(Command):
    """Give gear. To one who has the gun already it gives `count` rounds, or a magazine."""

    verb = "give"

    who: Who
    item: Gear
    count: Positive | None = None
    ammo: Ammo | None = None

    def run(self, table: FalloutTable) -> None:
        fighter, catalogue = table.game.get(self.who, Fighter), catalogue_of(table.game)
        item = catalogue.gear[resolve(self.item, catalogue.gear, "item")]
        owned = fighter.items.get(item.name)
        if self.ammo and not (owned and owned.rounds):
            raise AgainstTheRules(f"{self.who} has no {item.name} that takes ammunition.")
        if owned and not owned.rounds and (owned.skill or any(owned.armour)):
            raise AgainstTheRules(f"{self.who} already has the {item.name}.")
        if owned:
            name = spare(item.name, self.ammo or "standard") if owned.rounds else item.name
            table.emit(ItemGained(self.who, owned, {name: self.count or owned.rounds or 1}))
            return
        stock = CarriedEntry(item.name, self.count or 1).stock(item)
        names = [*{**fighter.stock, **stock}, *[part.name for part in fighter.parts]]
        require_free_names(self.who, names, catalogue)
        if item.fusion_core and any(it.fusion_core for it in fighter.items.values()):
            raise AgainstTheRules(f"{self.who} already wears power armour.")
        if not fighter.sealed:
            require_room(self.who, fighter.codes, (*fighter.items.values(), item))
        table.emit(ItemGained(self.who, as_seen(item) if fighter.sealed else item, stock))
        if fighter.sealed and item.skill:
            table.seal(WeaponRated(self.who, item.name, item.damage))
        if any(item.armour):
            plates = item.armour if item.fusion_core else fighter.plates
            armour = fighter.armour.layered(item.armour)
            note(table, fighter, ArmourChanged(self.who, armour, plates))


def _owned(game: Fallout, said: Mapping[str, Any]) -> Iterable[str]:
    return game.get(said["who"], Fighter).items


class Confiscate(Command):
    """Take an item away."""

    verb = "confiscate"

    who: Who
    item: Annotated[str, Pick("item", _owned)]

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.get(self.who, Fighter)
        item = item_of(fighter, self.item)
        if fighter.sealed:
            item = catalogue_of(table.game).gear.get(item.name, item)
        table.emit(ItemLost(self.who, item.name))
        if any(item.armour):
            plates = Armour() if item.fusion_core else fighter.plates
            armour = fighter.armour.layered(item.armour, -1)
            note(table, fighter, ArmourChanged(self.who, armour, plates))
