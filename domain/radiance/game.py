"""A game of Radiance: its state, joined to the rules that the kernel calls on."""

from collections.abc import Iterable, Mapping

import msgspec

from ..aggregates import Aggregate, Character
from ..commands import Cue
from ..sheet import Sheet
from ..values.gm_layer import Thing
from .actions import BEST, SET, record
from .cast import as_gear, grant
from .events import BonusLost
from .people import Person
from .scenario import Pose, RadianceScenario
from .scene import RadianceScene
from .sheets import person_sheet, scene_sheet
from .state import RadianceTable, RadianceWorld, SceneState


class Radiance(RadianceWorld):
    ENCOUNTER = RadianceScene
    SCENARIO = RadianceScenario
    QUESTIONS = {SET: (BEST,)}
    TAG_EFFECTS = ("modifier",)

    def sheet(self, aggregate: Aggregate) -> Sheet:
        if isinstance(aggregate, Person):
            return person_sheet(aggregate)
        return (
            scene_sheet(aggregate)
            if isinstance(aggregate, SceneState)
            else super().sheet(aggregate)
        )

    def cues(self) -> Iterable[Cue]:
        idle = (it for it in self.each(SceneState) if not (it.outcome or it.challenge))
        return [Cue(f"{it.name} waits for its next challenge.", forms=(Pose,)) for it in idle]

    def gear_of(self, character: Character) -> Mapping[str, int]:
        bonuses = self.people[character.name].bonuses
        return {name: 1 for name, it in bonuses.items() if it.gear or name in self.gear}

    def part_with(self, table: RadianceTable, character: Character, name: str, count: int) -> Thing:
        person = self.people[character.name]
        details = msgspec.json.encode(person.bonuses[name]).decode()
        record(table, person, BonusLost(person.name, name))
        return Thing(name, count, details)

    def counts_as_gear(self, character: Character, thing: Thing) -> bool:
        """One of a kind gives its bonus. Anything else is merely carried."""
        gear, bonuses = as_gear(self, thing), self.people[character.name].bonuses
        return gear is not None and thing.count == 1 and gear.name not in bonuses

    def receive(self, table: RadianceTable, character: Character, thing: Thing) -> None:
        if gear := as_gear(self, thing):
            grant(table, self.people[character.name], gear)
