"""The radiation die: each step lost takes 2 from CON and from maximum HP."""

from typing import Any

from ..commands import Command, Who
from ..events import Change
from ..gm import carry_on
from ..refusal import AgainstTheRules
from ..table import Table
from .classes import CLASSES
from .hero import Hero
from .injury import Injured, perish
from .usage import drops


class RadsTaken(Change):
    steps: int
    die: int
    max_hp: int

    def apply(self, hero: Hero) -> None:
        hero.rads, hero.max_hp = self.steps, self.max_hp
        hero.hp = min(hero.hp, self.max_hp)

    def tell(self) -> str:
        return f"{self.who} takes Rads: radiation die d{self.die}, {self.max_hp} HP at most."


def radiation_die(hero: Hero, steps: int) -> int:
    return max(4, CLASSES[hero.kind].radiation_die - 2 * steps)


def expose(table: Table[Any], hero: Hero) -> None:
    who, die = hero.name, radiation_die(hero, hero.rads)
    if not drops(table, hero, "radiation", die, advantage=hero.kind == "Mutant"):
        return
    if die > 4 or table.game.house.radiation_stacks_at_d4:
        steps = hero.rads + 1
        table.emit(RadsTaken(who, steps, radiation_die(hero, steps), max(1, hero.max_hp - 2)))
    if die > 4:
        return
    result = table.die(who, "radiation sickness", 6)
    if result == 6:
        perish(table, hero)
        return
    table.emit(Injured(who, ("glowing", "skin peel", "headache", "stings", "burns")[result - 1]))
    if sides := {3: 6, 4: 8, 5: 12}.get(result):
        hero.take_damage(table, table.die(who, "radiation damage", sides), pierce=True)


class Irradiate(Command):
    """Have a character check their radiation die."""

    verb = "irradiate"

    who: Who

    def run(self, table: Table[Any]) -> None:
        hero = table.game.get(self.who, Hero)
        if hero.dead or hero.kind == "Robot":
            raise AgainstTheRules("Radiation does nothing to Robots or to the dead.")
        expose(table, hero)
        carry_on(table)
