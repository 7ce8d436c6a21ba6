"""Who is in the game and what they carry: the entries of a file, and the GM's commands."""

from collections.abc import Iterable, Mapping, Sized
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import structs

from ..commands import After, Command, Label, Listing, NewName, Pick, Text, Who
from ..common.rulings import ValueSet
from ..encounter import join_the_only_encounter
from ..events import Event
from ..kit.spawning import Adding, Crowd, spawning
from ..refusal import PastLimit
from ..scenario import Step, emitting, sealing
from ..text.decoding import read_entry
from ..text.names import known_as, require_distinct, resolve
from ..values.gm_layer import Thing
from .actions import Skill, record, skills_in_play
from .events import BonusGained, BonusLost, PersonArrived, RanksGiven, Trained
from .people import MOST_SKILLS, Bonus, Person, Profile, Rival, gear_name
from .skills import read_newcomer, read_ranks, read_skill, skill_name
from .state import CREATURES, GEAR, RadianceTable, RadianceWorld
from .terms import ATTRIBUTES, AVERAGE, TOP_RANK, Amount, Attribute


def sheet_events(game: RadianceWorld, profile: Profile, who: str) -> list[Event]:
    """The events that give somebody a profile's ranks and gear."""
    require_distinct(profile.skills, "Skill")
    require_distinct(map(gear_name, profile.gear), "gear")
    ranks = dict.fromkeys(ATTRIBUTES, AVERAGE) | profile.attributes
    skills = tuple((skill_name(name), rank) for name, rank in profile.skills.items())
    bonuses = [GEAR.get(game, it) if isinstance(it, str) else it.as_bonus() for it in profile.gear]
    return [RanksGiven(who, (*ranks.values(),), skills), *(BonusGained(who, it) for it in bonuses)]


def _arriving(game: RadianceWorld, profile: Profile, who: str, rival: bool = False) -> list[Step]:
    numbers = map(sealing if rival else emitting, sheet_events(game, profile, who))
    return [emitting(PersonArrived(who, rival)), *numbers]


class CharacterEntry(Profile):
    player: str = ""

    def arrivals(self, game: RadianceWorld) -> Iterable[Step]:
        return _arriving(game, self, game.new_name(self.name))


class RivalEntry(Profile):
    """It starts from the creature that it is `like` or named after, if there is one."""

    like: str = ""
    count: Crowd = 1
    hidden: bool = False

    def arrivals(self, game: RadianceWorld) -> Iterable[Step]:
        kind = CREATURES.get(game, self.like) if self.like else CREATURES.find(game, self.name)
        one = partial(_arriving, game, self.over(kind) if kind else self, rival=True)
        return spawning(game, self.name, self.count, self.hidden, one)


def _bonuses(game: RadianceWorld, said: Mapping[str, Any]) -> Iterable[str]:
    return game.people[said["who"]].bonuses


def _rankable(game: RadianceWorld) -> list[str]:
    return [*ATTRIBUTES, *skills_in_play(game)]


RankList = Annotated[
    Text,
    Label("Attribute or Skill"),
    Listing(_rankable, (*map(str, range(TOP_RANK + 1)),)),
]
WithRanks = Annotated[RankList, After("with")]


class Create(Command):
    """Create a character. Attributes that are not given are 3. Typed, it reads
    `create Ada with Logic 4, Navigation 2`."""

    verb = "create"
    routine = True
    makes_character = True

    name: NewName
    ranks: WithRanks = ""

    def run(self, table: RadianceTable) -> None:
        game, ranks = table.game, read_newcomer(self.name, self.ranks)
        profile = read_entry({"name": self.name, **ranks._asdict()}, Profile)
        who = game.new_name(self.name)
        for step in _arriving(game, profile, who):
            step(table)
        join_the_only_encounter(table, game.people[who])


