"""A character: nine Attributes, any Skills, and bonuses to them. There is no health."""

from collections.abc import Mapping
from typing import Annotated, Any, Final

from msgspec import Meta, field, structs

from ..aggregates import Character
from ..events import Fact
from ..scenario import Entry
from ..text.names import known_as, plain, tidy
from .skills import skill_name, spelling_of
from .terms import ATTRIBUTES, Amount, Attribute, AttributeRank, SkillRank

MOST_SKILLS: Final = 200
"""The most Skills on one sheet, and the most bonuses."""
BONUS_FIELD: Final = " bonus"
"""What follows a bonus's name in the field that `set` knows."""
_ATTRIBUTE_FIELDS: dict[str, Any] = dict.fromkeys(ATTRIBUTES, AttributeRank)


class Bonus(Fact):
    """From gear, a talent or a wound. With an `attribute`, it is for that pair alone."""

    name: str
    skill: str
    amount: int
    attribute: Attribute | None = None
    gear: bool = False
    """Whether it comes from a thing, which can change hands."""

    def __str__(self) -> str:
        pair = f"{self.attribute} + {self.skill}" if self.attribute else self.skill
        return f"{self.amount:+} to {pair}"


class Person(Character, kw_only=True):
    WORDS = frozenset(("attributes", "skills", "bonuses"))

    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    bonuses: dict[str, Bonus] = {}

    def fields(self) -> Mapping[str, Any]:
        bonuses = {name + BONUS_FIELD: Amount for name in self.bonuses}
        return _ATTRIBUTE_FIELDS | dict.fromkeys(self.skills, SkillRank) | bonuses

    def read(self, field: str) -> int:
        ranks = self.attributes | self.skills
        if field in ranks or not field.endswith(BONUS_FIELD):
            return ranks.get(field, 0)
        bonus = self.bonuses.get(field.removesuffix(BONUS_FIELD))
        return bonus.amount if bonus else 0

    def write(self, field: str, value: int) -> None:
        if field in self.attributes or field in self.skills:
            (self.attributes if field in self.attributes else self.skills)[field] = value
        else:
            old = self.bonuses[field.removesuffix(BONUS_FIELD)]
            self.bonuses[old.name] = structs.replace(old, amount=value)

    def fault(self) -> str | None:
        lacking = [it for it in ATTRIBUTES if self.attributes.get(it, 0) < 1]
        return f"{self.name}'s {lacking[0]} is at least 1." if lacking else None

    def known_skills(self) -> list[str]:
        """Those with ranks or a bonus."""
        return [*self.skills, *(it.skill for it in self.bonuses.values())]

    def rank(self, skill: str) -> int:
        known = spelling_of(skill, *self.skills)
        return self.skills[known] if known else 0

    def pool(self, attribute: Attribute, skill: str) -> tuple[int, ...]:
        return (6,) * self.attributes[attribute] + (8,) * self.rank(skill)


class Rival(Person, kw_only=True):
    """One of the GM's characters, all of whose numbers are the GM's secret, on any side."""

    @property
    def SECRETS(self) -> frozenset[str]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return frozenset(self.fields())


class GearEntry(Entry):
    name: str
    skill: str
    bonus: Amount
    attribute: Attribute | None = None
    untrained: bool = False

    def as_bonus(self, name: str = "") -> Bonus:
        return Bonus(
            name or tidy(self.name), skill_name(self.skill), self.bonus, self.attribute, True
        )


def gear_name(gear: str | GearEntry) -> str:
    return gear if isinstance(gear, str) else gear.name


class Profile(Entry):
    """A character as a file describes them. An Attribute that is left out is average."""

    name: str
    attributes: dict[Attribute, AttributeRank] = field(default_factory=dict[Attribute, int])
    skills: Annotated[dict[str, SkillRank], Meta(max_length=MOST_SKILLS)] = field(
        default_factory=dict[str, int]
    )
    gear: Annotated[tuple[str | GearEntry, ...], Meta(max_length=MOST_SKILLS)] = ()

    def over(self, base: "Profile") -> "Profile":
        skills = {known_as(name, base.skills): rank for name, rank in self.skills.items()}
        attributes = base.attributes | self.attributes
        own = {plain(gear_name(it)) for it in self.gear}
        inherited = tuple([it for it in base.gear if plain(gear_name(it)) not in own])
        return Profile(self.name, attributes, base.skills | skills, inherited + self.gear)
