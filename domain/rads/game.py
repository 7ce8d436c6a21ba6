"""A game of RADS: its state, joined to the rules that the kernel calls on."""

from collections.abc import Iterable, Mapping

import msgspec

from ..aggregates import Aggregate, Character
from ..commands import Command
from ..sheet import Sheet
from ..values.gm_layer import Thing
from .basics.energy import settle_energy
from .basics.placing import placed_near
from .characters.scenario import RadsScenario, imagined
from .characters.sheets import extra_sheet, fight_sheet, hex_map, rad_sheet
from .combat.arms import as_weapon, spare_weapons
from .combat.exchanges import WEAPON
from .combat.openers import ASPECT, PERIOD, PERIODS, SCORE
from .combat.order import TIE
from .combat.tactical_moves import TARGET, YES_OR_NO
from .events.fighters import WeaponGained, WeaponGivenUp
from .events.movement import Placed
from .rounds.fight import Fight
from .scenic.approaches import FITS, REROLL
from .scenic.scenes import Heal
from .state.combat import Combat
from .state.entries import ALWAYS_TO_HAND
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
    TAG_EFFECTS = ("modifier",)

    def settle(self, table: RadsTable, aggregate: Aggregate) -> None:
        if isinstance(aggregate, Fighter):
            if aggregate.lair:
                table.emit(placed_near(self, aggregate, aggregate.lair))
            settle_energy(table, aggregate)

    def depart(self, table: RadsTable, aggregate: Aggregate) -> None:
        # The map may be another by the time that they are back.
        if isinstance(aggregate, Fighter) and aggregate.hex:
            table.emit(Placed(aggregate.name, ""))

    def take_in(self, aggregate: Aggregate, clock: int | None) -> None:
        if self.board and isinstance(aggregate, Fighter):
            aggregate.hex = ""  # It was a hex of another map.

    def sheet(self, aggregate: Aggregate) -> Sheet:
        if type(aggregate) is FreeRad:
            return rad_sheet(self, aggregate)
        if type(aggregate) is Extra:
            return extra_sheet(self, aggregate)
        if isinstance(aggregate, Combat):
            return fight_sheet(self, aggregate)
        return super().sheet(aggregate)

    def surroundings(self) -> Sheet:
        return msgspec.structs.replace(super().surroundings(), map=hex_map(self))

    def candidates(self, character: Character) -> Iterable[Command]:
        return [Heal(character.name, it.name) for it in self.each(FreeRad) if it.energy < 0]

    def warnings(self, character: Character) -> Iterable[str]:
        unarmed = type(character) is FreeRad and not character.weapons
        return [f"{character.name} carries no weapon."] if unarmed else []

    def imagine(self, table: RadsTable, character: Character) -> bool:
        table.seal(imagined(self, self.extras[character.name]))
        return True

    def gear_of(self, character: Character) -> Mapping[str, int] | None:
        if type(character) is not FreeRad:
            return None
        return dict.fromkeys(spare_weapons(self, character), 1)

    def part_with(self, table: RadsTable, character: Character, name: str, count: int) -> Thing:
        weapon = self.rads[character.name].weapons[name]
        table.emit(WeaponGivenUp(character.name, name))
        return Thing(name, count, msgspec.json.encode(weapon).decode())

    def counts_as_gear(self, character: Character, thing: Thing) -> bool:
        """A Free Rad has one of each weapon in hand, and merely carries anything else."""
        weapon = as_weapon(self, thing)
        if not (type(character) is FreeRad and weapon and thing.count == 1):
            return False
        return weapon.name not in character.weapons | ALWAYS_TO_HAND

    def receive(self, table: RadsTable, character: Character, thing: Thing) -> None:
        if weapon := as_weapon(self, thing):
            table.emit(WeaponGained(character.name, weapon, new=False))