class Add(Adding):
    """Add rivals, as in: add Guard count 2 with Perception 4, Vigilance 2."""

    verb = "add"

    name: Annotated[NewName, CREATURES.suggest]
    like: Annotated[str, CREATURES.pick] = ""
    count: Crowd = 1
    hidden: bool = False
    ranks: WithRanks = ""

    def arrivals(self, game: RadianceWorld) -> Iterable[Step]:
        data = structs.asdict(self)
        ranks = read_newcomer(self.name, data.pop("ranks"))
        if not (ranks.attributes or ranks.skills or self.like):
            CREATURES.require(game, self.name, f"give a rank: add {self.name} with Perception 3")
        return read_entry(data | ranks._asdict(), RivalEntry).arrivals(game)


def as_gear(game: RadianceWorld, thing: Thing) -> Bonus | None:
    """The bonus that a thing from the stash or the ground gives."""
    if thing.details:
        return msgspec.json.decode(thing.details, type=Bonus)
    return GEAR.find(game, thing.name)


class _Edit(Command):
    """A change to one sheet, which is secret if the sheet is."""

    who: Who

    def is_secret(self, game: RadianceWorld) -> bool:
        return isinstance(game.get(self.who, Person), Rival)


def grant(table: RadianceTable, person: Person, bonus: Bonus) -> None:
    name = known_as(bonus.name, person.bonuses)
    _require_room({*person.bonuses, name}, "bonuses")
    record(table, person, BonusGained(person.name, structs.replace(bonus, name=name)))


def _require_room(names: Sized, what: str) -> None:
    if len(names) > MOST_SKILLS:
        raise PastLimit(f"A character has at most {MOST_SKILLS} {what}.")


class Train(_Edit):
    """Give somebody new Skills or new ranks, as in: train Ada Logic 4, Star Lore 1."""

    verb = "train"

    ranks: RankList

    def run(self, table: RadianceTable) -> None:
        person = table.game.get(self.who, Person)
        attributes, skills = read_ranks(self.ranks)
        skills = {known_as(name, person.skills): rank for name, rank in skills.items()}
        _require_room(person.skills | skills, "Skills")
        for attribute, rank in attributes.items():
            record(table, person, ValueSet(self.who, attribute, rank))
        for skill, rank in skills.items():
            record(table, person, Trained(self.who, skill, rank))


class GrantBonus(_Edit):
    """Give a lasting bonus or penalty, as in: bonus Ada +2 to Navigation from Star Chart."""

    verb = "bonus"

    amount: Amount
    skill: Annotated[Skill, After("to")]
    attribute: Annotated[Attribute | None, After("with")] = None
    cause: Annotated[NewName, After("from")] = ""
    untrained: bool = False

    def run(self, table: RadianceTable) -> None:
        person = table.game.get(self.who, Person)
        skill = read_skill(self.skill, person.known_skills(), self.untrained)
        cause = self.cause or f"{skill} {'knack' if self.amount > 0 else 'flaw'}"
        # Bonuses add up, so one never takes the place of another.
        name, n = known_as(cause, person.bonuses), 1
        while name in person.bonuses:
            name = known_as(f"{cause} {(n := n + 1)}", person.bonuses)
        grant(table, person, Bonus(name, skill, self.amount, self.attribute))


class Give(_Edit):
    """Give somebody gear that a file has brought into the game."""

    verb = "give"
    routine = True

    gear: Annotated[str, GEAR.pick]

    def check(self, game: RadianceWorld) -> str | None:
        gear = GEAR.get(game, self.gear)
        has = game.get(self.who, Person).bonuses.get(gear.name) == gear
        return (
            f"{self.who} has {gear.name} already, and a second would add nothing." if has else None
        )

    def run(self, table: RadianceTable) -> None:
        grant(table, table.game.get(self.who, Person), GEAR.get(table.game, self.gear))


class Take(_Edit):
    """Take away gear or any other bonus."""

    verb = "take"

    bonus: Annotated[str, Pick("bonus", _bonuses)]

    def run(self, table: RadianceTable) -> None:
        person = table.game.get(self.who, Person)
        record(table, person, BonusLost(self.who, resolve(self.bonus, person.bonuses, "bonus")))
