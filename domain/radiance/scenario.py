"""What a Radiance scenario holds, and posing a challenge in play."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, structs

from ..aggregates import PARTY, Character
from ..commands import Command, NewName, Pick, Typed
from ..common.running_encounters import UnderWay
from ..encounter import start_encounter
from ..kit.spawning import seats_of
from ..refusal import AgainstTheRules, NotUnderstood
from ..scenario import Entry, Scenario, Step, each_entry, sealing
from ..text.decoding import at
from ..text.names import spelled, tidy
from .actions import Difficulty, Skill
from .cast import CharacterEntry, RivalEntry, sheet_events
from .events import ChallengesPrepared, CreatureDefined, GearDefined, GoalSet
from .people import GearEntry, Person, Profile
from .scene import RadianceScene, scene_called
from .skills import read_skill
from .state import CREATURES, GEAR, Challenge, Opposition, RadianceTable, RadianceWorld
from .terms import Amount, Attribute, read_difficulty

_FEW = Meta(max_length=1_000)


def _rivals(game: RadianceWorld, _: Mapping[str, Any]) -> Iterable[str]:
    """Whoever is not of the party, be they hidden or not."""
    return [name for name, it in game.named.items() if isinstance(it, Person) and it.side != PARTY]


class OppositionEntry(Entry):
    """The rival rolls the challenge's own Attribute and Skill, unless given others."""

    rival: str
    attribute: Attribute | None = None
    skill: str = ""


class ChallengeEntry(Entry):
    name: str
    attribute: Attribute
    skill: str
    difficulty: int | str | None = None
    against: OppositionEntry | None = None
    secret: bool = False
    everyone: bool = False
    untrained: bool = False

    def challenge(self, skills: Sequence[str], rivals: Sequence[str]) -> Challenge:
        name, it = tidy(self.name), self.against
        skill = read_skill(self.skill, skills, self.untrained)
        if it is None:
            difficulty = read_difficulty("Average" if self.difficulty is None else self.difficulty)
            return Challenge(name, self.attribute, skill, difficulty, self.secret, self.everyone)
        if self.difficulty is not None:
            raise NotUnderstood(f"{name} has a difficulty or is against a rival, but not both.")
        rival = spelled(it.rival, rivals, "rival")
        theirs = read_skill(it.skill, skills, self.untrained) if it.skill else skill
        against = Opposition(rival, it.attribute or self.attribute, theirs)
        return Challenge(name, self.attribute, skill, 0, False, self.everyone, against)


def _challenges(game: RadianceWorld, entries: tuple[ChallengeEntry, ...]) -> tuple[Challenge, ...]:
    people = [it for it in game.named.values() if isinstance(it, Person)]
    skills, rivals = [skill for it in people for skill in it.known_skills()], [*_rivals(game, {})]
    challenges: list[Challenge] = []
    for n, entry in enumerate(entries, 1):
        with at(f"challenges[{n}]"):
            challenges.append(entry.challenge(skills, rivals))
    return tuple(challenges)


def _begin(table: RadianceTable, name: str) -> RadianceScene:
    free = [it for it in table.game.each(Person) if not it.encounter]
    if not any(it.side == PARTY for it in free):
        raise AgainstTheRules("A challenge needs a player character who is free to face it.")
    started = start_encounter(table, free, name or f"Scene {table.game.encounters + 1}")
    return table.game.the(started.name, RadianceScene)


class RadianceScenario(Scenario, frozen=True, kw_only=True):
    goal: Amount = 1
    gear: Annotated[tuple[GearEntry, ...], _FEW] = ()
    creatures: Annotated[tuple[Profile, ...], _FEW] = ()
    characters: tuple[CharacterEntry, ...] = ()
    enemies: tuple[RivalEntry, ...] = ()
    challenges: Annotated[tuple[ChallengeEntry, ...], _FEW] = ()

    def __post_init__(self) -> None:
        if not self.sheets:  # Their Skills are known only once they are in play.
            self._check_gear(())

    def _check_gear(self, in_play: Iterable[Person]) -> None:
        """Gear for a misspelt Skill would help with nothing, and nobody would notice."""
        profiles = (*self.creatures, *self.characters, *self.enemies)
        skills = [skill for it in (*profiles, *in_play) for skill in it.skills]
        for gear in (*self.gear, *(gear for it in profiles for gear in it.gear)):
            if isinstance(gear, GearEntry):
                with at(f"the gear {gear.name}"):
                    read_skill(gear.skill, skills, gear.untrained)

    def arrivals(self, game: RadianceWorld) -> Iterator[Step]:
        if self.challenges and not self.start:
            raise NotUnderstood("Challenges start a scene, so they cannot go with start = false.")
        self._check_gear(game.each(Person))
        names = GEAR.spellings(game, [it.name for it in self.gear])
        for name, entry in zip(names, self.gear, strict=True):
            yield sealing(GearDefined(entry.as_bonus(name)))
        names = CREATURES.spellings(game, [it.name for it in self.creatures])
        for n, (name, creature) in enumerate(zip(names, self.creatures, strict=True), 1):
            # Tried out now, so that a fault is reported against the file that has it.
            with at(f"creatures[{n}]"):
                sheet_events(game, creature, name)
            yield sealing(CreatureDefined(structs.replace(creature, name=name)))
        yield from each_entry("characters", self.characters, lambda it: it.arrivals(game))
        yield from each_entry("enemies", self.enemies, lambda it: it.arrivals(game))
        if self.challenges:
            yield partial(self._open, _challenges(game, self.challenges))

    def _open(self, challenges: tuple[Challenge, ...], table: RadianceTable) -> None:
        scene = _begin(table, self.encounter)
        table.emit(GoalSet(scene.name, self.goal))
        table.seal(ChallengesPrepared(scene.name, challenges))
        scene.carry_on(table)

    def opposes(self, arrived: list[Character]) -> bool:
        """Rivals alone make no scene: challenges do."""
        return False

    def players(self) -> Mapping[str, str]:
        return seats_of(self.characters)


class Pose(Command):
    """Pose a challenge, after those already prepared. With no scene under way it starts one."""

    verb = "challenge"
    routine = True

    name: NewName
    attribute: Attribute
    skill: Skill
    difficulty: Difficulty = ""
    secret: bool = False
    everyone: bool = False
    against: Annotated[str, Pick("rival", _rivals)] = ""
    their_attribute: Attribute | None = None
    their_skill: Annotated[Skill, Typed.BARE] = ""
    untrained: bool = False
    scene: UnderWay = ""

    def run(self, table: RadianceTable) -> None:
        game, against = table.game, None
        if self.their_skill and not self.their_attribute:
            raise NotUnderstood(
                f"Cannot read {self.their_skill!r}: a rival's Skill comes with their Attribute."
            )
        if self.against:
            against = OppositionEntry(self.against, self.their_attribute, self.their_skill)
        elif self.their_attribute:
            raise NotUnderstood("A second Attribute and Skill follow: against RIVAL")
        given = self.name, self.attribute, self.skill, self.difficulty or None, against
        entry = ChallengeEntry(*given, self.secret, self.everyone, self.untrained)
        challenges = _challenges(game, (entry,))
        scene = scene_called(game, self.scene) if game.active else _begin(table, "")
        table.seal(ChallengesPrepared(scene.name, challenges))
        scene.carry_on(table)

    def is_secret(self, game: RadianceWorld) -> bool:
        return True
