"""Making a character, and training them."""

import re
from typing import Annotated, Final, Literal

from ...commands import After, Command, Label, Listing, NewName, Suggest, Typed, Who, one_of
from ...common.rulings import ValueSet
from ...encounter import join_the_only_encounter
from ...refusal import AgainstTheRules, NotUnderstood
from ...text.names import resolve, tidy
from ..gear.catalogue import GEAR, Gear
from ..secrecy import emit_numbers
from ..state.codes import Code, read_code
from ..state.fighter import Fighter
from ..state.skills import ATTRIBUTES, Attribute, general, specialisation
from ..state.tables import Position
from ..state.wasteland import FalloutTable, Wasteland
from .arriving import HeroEntry
from .entries import skill_called, trainable

ATTRIBUTE_DICE: Final = Code(18)
SKILL_DICE: Final = Code(7)
MOST_ON_A_SKILL: Final = Code(2)
HUMAN_RANGE: Final = Code(2), Code(4)
OTHER_RANGE: Final = Code(1), Code(5)

_TRAINING = re.compile(r"[\s,]*([^0-9+,]+?)[\s:=]*(\+?[0-9]+[dD](?:\+[0-9]+)?|\+[0-9]+)[\s,]*")


def _codes(least: Code, most: Code) -> tuple[str, ...]:
    return tuple(str(Code.of_pips(it)) for it in range(least.in_pips, most.in_pips + 1))


def _specialisations(game: Wasteland) -> list[str]:
    return sorted(specialisation(it.skill, it.name) for it in GEAR.entries(game) if it.skill)


Rating = Annotated[str, one_of(*_codes(*OTHER_RANGE))]
_ADDED = Listing(trainable, ("+1", "+2", *_codes(Code(1), MOST_ON_A_SKILL)))


class Create(Command):
    """Create a character: 18D in attributes, and up to 7D added to skills. A specialisation
    costs a pip. Typed, they read `skills guns 2D sneak +1 specialise "guns: Light Pistol"`."""

    verb = "create"
    routine = True
    makes_character = True

    name: NewName
    strength: Rating = "3D"
    perception: Rating = "3D"
    endurance: Rating = "3D"
    charisma: Rating = "3D"
    intelligence: Rating = "3D"
    agility: Rating = "3D"
    species: Literal["human", "ghoul", "robot"] = "human"
    skills: Annotated[str, Typed.WORDS, _ADDED, Label("Skill, and what it adds")] = ""
    specialisations: Annotated[tuple[str, ...], After("specialise"), Suggest(_specialisations)] = ()
    gear: Annotated[tuple[Gear, ...], Typed.COUNTED] = ()
    rolled: Annotated[bool, Label("Roll for Body Points")] = False
    position: Annotated[Position, After("at")] = 0

    def run(self, table: FalloutTable) -> None:
        game, attributes = table.game, self._attributes()
        entry = HeroEntry(
            name=self.name,
            species=self.species,
            attributes={name: str(code) for name, code in attributes.items()},
            skills={name: str(code) for name, code in self._skills(game, attributes).items()},
            bp="roll" if self.rolled else "average",
            gear=self.gear,
            position=self.position,
        )
        for step in entry.arrivals(game):
            step(table)
        join_the_only_encounter(table, game.fighters[tidy(self.name)])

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

    def _skills(self, game: Wasteland, attributes: dict[Attribute, Code]) -> dict[str, Code]:
        if _TRAINING.sub("", self.skills):
            raise NotUnderstood("Give each skill and what it adds, as in: guns 2D, sneak +1")
        added: dict[str, int] = {}
        for typed, code in _TRAINING.findall(self.skills):
            name = resolve(typed, trainable(game), "skill")
            added[name] = added.get(name, 0) + read_code(code, name).in_pips
            if added[name] > MOST_ON_A_SKILL.in_pips:
                raise AgainstTheRules(f"At most {MOST_ON_A_SKILL} go on one skill, such as {name}.")
        narrow = dict.fromkeys(skill_called(game, it) for it in self.specialisations)
        if any(general(it) == it for it in narrow):
            raise NotUnderstood('A specialisation names its subject, as in "guns: Light Pistol".')
        spent = Code.of_pips(sum(added.values()) + len(narrow))
        if spent > SKILL_DICE:
            raise AgainstTheRules(f"Skills take at most {SKILL_DICE}, and these take {spent}.")
        added |= {it: added.get(general(it), 0) + Code(1).in_pips for it in narrow}
        return {
            name: Code.of_pips(attributes[game.skill(name).attribute].in_pips + pips)
            for name, pips in added.items()
        }


class Train(Command):
    """Set a skill's whole die code, also for a skill of your own or a new specialisation."""

    verb = "train"
    routine = True

    who: Who
    skill: Annotated[str, Typed.WORDS, Suggest(trainable)]
    code: Annotated[str, After("to"), Label("Die code, such as 4D+1")]

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.get(self.who, Fighter)
        skill = skill_called(table.game, self.skill)
        emit_numbers(table, fighter, ValueSet(self.who, skill, str(read_code(self.code, skill))))

    def is_secret(self, game: Wasteland) -> bool:
        return game.get(self.who, Fighter).sealed
