"""What becomes of those who were Out of Action, once the danger is over."""

from typing import Any

from ..commands import Command, Who
from ..encounter import Died, Recovered
from ..events import Change
from ..refusal import AgainstTheRules
from ..table import Table
from .hero import Hero

_LIMBS = ("a hand", "a foot", "an arm", "a leg", "their face", "their head")


class Injured(Change):
    injury: str
    stats: tuple[tuple[str, int], ...] = ()
    """Each stat that it lowers, with its new score."""

    def apply(self, hero: Hero) -> None:
        hero.injuries.append(self.injury)
        hero.stats.update(self.stats)

    def tell(self) -> str:
        scores = "".join(f" {stat} falls to {score}." for stat, score in self.stats)
        return f"{self.who}: {self.injury}.{scores}"


class Healed(Change):
    hp: int

    def apply(self, hero: Hero) -> None:
        hero.hp = self.hp

    def tell(self) -> str:
        return f"{self.who} is up to {self.hp} HP."


def perish(table: Table[Any], hero: Hero) -> None:
    table.emit(Died(hero.name))


def come_round(table: Table[Any], hero: Hero) -> None:
    who = hero.name

    def injure(injury: str, *stats: str) -> None:
        lowered = tuple((stat, max(0, hero.stats[stat] - 2)) for stat in stats)
        table.emit(Injured(who, injury, lowered))

    match table.die(who, "Out of Action", 8):
        case 1:
            pass
        case 2:
            injure(f"a bump on the head for {table.die(who, 'injury', 4)} minutes")
        case 3:
            injure(f"fractured bones for {table.die(who, 'injury', 6)} days", "STR", "DEX", "CON")
        case 4:
            injure(f"a cracked skull for {table.die(who, 'injury', 6)} days", "INT", "WIS")
        case 5:
            injure("crippled", table.ask(who, "crippled", "Which stat suffers?", ("STR", "DEX")))
        case 6:
            injure("disfigured", "CHA")
        case 7 if (limb := table.die(who, "injury", 6)) < 6:
            face = (("CHA", min(hero.stats["CHA"], 4)),) * (limb == 5)
            table.emit(Injured(who, f"lost {_LIMBS[limb - 1]}", face))
        case _:
            perish(table, hero)
            return
    table.emit(Healed(who, min(hero.max_hp, hero.hp + table.die(who, "recovery", 4))))
    table.emit(Recovered(who))


class Recover(Command):
    """The danger is over for somebody who fell outside a fight: roll on the table."""

    verb = "recover"

    who: Who

    def run(self, table: Table[Any]) -> None:
        hero = table.game.get(self.who, Hero)
        if hero.dead or not hero.down or hero.encounter:
            raise AgainstTheRules("Only somebody Out of Action, and out of the fight, recovers.")
        come_round(table, hero)
