"""The state of a Fallout D6 game."""

from typing import Annotated, Literal

from msgspec import Meta

from ..decisions import NO, YES
from ..game import Game, HouseRules
from ..table import Table
from .content import Build
from .fight import Fight
from .gear import Item
from .radiation import Source
from .rolls import AFTER_FAILURE, BOOST, LUCK
from .scenario import FalloutScenario
from .shots import Visibility
from .skills import Skill
from .wild import WildDie
from .wounds import STAY_UP, STAY_UP_WITH, STUN, STUN_FORMS


class House(HouseRules):
    wild_die: WildDie = "cancel"
    critical_radiation: Literal["advanced", "deadly"] = "advanced"
    roll_difficulty_modifiers: bool = False
    group_initiative: bool = False
    cap_running: bool = False
    character_points_per_roll: Annotated[int, Meta(ge=0, le=50)] = 2
    """0 is no limit."""


class Fallout(Game):
    ENCOUNTER = Fight
    SCENARIO = FalloutScenario
    QUESTIONS = {
        AFTER_FAILURE: (YES, NO),
        BOOST: (YES, NO),
        LUCK: (YES, NO),
        STUN: STUN_FORMS,
        STAY_UP: STAY_UP_WITH,
    }

    house: House = House()
    clock: int = 0
    """Seconds since the game began."""
    visibility: Visibility = "clear"
    sources: dict[str, Source] = {}
    skills: dict[str, Skill] = {}
    """The GM's own; `gear` and `creatures` likewise, which are sealed."""
    gear: dict[str, Item] = {}
    creatures: dict[str, Build] = {}


FalloutTable = Table[Fallout]
