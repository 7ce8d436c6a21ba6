"""A character: nine Attributes, any Skills, and bonuses to them. There is no health."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ..aggregates import FOES, Arrival, Character
from ..events import Change, Event, Fact, Modifiers
from ..sheet import Row, Section, Sheet
from ..table import Table
from ..text.names import known_as, listed, plain
from .terms import (
    ATTRIBUTE_RANKS,
    ATTRIBUTES,
    AVERAGE,
    SKILL_RANKS,
    Amount,
    Attribute,
    AttributeRank,
    SkillRank,
)

_BONUS = " bonus"
_ATTRIBUTE_FIELDS: dict[str, Any] = dict.fromkeys(ATTRIBUTES, AttributeRank)


class Bonus(Fact):
    """From gear, a talent or a wound. With an `attribute`, it is for that pair alone."""

    name: str
    skill: str
    amount: int
    attribute: Attribute | None = None

    def __str__(self) -> str:
        pair = f"{self.attribute} + {self.skill}" if self.attribute else self.skill
        return f"{self.amount:+} to {pair}"


class Person(Character, kw_only=True):
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    bonuses: dict[str, Bonus] = {}

    def fields(self) -> Mapping[str, Any]:
        bonuses = {name + _BONUS: Amount for name in self.bonuses}
        return _ATTRIBUTE_FIELDS | dict.fromkeys(self.skills, SkillRank) | bonuses

    def read(self, field: str) -> Any:
        ranks = self.attributes | self.skills
        if field in ranks or not field.endswith(_BONUS):
            return ranks.get(field, 0)
        bonus = self.bonuses.get(field.removesuffix(_BONUS))
        return bonus.amount if bonus else 0

    def write(self, field: str, value: Any) -> None:
        if field in self.attributes or field in self.skills:
            (self.attributes if field in self.attributes else self.skills)[field] = value
        else:
            old = self.bonuses[field.removesuffix(_BONUS)]
            self.bonuses[old.name] = Bonus(old.name, old.skill, value, old.attribute)

    def record(self, table: Table[Any], event: Event) -> None:
        """Emit an event that shows this character's numbers."""
        table.emit(event)

    def known_skills(self) -> list[str]:
        """Those with ranks or a bonus."""
        known = [*self.skills]
        return known + [it.skill for it in self.bonuses.values()] if self.bonuses else known

    def rank(self, skill: str) -> int:
        skills = self.skills
        return skills[skill] if skill in skills else skills.get(known_as(skill, skills), 0)

    def pool(self, attribute: Attribute, skill: str) -> tuple[int, ...]:
        return (6,) * self.attributes[attribute] + (8,) * self.rank(skill)

    def added_to(self, attribute: Attribute, skill: str) -> Modifiers:
        added: Modifiers = ()
        for it in self.bonuses.values():
            if it.attribute in (None, attribute) and it.amount and plain(it.skill) == plain(skill):
                added += ((it.name, it.amount),)
        return added

    def sheet(self, game: Any) -> Sheet:
        def ranked(ranks: dict[str, int], words: tuple[str, ...]) -> tuple[Row, ...]:
            return tuple(Row(name, f"{n} {words[n]}", name) for name, n in ranks.items())

        bonuses = tuple(Row(name, str(it), name + _BONUS) for name, it in self.bonuses.items())
        sections = (
            Section("Attributes", ranked(self.attributes, ATTRIBUTE_RANKS)),
            Section("Skills", ranked(self.skills, SKILL_RANKS)),
            Section("Bonuses", bonuses),
        )
        rival = self.side == FOES
        return Sheet(
            self.name,
            "creature" if rival else "character",
            "rival" if rival else "player character",
            sections=tuple(section for section in sections if section.rows),
        )


class Rival(Person, kw_only=True):
    """One of the GM's characters, all of whose numbers are the GM's secret."""

    @property
    def SECRETS(self) -> frozenset[str]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return frozenset(self.fields())

    def record(self, table: Table[Any], event: Event) -> None:
        table.seal(event)


class PersonArrived(Arrival):
    rival: bool = False

    def build(self) -> Person:
        return Rival(name=self.who, side=FOES) if self.rival else Person(name=self.who)

    def tell(self) -> str:
        return f"{self.who} {'appears' if self.rival else 'arrives'}."


@lru_cache(maxsize=256)
def _by_name(ranks: tuple[int, ...]) -> dict[str, int]:
    return dict(zip(ATTRIBUTES, ranks, strict=True))


class RanksGiven(Change):
    attributes: tuple[int, ...]
    skills: tuple[tuple[str, int], ...] = ()

    def apply(self, person: Person) -> None:
        person.attributes = _by_name(self.attributes).copy()
        person.skills = dict(self.skills)

    def tell(self) -> str:
        notable = [it for it in _by_name(self.attributes).items() if it[1] != AVERAGE]
        ranks = [f"{name} {rank}" for name, rank in (*notable, *self.skills)]
        if not ranks:
            return f"{self.who} is average in every Attribute."
        rest = ", and is otherwise average" if len(notable) < len(ATTRIBUTES) else ""
        return f"{self.who} has {listed(ranks)}{rest}."


class Trained(Change):
    skill: str
    rank: int

    def apply(self, person: Person) -> None:
        person.skills[self.skill] = self.rank

    def tell(self) -> str:
        return f"{self.who} has {self.skill} {self.rank} ({SKILL_RANKS[self.rank]})."


class BonusGained(Change):
    bonus: Bonus

    def apply(self, person: Person) -> None:
        person.bonuses[self.bonus.name] = self.bonus

    def tell(self) -> str:
        return f"{self.who} gains {self.bonus.name}: {self.bonus}."


class BonusLost(Change):
    name: str

    def apply(self, person: Person) -> None:
        del person.bonuses[self.name]

    def tell(self) -> str:
        return f"{self.who} no longer has {self.name}."
