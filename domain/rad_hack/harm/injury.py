"""The Out of Action table."""

from typing import Final, Literal

from ...commands import Command, Who
from ...encounter import Died, Recovered
from ...events import Beat, Change, Sum
from ..book.amounts import read_duration
from ..book.effects import Condition, Stat
from ..core.burdens import review
from ..core.precognition import own_die
from ..core.throws import one_die, roll_amount
from ..state.catalogues import CONDITIONS
from ..state.conditions import Status
from ..state.fighter import Fighter
from ..state.hero import Hero, StatsChanged
from ..state.wasteland import Play, Wasteland
from .falling import KnockedOut, die, fallen

CRIPPLED: Final = "crippled"
_RESULTS = (
    "knocked out",
    "a bump on the head",
    "fractured bones",
    "a cracked skull",
    "crippled",
    "disfigured",
    "the loss of a limb",
    "death",
)
_LIMBS = ("a hand", "a foot", "an arm", "a leg", "their face")


class Injured(Change):
    injury: str

    def tell(self) -> str:
        if not self.story_beat():
            return f"The table's result for {self.who}: {self.injury}."
        return f"{self.who} {self.deed()}."

    def deed(self) -> str:
        if self.injury not in _RESULTS:
            return f"has radiation sickness: {self.injury}"
        suffers = "is left" if self.injury in (CRIPPLED, "disfigured") else "suffers"
        return f"{suffers} {self.injury}"

    def story_beat(self) -> Beat | None:
        """A knock-out or a death is told by the event that follows."""
        return None if self.injury in ("knocked out", "death") else "twist"


def suffer(table: Play, fighter: Fighter, name: str) -> None:
    """Gain a condition of the catalogue, for as long as it says."""
    game = table.game
    condition, ends = CONDITIONS.get(game, name), None
    if condition.lasts:
        many, unit = read_duration(condition.lasts)
        ends = game.clock + roll_amount(table, fighter.name, "duration", many) * unit
    fighter.gain(table, Status(condition, game.clock, ends))
    if condition.stats and condition.stats.STR:
        review(table, fighter)


def _lower(table: Play, hero: Hero, stat: Stat, score: int, cause: str) -> None:
    table.emit(StatsChanged(hero.name, ((stat, max(0, min(hero.stats[stat], score))),), cause))
    if stat == "STR":
        review(table, hero)


def roll_injury(table: Play, victim: Fighter) -> Literal["knocked out", "hurt", "dead"]:
    """For an enemy, only a knock-out and death matter."""
    who = victim.name
    face = own_die(table, victim, "Out of Action", 8, min, (7, 8))
    table.emit(Injured(who, _RESULTS[face - 1]))
    limb = own_die(table, victim, "injury", 6, min, (6,)) if face == 7 else 0
    if face == 8 or limb == 6:
        return "dead"
    if face == 1 or type(victim) is not Hero:
        return "knocked out" if face == 1 else "hurt"
    if face == 5:
        choice = table.ask(who, CRIPPLED, "Which stat suffers?", ("STR", "DEX"))
        stat = "STR" if choice == "STR" else "DEX"
        _lower(table, victim, stat, victim.stats[stat] - 2, CRIPPLED)
    elif face == 7:
        victim.gain(table, Status(Condition(f"lost {_LIMBS[limb - 1]}"), table.game.clock))
        if limb == 5:
            _lower(table, victim, "CHA", 4, "a lost face")
    else:
        suffer(table, victim, _RESULTS[face - 1].removeprefix("a "))
        if face == 6:
            _lower(table, victim, "CHA", victim.stats["CHA"] - 2, "disfigured")
    return "hurt"


def critical_injury(table: Play, victim: Fighter) -> None:
    """Deadlier combat: a critical that draws blood rolls on the table at once."""
    result = roll_injury(table, victim)
    if result != "hurt":
        table.emit(Died(victim.name) if result == "dead" else KnockedOut(victim.name))
        fallen(table, victim)


def come_round(table: Play, hero: Hero) -> None:
    if not hero.knocked_out and roll_injury(table, hero) == "dead":
        die(table, hero)
        return
    if not (hero.knocked_out and hero.hp):
        hero.heal(table, one_die(own_die(table, hero, "recovery", 4)))
    table.emit(Recovered(hero.name))


class Recover(Command):
    """The danger is over for somebody who fell outside a fight: roll on the table. `lost` if
    nobody could retrieve them; `spared` brings anybody back, even the dead, with no roll."""

    verb = "recover"

    who: Who
    fate: Literal["lost", "spared"] | None = None

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.who, Hero)
        if not hero.down or (self.fate != "spared" and (hero.dead or hero.encounter)):
            return "Only somebody Out of Action, and out of the fight, recovers."
        return None

    def run(self, table: Play) -> None:
        hero = table.game.the(self.who, Hero)
        if self.fate == "lost":
            die(table, hero)
        elif self.fate == "spared":
            if not hero.hp:
                hero.heal(table, Sum(1))
            table.emit(Recovered(hero.name))
        else:
            come_round(table, hero)
