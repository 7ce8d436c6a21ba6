"""Gaining mutations, modules and psionic powers."""

from collections.abc import Iterable
from typing import Final

from ...events import Change
from ..book.entries import Ability, AbilityKind
from ..gear.usage import LARGER, lower_ability_die
from ..state.catalogues import ABILITIES
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.wasteland import Play, Wasteland

REPLACE: Final = "replace"


class AbilityGained(Change):
    ability: Ability
    replaces: str = ""

    def apply(self, fighter: Fighter) -> None:
        kept = [it for it in fighter.abilities if it.name != self.replaces]
        fighter.abilities = (*kept, self.ability)

    def tell(self) -> str:
        instead = f", in place of {self.replaces}" if self.replaces else ""
        return f"{self.who} gains the {self.ability.kind} {self.ability.name}{instead}."


class AbilityDieSet(Change):
    die: int
    full: int

    def apply(self, fighter: Fighter) -> None:
        fighter.ability_die, fighter.full_ability_die = self.die, self.full

    def tell(self) -> str:
        rested = f" (d{self.full} when rested)" if self.die != self.full else ""
        return f"{self.who}'s ability die is {f'd{self.die}' if self.die else 'exhausted'}{rested}."


def of_kind(game: Wasteland, kind: AbilityKind) -> list[Ability]:
    return [it for it in ABILITIES.entries(game) if it.kind == kind]


def roll_ability(
    table: Play, who: str, kind: AbilityKind, held: Iterable[Ability], secret: bool = False
) -> Ability:
    """Duplicates are rolled again. Nobody holds anywhere near all twenty."""
    choices, known = of_kind(table.game, kind), {it.name for it in held}
    while True:
        rolled = choices[table.die(who, kind, len(choices), secret) - 1]
        if rolled.name not in known:
            return rolled


def learn(table: Play, hero: Hero, ability: Ability) -> None:
    """At the limit, it replaces one that the player picks."""
    held = tuple(it.name for it in hero.abilities if it.kind == ability.kind)
    replaces = ""
    if len(held) >= hero.calling.most_held(ability.kind):
        replaces = table.ask(hero.name, REPLACE, f"What does {ability.name} replace?", held)
    table.emit(AbilityGained(hero.name, ability, replaces))
    if not hero.full_ability_die:
        table.emit(AbilityDieSet(hero.name, 4, 4))


def mutate(table: Play, hero: Hero) -> None:
    if not hero.machine:
        learn(table, hero, roll_ability(table, hero.name, "mutation", hero.abilities))


def step_ability_die(table: Play, user: Fighter, by: int) -> None:
    """Move the ability die a step down, or up as far as its full size."""
    lower_ability_die(table, user, -by)
    for _ in range(by):
        if user.ability_die < user.full_ability_die:
            table.emit(AbilityDieSet(user.name, LARGER[user.ability_die], user.full_ability_die))
