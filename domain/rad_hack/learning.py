"""Gaining mutations, modules and psionic powers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Final

from ..events import Change
from .catalogue import Ability, AbilityKind, entries
from .fighter import Fighter, Play
from .hero import Hero

if TYPE_CHECKING:
    from .game import RadHack

REPLACE: Final = "replace"
_MOST_MUTATIONS = 5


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


def of_kind(game: RadHack, kind: AbilityKind) -> list[Ability]:
    return [it for it in entries(game, Ability) if it.kind == kind]


def roll_ability(table: Play, who: str, kind: AbilityKind, held: Iterable[Ability]) -> Ability:
    """Duplicates are rolled again. Nobody holds anywhere near all twenty."""
    choices, known = of_kind(table.game, kind), {it.name for it in held}
    while True:
        rolled = choices[table.die(who, kind, len(choices)) - 1]
        if rolled.name not in known:
            return rolled


def learn(table: Play, hero: Hero, ability: Ability) -> None:
    """At the limit, it replaces one that the player picks."""
    held = tuple(it.name for it in hero.abilities if it.kind == ability.kind)
    own = ability.kind == hero.calling.learns
    replaces = ""
    if len(held) >= (hero.calling.most_abilities if own else _MOST_MUTATIONS):
        replaces = table.ask(hero.name, REPLACE, f"What does {ability.name} replace?", held)
    table.emit(AbilityGained(hero.name, ability, replaces))
    if not hero.full_ability_die:
        table.emit(AbilityDieSet(hero.name, 4, 4))


def mutate(table: Play, hero: Hero) -> None:
    if not hero.machine:
        learn(table, hero, roll_ability(table, hero.name, "mutation", hero.abilities))
