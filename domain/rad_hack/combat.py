"""Attack and defence. Enemies make no tests: a character tests to avoid them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from ..aggregates import Aggregate
from ..commands import Action, After, Command, Typed, any_of
from ..events import Event, Modifiers, Verdict
from ..gm import carry_on
from ..refusal import AgainstTheRules
from ..table import Draw, Table
from .checks import EDGES, Granted, roll_under, working
from .classes import CLASSES, Stat
from .creature import Creature, damage_dice
from .fighter import Fighter
from .hero import Hero
from .usage import Carried, wear
from .vehicle import Car

if TYPE_CHECKING:
    from .fight import Fight


class AttackRolled(Verdict):
    stat: Stat
    target: str
    critical: bool = False

    def tell(self) -> str:
        result = "critically hits" if self.critical else "hits" if self.success else "misses"
        return f"{self.who} {result} {self.target} ({working(self, self.stat)})."


class DefenceRolled(Verdict):
    stat: Stat
    attacker: str
    critical: bool = False

    def tell(self) -> str:
        if self.success:
            return f"{self.who} fends off {self.attacker} ({working(self, self.stat)})."
        hits = "critically hits" if self.critical else "hits"
        return f"{self.attacker} {hits} {self.who} ({working(self, self.stat)})."


class DamageDealt(Event):
    """What players learn of a blow whose effect on an enemy is sealed."""

    who: str
    target: str
    amount: int

    def tell(self) -> str:
        return f"{self.who} deals {self.amount} damage to {self.target}."


class Passed(Event):
    who: str

    def tell(self) -> str:
        return f"{self.who} passes."


def take_turn(game: Any, fighter: Fighter) -> Fight:
    if not fighter.encounter:
        raise AgainstTheRules(f"{fighter.name} is in no fight. The GM starts one with: start")
    fight: Fight = game.named[fighter.encounter]
    if fighter.name != fight.waiting[0]:
        fight.require_turn(fighter.name)
    return fight


class Attack(Action):
    """Attack with the weapon in hand or another. An enemy's attack is its target's defence."""

    verb = "attack"

    target: Annotated[str, any_of(Fighter, "target")]
    weapon: Annotated[Carried, After("with")] = ""
    stat: Annotated[Stat | None, Typed.GM_ONLY] = None
    edge: Granted = None

    def run(self, table: Table[Any]) -> None:
        game = table.game
        attacker, target = game.get(self.actor, Fighter), game.get(self.target, Fighter)
        fight = take_turn(game, attacker)
        if target.down or target.encounter != attacker.encounter:
            raise AgainstTheRules(f"{target.name} is not standing in this fight.")
        if type(attacker) is Hero and type(target) is Creature:
            self._strike(table, attacker, target)
        elif type(attacker) is Creature and type(target) is Hero:
            self._defend(table, target, attacker)
        else:
            raise AgainstTheRules("An attack is between a player character and an enemy.")
        fight.end_turn(table, self.actor)

    def _strike(self, table: Table[Any], hero: Hero, enemy: Creature) -> None:
        weapon = hero.items.get(self.weapon or hero.weapon)
        if self.weapon and (not weapon or weapon.kind not in ("melee", "ranged")):
            raise AgainstTheRules(f"{hero.name} has no weapon called {self.weapon}.")
        if weapon and not weapon.die:
            weapon = None
        stat = self.stat or ("DEX" if weapon and weapon.kind == "ranged" else "STR")
        face, total, score, hit, added = self._test(table, hero, enemy, stat, "attack")
        table.record(AttackRolled(hero.name, total, score, hit, added, stat, enemy.name, face == 1))
        worn = face == 20
        if hit:
            die = CLASSES[hero.kind].armed if weapon else CLASSES[hero.kind].unarmed
            if weapon and weapon.explodes:
                faces = table.throw(hero.name, "damage", lambda draw: _explode(draw, die))
            else:
                faces = (table.die(hero.name, "damage", die) if die > 1 else 1,)
            amount = sum(faces) * 2 if face == 1 else sum(faces)
            table.record(DamageDealt(hero.name, enemy.name, amount))
            enemy.take_damage(table, amount)
            worn = stat == "STR" and faces[0] == die
        if worn and weapon:
            wear(table, hero, weapon)

    def _defend(self, table: Table[Any], hero: Hero, enemy: Creature) -> None:
        stat = self.stat or ("DEX" if enemy.ranged else "STR")
        face, total, score, safe, added = self._test(table, hero, enemy, stat, "defence")
        critical = face == 20
        table.record(
            DefenceRolled(hero.name, total, score, safe, added, stat, enemy.name, critical)
        )
        if safe:
            return
        if table.game.house.flat_enemy_damage:
            amount = enemy.hd + 1
        else:
            amount = sum(table.roll(enemy.name, "damage", damage_dice(enemy.hd)))
        hero.take_damage(table, amount * 2 if critical else amount)
        if critical and (armour := hero.armour()):
            wear(table, hero, armour)

    def _test(
        self, table: Table[Any], hero: Hero, enemy: Creature, stat: Stat, purpose: str
    ) -> tuple[int, int, int, bool, Modifiers]:
        score, penalty = hero.stat(stat), enemy.hd - hero.level if enemy.hd > hero.level else 0
        face, passed = roll_under(table, hero, purpose, score - penalty, EDGES[self.edge], True)
        return face, face + penalty, score, passed, (("HD", penalty),) if penalty else ()


def _explode(draw: Draw, die: int) -> tuple[int, ...]:
    faces = [draw(die)]
    while faces[-1] == die:
        faces.append(draw(die))
    return tuple(faces)


class Pass(Action):
    """Let the turn go by."""

    verb = "pass"

    def run(self, table: Table[Any]) -> None:
        fight = take_turn(table.game, table.game.get(self.actor, Fighter))
        table.emit(Passed(self.actor))
        fight.end_turn(table, self.actor)


class Damage(Command):
    """Deal damage to a character or vehicle. With `pierce` it skips armour."""

    verb = "damage"

    target: Annotated[str, any_of(Aggregate, "target")]
    amount: int
    pierce: bool = False

    def run(self, table: Table[Any]) -> None:
        target = table.game.get(self.target, Aggregate)
        if not isinstance(target, Fighter | Car) or self.amount < 1:
            raise AgainstTheRules("Damage is at least 1, to a character or a vehicle.")
        target.take_damage(table, self.amount, self.pierce)
        carry_on(table)
