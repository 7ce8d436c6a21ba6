"""A game of Radiance: its state, joined to the rules that the kernel calls on."""

from ..aggregates import Aggregate
from ..sheet import Sheet
from .actions import BEST, SET
from .people import Person
from .scenario import RadianceScenario
from .scene import Scene
from .sheets import person_sheet, scene_sheet
from .state import RadianceWorld, Tally


class Radiance(RadianceWorld):
    ENCOUNTER = Scene
    SCENARIO = RadianceScenario
    QUESTIONS = {SET: (BEST,)}

    def sheet(self, aggregate: Aggregate) -> Sheet:
        if isinstance(aggregate, Person):
            return person_sheet(aggregate)
        return scene_sheet(aggregate) if isinstance(aggregate, Tally) else super().sheet(aggregate)
