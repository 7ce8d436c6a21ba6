"""The state of a whole game, its house rules, and the look-ups that every chapter needs."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from ...game import HouseRules, roster
from ...kit.clock import Duration, TimedGame
from ...table import Table
from ...text.names import unknown
from .builds import Build
from .car import Body, Car
from .effects import CALENDAR, ROUND, Effect
from .fight import Fight
from .fighter import Fighter
from .gear import Item
from .hazards import Source
from .skills import Skill, general, standard_skills

WildDie = Literal["cancel", "complication", "off"]
Visibility = Literal[
    "clear", "light smoke", "twilight", "thick smoke", "moonlight", "very thick smoke", "darkness"
]
_BODIES = Fighter, Car
"""`isinstance` is several times quicker with a tuple than with the union."""


class FalloutHouse(HouseRules):
    wild_die: WildDie = "cancel"
    critical_radiation: Literal["advanced", "deadly"] = "advanced"
    roll_difficulty_modifiers: bool = False
    group_initiative: bool = False
    cap_running: bool = False
    character_points_per_roll: Annotated[int, Meta(ge=0, le=50)] = 2
    """0 is no limit."""


class Wasteland(TimedGame):
    """Its clock counts the seconds since the game began."""

    CALENDAR = CALENDAR
    WORDS = TimedGame.WORDS | {"sources", "skills", "gear", "creatures"}

    fighters = roster(Fighter)
    fights = roster(Fight)

    house: FalloutHouse = FalloutHouse()
    woke_at: int | None = None
    """When the last night's rest ended."""
    visibility: Visibility = "clear"
    sources: dict[str, Source] = {}
    skills: dict[str, Skill] = {}
    """The GM's own; `gear` and `creatures` likewise, which are sealed."""
    gear: dict[str, Item] = {}
    creatures: dict[str, Build] = {}

    def all_skills(self) -> dict[str, Skill]:
        return standard_skills() | self.skills

    def skill(self, name: str) -> Skill:
        """A specialisation is rolled as the skill that it narrows."""
        if found := self.skills.get(name) or standard_skills().get(name):
            return found
        if general(name) == name:
            raise unknown(name, [*self.all_skills()], "skill")
        return self.skill(general(name))

    def bodies(self) -> list[Body]:
        return [it for it in self.named.values() if isinstance(it, _BODIES) and not it.hidden]

    def body(self, name: str) -> Body:
        """The fighter or vehicle that a command names."""
        found = self.named.get(name)
        return found if isinstance(found, _BODIES) and not found.hidden else self.get(name, Fighter)

    def fight_of(self, body: Body) -> Fight | None:
        return self.fights[body.encounter] if body.encounter else None

    def now(self, body: Body) -> int:
        """In a fight it is always the present round, however far another fight has taken the
        clock. Otherwise that one would use up a stun, or the round of a lost breath."""
        return self.fights[body.encounter].round_began if body.encounter else self.clock

    def has_begun(self, fighter: Fighter, effect: Effect) -> bool:
        """Some effects wait for the next round."""
        return effect in fighter.effects and fighter.effects[effect].start <= self.now(fighter)

    def durations(self) -> Iterator[Duration]:
        for it in self.bodies():
            for effect, span in it.effects.items():
                yield Duration(it.name, effect, span.end + self.clock - self.now(it))

    def round_of(self, who: str) -> int:
        fighter = self.find(who, Fighter)
        return (self.now(fighter) if fighter else self.clock) // ROUND


FalloutTable = Table[Wasteland]
