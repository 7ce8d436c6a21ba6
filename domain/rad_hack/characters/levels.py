"""Gaining a level. There are no experience points: the GM says when a milestone is reached."""

from typing import Annotated, Final

from ...commands import Command, Typed, Who
from ...decisions import NO
from ...events import Beat, Change
from ..book.effects import STATS, Stat
from ..book.entries import SCRAP
from ..core.burdens import review
from ..core.precognition import own_die
from ..gear.inventory import spend_scrap
from ..gear.usage import LARGER
from ..state.catalogues import PROFESSIONS, ProfessionName
from ..state.hero import HIGHEST_LEVEL, Hero, StatsChanged, heroes, withered_hp
from ..state.wasteland import Play, Wasteland
from .creation import ProfessionTaken, choose_module, mutant_arms, swap_stats
from .learning import AbilityDieSet, learn, roll_ability

SWAP: Final = "swap"
TWICE: Final = "twice"
UPGRADE: Final = "upgrade"


class LevelGained(Change):
    level: int
    milestone: str
    hp: int
    max_hp: int
    withered: int = 0

    def apply(self, hero: Hero) -> None:
        hero.level, hero.hp, hero.max_hp = self.level, self.hp, self.max_hp
        hero.withered = self.withered

    def tell(self) -> str:
        return (
            f"{self.who} has survived a {self.milestone} and reaches level {self.level}, "
            f"with {self.max_hp} HP at most."
        )

    def deed(self) -> str:
        return f"reaches level {self.level}"

    def story_beat(self) -> Beat:
        return "level"


class UpgradeMissed(Change):
    price: int

    def tell(self) -> str:
        return f"{self.who} lacks the {self.price} Scrap for this level's upgrade."


class LevelUp(Command):
    """Those named, or the whole party, gain a level. A Human may take a new `profession`."""

    verb = "level up"
    routine = True

    who: Annotated[tuple[Who, ...], Typed.BARE] = ()
    profession: ProfessionName = ""

    def check(self, game: Wasteland) -> str | None:
        risers = self._risers(game)
        if not risers:
            return "There is nobody to gain a level."
        if self.profession and [it.kind for it in risers] != ["Human"]:
            return "A new profession is for one Human."
        for hero in risers:
            if hero.down or hero.encounter or hero.owner or hero.level >= HIGHEST_LEVEL:
                return (
                    f"{hero.name} gains no level: that is for player characters who have come "
                    f"through the danger, up to level {HIGHEST_LEVEL}."
                )
        return None

    def _risers(self, game: Wasteland) -> list[Hero]:
        return [it for it in heroes(game, self.who) if self.who or not it.owner]

    def run(self, table: Play) -> None:
        trade = self.profession and PROFESSIONS.get(table.game, self.profession).name
        for hero in self._risers(table.game):
            gain_level(table, hero, trade)


def gain_level(table: Play, hero: Hero, trade: str = "", unasked: bool = False) -> None:
    """With `unasked`, sensible picks take the place of the questions."""
    _gain_hp(table, hero)
    _raise_stats(table, hero, "DEX" if unasked else "")
    _class_gains(table, hero, unasked)
    if trade:
        table.emit(ProfessionTaken(hero.name, trade))
    review(table, hero)


def upgrade_price(level: int) -> int:
    """What a Robot's next level costs, in Scrap."""
    return 1 + level


def _gain_hp(table: Play, hero: Hero) -> None:
    healthy = hero.max_hp + hero.withered + own_die(table, hero, "hit points", hero.calling.hit_die)
    max_hp = withered_hp(healthy, hero.rads)
    hp, milestone = hero.hp + max_hp - hero.max_hp, table.game.house.milestone
    table.emit(LevelGained(hero.name, hero.level + 1, milestone, hp, max_hp, healthy - max_hp))


def _raise_stats(table: Play, hero: Hero, usually: str) -> None:
    twice: tuple[str, ...] = hero.calling.twice
    if hero.kind == "Mutant":
        twice = (STATS[table.die(hero.name, "stat rolled twice", 6) - 1],)
    elif hero.kind == "Robot":
        twice = (table.ask(hero.name, TWICE, "Which stat is rolled for twice?", STATS, usually),)
    raised = list[tuple[Stat, int]]()
    for stat in STATS:
        score = hero.stats[stat]
        favoured = f"a {hero.kind}'s second roll" if stat in twice else ""
        if own_die(table, hero, f"raising {stat}", 20, advantage=favoured) > score:
            raised.append((stat, score + 1))
    if raised:
        table.emit(StatsChanged(hero.name, tuple(raised), "a new level"))


def _class_gains(table: Play, hero: Hero, unasked: bool) -> None:
    learns = hero.calling.learns
    if learns == "module":
        _upgrade(table, hero, unasked)
    elif learns and (hero.level % 2 == 0) == (learns == "mutation"):
        _grow_die(table, hero)
    elif learns:
        learn(table, hero, roll_ability(table, hero.name, learns, hero.abilities))
    if hero.kind == "Mutant":
        swap_stats(table, hero, SWAP, NO if unasked else "")
        mutant_arms(table, hero, "arms", (hero.arms or "melee") if unasked else "")


def _grow_die(table: Play, hero: Hero) -> None:
    """A die that is part spent grows with the full one; an exhausted one waits for its rest."""
    die = hero.ability_die and LARGER[hero.ability_die]
    table.emit(AbilityDieSet(hero.name, die, LARGER[hero.full_ability_die]))


def _upgrade(table: Play, hero: Hero, unasked: bool) -> None:
    price = upgrade_price(hero.level)
    if hero.holds(SCRAP) < price:
        table.emit(UpgradeMissed(hero.name, price))
        return
    choices = ("die", "module", NO) if hero.full_ability_die < 20 else ("module", NO)
    question = f"Pay {price} Scrap for a larger die or a module?"
    choice = table.ask(
        hero.name, UPGRADE, question, choices, ("die" if "die" in choices else NO) * unasked
    )
    if choice != NO:
        spend_scrap(table, hero, price)
    if choice == "die":
        _grow_die(table, hero)
    elif choice == "module":
        learn(table, hero, choose_module(table, hero, "module", ""))
