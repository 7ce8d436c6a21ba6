"""Who is in the game and what they carry: the entries of a file, and the GM's commands."""

from collections.abc import Iterable, Mapping, Sized
from typing import Annotated, Any, Final

from msgspec import Meta, field, structs

from ..aggregates import FOES
from ..commands import After, Command, NewName, Pick, Text, Who
from ..common.rulings import ValueSet, bring_in, join_the_only_encounter
from ..events import Event
from ..refusal import PastLimit
from ..scenario import Entry
from ..table import Table
from ..text.decoding import read_entry
from ..text.names import known_as, plain, require_distinct, resolve, spelled, tidy
from .person import (
    Bonus,
    BonusGained,
    BonusLost,
    Person,
    PersonArrived,
    RanksGiven,
    Trained,
)
from .skills import read_newcomer, read_ranks, read_skill, skill_name
from .terms import ATTRIBUTES, AVERAGE, Amount, Attribute, AttributeRank, SkillRank

MOST_SKILLS: Final = 200
"""And as many bonuses."""
Count = Annotated[int, Meta(ge=1, le=100)]


class GearEntry(Entry):
    name: str
    skill: str
    bonus: Amount
    attribute: Attribute | None = None
    untrained: bool = False

    def as_bonus(self, name: str = "") -> Bonus:
        return Bonus(name or tidy(self.name), skill_name(self.skill), self.bonus, self.attribute)


def _called(gear: str | GearEntry) -> str:
    return gear if isinstance(gear, str) else gear.name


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
        own = {plain(_called(it)) for it in self.gear}
        inherited = tuple([it for it in base.gear if plain(_called(it)) not in own])
        return Profile(self.name, attributes, base.skills | skills, inherited + self.gear)

    def ranks(self, who: str) -> RanksGiven:
        require_distinct(self.skills, "Skill")
        ranks = dict.fromkeys(ATTRIBUTES, AVERAGE) | self.attributes
        skills = tuple((skill_name(name), rank) for name, rank in self.skills.items())
        return RanksGiven(who, (*ranks.values(),), skills)

    def bonuses(self, game: Any) -> list[Bonus]:
        require_distinct(map(_called, self.gear), "gear")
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


def _creatures(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return game.creatures


def _gear(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return game.gear


def _bonuses(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    return game.named[said["who"]].bonuses


WithRanks = Annotated[Text, After("with")]


class Create(Command):
    """Create a character, as in: create Ada with Logic 4, Navigation 2. Other Attributes are 3."""

    verb = "create"

    name: NewName
    ranks: WithRanks = ""

    def run(self, table: Table[Any]) -> None:
        profile = read_entry(
            {"name": self.name, **read_newcomer(self.name, self.ranks)._asdict()}, Profile
        )
        join_the_only_encounter(table, profile.embody(table, table.game.new_name(self.name)))


class Add(Command):
    """Add rivals, as in: add Guard count 2 with Perception 4, Vigilance 2."""

    verb = "add"

    name: NewName
    like: Annotated[str, Pick("creature", _creatures)] = ""
    count: Count = 1
    hidden: bool = False
    ranks: WithRanks = ""

    def run(self, table: Table[Any]) -> None:
        data = structs.asdict(self)
        ranks = read_newcomer(self.name, data.pop("ranks"))
        entry = read_entry(data | ranks._asdict(), RivalEntry)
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
        _require_room({*person.bonuses, name}, "bonuses")
        person.record(table, BonusGained(self.who, structs.replace(bonus, name=name)))


def _require_room(names: Sized, what: str) -> None:
    if len(names) > MOST_SKILLS:
        raise PastLimit(f"A character has at most {MOST_SKILLS} {what}.")


class Train(_Edit):
    """Give somebody new Skills or new ranks, as in: train Ada Logic 4, Star Lore 1."""

    verb = "train"

    ranks: Text

    def run(self, table: Table[Any]) -> None:
        person: Person = table.game.get(self.who, Person)
        attributes, skills = read_ranks(self.ranks)
        skills = {known_as(name, person.skills): rank for name, rank in skills.items()}
        _require_room(person.skills | skills, "Skills")
        for attribute, rank in attributes.items():
            person.record(table, ValueSet(self.who, attribute, rank))
        for skill, rank in skills.items():
            person.record(table, Trained(self.who, skill, rank))


class GrantBonus(_Edit):
    """Give a lasting bonus or penalty, as in: bonus Ada +2 to Navigation from Star Chart."""

    verb = "bonus"

    amount: Amount
    skill: Annotated[NewName, After("to")]
    attribute: Annotated[Attribute | None, After("with")] = None
    cause: Annotated[NewName, After("from")] = ""
    untrained: bool = False

    def run(self, table: Table[Any]) -> None:
        person: Person = table.game.get(self.who, Person)
        skill = read_skill(self.skill, person.known_skills(), self.untrained)
        cause = self.cause or f"{skill} {'knack' if self.amount > 0 else 'flaw'}"
        # Bonuses add up, so one never takes the place of another.
        name, n = known_as(cause, person.bonuses), 1
        while name in person.bonuses:
            name = known_as(f"{cause} {(n := n + 1)}", person.bonuses)
        self.grant(table, Bonus(name, skill, self.amount, self.attribute))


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
