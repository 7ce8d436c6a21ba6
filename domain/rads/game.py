"""A game of RADS: its state, joined to the rules that the kernel calls on."""

from collections.abc import Iterable

from ..aggregates import Aggregate, Character
from ..commands import Command
from ..sheet import Sheet
from .basics.energy import settle_energy
from .basics.placing import placed_near
from .characters.scenario import RadsScenario
from .characters.sheets import extra_sheet, fight_sheet, rad_sheet
from .combat.attacks import WEAPON
from .combat.openers import ASPECT, PERIOD, PERIODS, SCORE
from .combat.order import TIE
from .combat.tactical_moves import TARGET, YES_OR_NO
from .rounds.fight import Fight
from .scenic.approaches import FITS, REROLL
from .scenic.scenes import Heal
from .state.combat import Combat
from .state.fighters import Extra, Fighter, FreeRad
from .state.terms import ASPECTS
from .state.world import RadsTable, RadsWorld

_ASKED_MOVES = ("advance", "delay", "slow", "flurry", "savage", "counter", "protect")


class Rads(RadsWorld):
    ENCOUNTER = Fight
    SCENARIO = RadsScenario
    QUESTIONS = {
        **dict.fromkeys((*_ASKED_MOVES, REROLL, FITS), YES_OR_NO),
        **dict.fromkeys((ASPECT, SCORE), ASPECTS),
        PERIOD: PERIODS,
        **dict.fromkeys((TARGET, WEAPON, TIE), ()),
    }

    def settle(self, table: RadsTable, aggregate: Aggregate) -> None:
        if isinstance(aggregate, Fighter):
            if aggregate.lair:
                table.emit(placed_near(self, aggregate, aggregate.lair))
            settle_energy(table, aggregate)

    def sheet(self, aggregate: Aggregate) -> Sheet:
        if isinstance(aggregate, FreeRad):
            return rad_sheet(self, aggregate)
        if isinstance(aggregate, Extra):
            return extra_sheet(self, aggregate)
        if isinstance(aggregate, Combat):
            return fight_sheet(self, aggregate)
        return super().sheet(aggregate)

    def candidates(self, character: Character) -> Iterable[Command]:
        return [Heal(character.name, it.name) for it in self.each(FreeRad) if it.energy < 0]
