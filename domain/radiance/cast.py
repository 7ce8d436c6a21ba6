"""Who is in the game and what they carry: the entries of a file, and the GM's commands."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final

from msgspec import Meta, field, structs

from ..aggregates import FOES
from ..commands import After, Command, NewName, Pick, Text, Who
from ..entries import Entry, read_entry, read_value
from ..events import Event
from ..gm import bring_in, join_the_only_encounter
from ..names import known_as, plain, resolve, spelled, tidy
from ..refusal import AgainstTheRules, NotUnderstood, PastLimit
from ..table import Table
from .person import (
    Bonus,
    BonusGained,
    BonusLost,
    Person,
    PersonArrived,
    RanksGiven,
    Trained,
)
from .terms import ATTRIBUTES, AVERAGE, Amount, Attribute, AttributeRank, SkillRank

MOST_SKILLS: Final = 200
"""And as many bonuses."""
Count = Annotated[int, Meta(ge=1, le=100)]

_RANKED = re.compile(r"\s*([^,]*?[^\s,=:])[\s=:]+(?:to\s+)?([-+]?[0-9]{1,9})(?:\s*,|\s+|$)")


class GearEntry(Entry):
    name: str
    skill: str
    bonus: Amount
    attribute: Attribute | None = None

    def as_bonus(self) -> Bonus:
        return Bonus(tidy(self.name), tidy(self.skill), self.bonus, self.attribute)


class Profile(Entry):
    """An Attribute that is left out is average."""

    name: str
    attributes: dict[Attribute, AttributeRank] = field(default_factory=dict[Attribute, int])
    skills: Annotated[dict[str, SkillRank], Meta(max_length=MOST_SKILLS)] = field(
        default_factory=dict[str, int]
    )
    gear: Annotated[tuple[str | GearEntry, ...], Meta(max_length=MOST_SKILLS)] = ()

    def over(self, base: "Profile") -> "Profile":
        skills = {known_as(name, base.skills): rank for name, rank in self.skills.items()}
        attributes = base.attributes | self.attributes
        return Profile(self.name, attributes, base.skills | skills, base.gear + self.gear)

    def ranks(self, who: str) -> RanksGiven:
        skills = tuple([(_skill(name), rank) for name, rank in self.skills.items()])
        if len({plain(name) for name, _ in skills}) < len(skills):
            raise NotUnderstood(f"{self.name} has one Skill twice, in two spellings.")
        return RanksGiven(
            who, tuple([self.attributes.get(it, AVERAGE) for it in ATTRIBUTES]), skills
        )

    def bonuses(self, game: Any) -> list[Bonus]:
        return [
            game.gear[spelled(it, game.gear, "gear")] if isinstance(it, str) else it.as_bonus()
            for it in self.gear
        ]

    def embody(self, table: Table[Any], who: str, rival: bool = False) -> Person:
        ranks, bonuses = self.ranks(who), self.bonuses(table.game)
        table.emit(PersonArrived(who, rival))
        person: Person = table.game.named[who]
        person.record(table, ranks)
        for bonus in bonuses:
            person.record(table, BonusGained(who, bonus))
        return person


class CharacterEntry(Profile):
    player: str = ""


class RivalEntry(Profile):
    """It starts from the creature that it is `like` or named after, if there is one."""

    like: str = ""
    count: Count = 1
    hidden: bool = False

    def arrive(self, table: Table[Any]) -> list[Person]:
        game, known = table.game, table.game.creatures
        kind = spelled(self.like, known, "creature") if self.like else known_as(self.name, known)
        profile = self.over(known[kind]) if kind in known else self
        names = game.next_names(self.name, self.count)
        for name in names:
            bring_in(table, self.hidden, profile.embody, table, name, True)
        return [] if self.hidden else [game.named[name] for name in names]


_ATTRIBUTES = {plain(it): it for it in ATTRIBUTES}


def _skill(name: str) -> str:
    if plain(name) in _ATTRIBUTES:
        raise AgainstTheRules(f"{name} is an Attribute, so it cannot also be a Skill.")
    return tidy(name)


def _read_ranks(text: str) -> dict[str, dict[str, int]]:
    """'Logic 4, Navigation 2': whatever is not an Attribute is a Skill."""
    ranks: dict[str, dict[str, int]] = {"attributes": {}, "skills": {}}
    at = 0
    while text[at:].strip():
        found = _RANKED.match(text, at)
        if not found:
            raise NotUnderstood(f"Cannot read {text[at:].strip()!r}. Type: Logic 4, Navigation 2")
        name, at = found[1], found.end()
        among = ranks["attributes" if plain(name) in _ATTRIBUTES else "skills"]
        if known_as(name, among) in among:
            raise NotUnderstood(f"{name} is given twice.")
        among[name] = int(found[2])
    return ranks


def _creatures(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return game.creatures


def _gear(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return game.gear


def _bonuses(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    return game.named[said["who"]].bonuses


Ranks = Annotated[Text, After("with")]


class Create(Command):
    """Create a character, as in: create Ada with Logic 4, Navigation 2. Other Attributes are 3."""

    verb = "create"

    name: NewName
    ranks: Ranks = ""

    def run(self, table: Table[Any]) -> None:
        profile = read_entry({"name": self.name, **_read_ranks(self.ranks)}, Profile)
        join_the_only_encounter(table, profile.embody(table, table.game.new_name(self.name)))


class Add(Command):
    """Add rivals, as in: add Guard count 2 with Perception 4, Vigilance 2."""

    verb = "add"

    name: NewName
    like: Annotated[str, Pick("creature", _creatures)] = ""
    count: Count = 1
    hidden: bool = False
    ranks: Ranks = ""

    def run(self, table: Table[Any]) -> None:
        data = structs.asdict(self)
        entry = read_entry(_read_ranks(data.pop("ranks")) | data, RivalEntry)
        for rival in entry.arrive(table):
            join_the_only_encounter(table, rival)

    def is_secret(self, game: Any) -> bool:
        return True


class _Edit(Command):
    """A change to one sheet, which is secret if the sheet is."""

    who: Who

    def is_secret(self, game: Any) -> bool:
        return game.get(self.who, Person).side == FOES

    def grant(self, table: Table[Any], bonus: Bonus) -> None:
        person: Person = table.game.get(self.who, Person)
        name = known_as(bonus.name, person.bonuses)
        _require_room(name, person.bonuses, "bonuses")
        person.record(table, BonusGained(self.who, structs.replace(bonus, name=name)))


def _require_room(name: str, among: Mapping[str, object], what: str) -> None:
    if name not in among and len(among) >= MOST_SKILLS:
        raise PastLimit(f"A character has at most {MOST_SKILLS} {what}.")


class Train(_Edit):
    """Give somebody Skills, or new ranks in them, as in: train Ada Navigation 3, Star Lore 1."""

    verb = "train"

    ranks: Text

    def run(self, table: Table[Any]) -> None:
        person: Person = table.game.get(self.who, Person)
        ranks = _read_ranks(self.ranks)
        for name, rank in (ranks["attributes"] | ranks["skills"]).items():
            skill = known_as(_skill(name), person.skills)
            _require_room(skill, person.skills, "Skills")
            person.record(table, Trained(self.who, skill, read_value(rank, SkillRank, skill)))


class GrantBonus(_Edit):
    """Give a lasting bonus or penalty, as in: bonus Ada +2 to Navigation from Star Chart."""

    verb = "bonus"

    amount: Amount
    skill: Annotated[NewName, After("to")]
    attribute: Annotated[Attribute | None, After("with")] = None
    cause: Annotated[NewName, After("from")] = ""

    def run(self, table: Table[Any]) -> None:
        skill = _skill(self.skill)
        cause = (
            self.cause or f"{self.attribute or ''} {skill} {'knack' if self.amount > 0 else 'flaw'}"
        )
        self.grant(table, Bonus(tidy(cause), skill, self.amount, self.attribute))


class Give(_Edit):
    """Give somebody gear that a file has brought into the game."""

    verb = "give"

    gear: Annotated[str, Pick("gear", _gear)]

    def run(self, table: Table[Any]) -> None:
        self.grant(table, table.game.gear[resolve(self.gear, table.game.gear, "gear")])


class Take(_Edit):
    """Take away gear or any other bonus."""

    verb = "take"

    bonus: Annotated[str, Pick("bonus", _bonuses)]

    def run(self, table: Table[Any]) -> None:
        person: Person = table.game.get(self.who, Person)
        person.record(table, BonusLost(self.who, resolve(self.bonus, person.bonuses, "bonus")))


class GearDefined(Event):
    gear: Bonus

    def apply(self, game: Any) -> None:
        game.gear[self.gear.name] = self.gear

    def tell(self) -> str:
        return f"The game gains gear: {self.gear.name}, {self.gear}."


class CreatureDefined(Event):
    creature: Profile

    def apply(self, game: Any) -> None:
        game.creatures[self.creature.name] = self.creature

    def tell(self) -> str:
        return f"The game gains a kind of rival: {self.creature.name}."
