"""The attack action, with a weapon or with a creature's own moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, islice
from typing import TYPE_CHECKING, Annotated, Any, Final

from ..commands import Action, After, Pick, Typed
from ..events import Event
from ..refusal import AgainstTheRules
from .blows import Body, batter_armour, combat_roll, hurt, throw_dice
from .catalogue import Item, Many
from .checks import ADVANTAGE, DISADVANTAGE, EDGES, Granted
from .creature import Creature, damage_dice
from .effects import Band, Condition, Effect, Move, Stat
from .fighter import Fighter, Play, Status
from .gear import Wielded, add_slugs, change_item
from .hero import Hero
from .ranges import REACH, gap, opponents, withdraw
from .resolve import Scene
from .turns import (
    Target,
    body,
    close_in,
    hostility_fault,
    is_standing,
    move_fault,
    obedience_fault,
    reach_fault,
    reaches,
    refuse,
)
from .usage import wear
from .vehicle import Car

if TYPE_CHECKING:
    from .fight import Fight
    from .game import RadHack

UNARMED: Final = "unarmed"
ORDINARY: Final = Move((Effect("melee"),), "attack", "foe")
_SHOT = (Effect("ranged"),)
_NO_AUTO = "Only a gun with full auto fires a burst."


class MoveMade(Event):
    who: str
    move: str
    target: str = ""

    def tell(self) -> str:
        return f"{self.who} uses {self.move}{f' on {self.target}' if self.target else ''}."


class Passed(Event):
    who: str

    def tell(self) -> str:
        return f"{self.who} passes."


def arsenal(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    fighter = game.get(said["actor"], Fighter)
    if type(fighter) is Creature:
        return [it.name for it in fighter.moves if it.target == "foe"]
    return [*[name for name, it in fighter.items.items() if it.is_weapon], UNARMED]


def tech_fault(hero: Hero, item: Item) -> str:
    if item.strange:
        return f"Tech must be understood before use. Type: {hero.name} study {item.name}"
    if item.powered and not hero.first("pack"):
        return f"{item.name} does nothing without an Energy Pack."
    return ""


def weapon_fault(hero: Hero, weapon: Item) -> str:
    if weapon.jammed:
        return f"{weapon.name} is jammed. Clearing it takes an action: {hero.name} clear"
    if weapon.slugs and not hero.slugs:
        return f"Each shot of {weapon.name} takes a Slug, and {hero.name} has none."
    if weapon.ammo == 0:
        return f"{weapon.name} has no rounds left."
    return tech_fault(hero, weapon) if weapon.tech else ""


def usable(hero: Hero, name: str) -> Item | None:
    """A broken weapon counts as improvised, which is as good as none."""
    weapon = hero.items.get(name)
    return weapon if weapon is not None and weapon.die else None


def best_move(game: RadHack, creature: Creature, target: Body) -> Move:
    """The first that reaches and could do something new."""
    moves = creature.moves
    if len(moves) < 2:
        return moves[0] if moves and moves[0].target == "foe" else ORDINARY
    best = None
    for move in moves:
        if move.target == "foe":
            if not reaches(creature, target, move.range):
                best = best or move
            elif move is moves[-1] or not is_idle(move, target):
                return move
            else:
                best = move
    return best or ORDINARY


def is_idle(move: Move, target: Body) -> bool:
    """Whether all that it does is give conditions which the target already has."""
    if type(target) is Car or not target.statuses:
        return False
    for effect in move.does:
        for it in effect.then or (effect,):
            name = (it.gain.name or move.name) if isinstance(it.gain, Condition) else it.gain
            if not (name and target.status(name)):
                return False
    return True


def _fight_of(game: RadHack, fighter: Fighter) -> Fight:
    if not fighter.encounter:
        raise AgainstTheRules(f"{fighter.name} is in no fight. The GM starts one with: start")
    fight: Fight = game.named[fighter.encounter]
    if fighter.name != fight.waiting[0]:
        fight.require_turn(fighter.name)
    return fight


class Attack(Action):
    """Attack, moving in first if the target is one move out of reach. An enemy's attack is its
    target's defence. `burst` is full auto; extra attacks go to the targets after `then`."""

    verb = "attack"

    target: Target
    weapon: Annotated[str, Pick("weapon", arsenal), After("with")] = ""
    burst: bool = False
    shots: Many | None = None
    then: tuple[Target, ...] = ()
    retreat: bool = False
    stat: Annotated[Stat | None, Typed.GM_ONLY] = None
    edge: Granted = None

    def run(self, table: Play) -> None:
        game = table.game
        named: Any = game.named
        attacker = named.get(self.actor)
        target = named.get(self.target)
        if type(attacker) is Hero:
            fight = named.get(attacker.encounter)
        else:
            fight = named.get(attacker.encounter) if type(attacker) is Creature else None
        if (
            fight is not None
            and not (self.weapon or self.burst or self.shots or self.then or self.retreat)
            and fight.toe_to_toe(attacker, target)
        ):
            edge = 0 if self.edge is None else EDGES[self.edge]
            if type(attacker) is Hero:
                _blow(table, attacker, target, attacker.items.get(attacker.weapon), self.stat, edge)
            else:
                _enemy_blow(table, attacker, target, self.stat or "STR", edge)
            fight.end_plain_turn(table, self.actor)
            return
        if fight is None or fight.waiting[0] != self.actor:
            attacker = game.get(self.actor, Fighter)
            fight = _fight_of(game, attacker)
        if type(target) not in (Hero, Creature) or target.hidden:
            target = body(game, self.target)
        if self.weapon and self.weapon not in arsenal(game, {"actor": self.actor}):
            raise AgainstTheRules(f"{self.actor} has no weapon called {self.weapon}.")
        if type(attacker) is Creature:
            self._with_move(table, attacker, target)
        elif type(attacker) is Hero:
            self._with_weapon(table, attacker, target)
        if self.retreat and not attacker.down and not attacker.stopped("moves"):
            withdraw(table, attacker, attacker, 1)
        fight.end_turn(table, self.actor)

    def _engage(self, table: Play, attacker: Fighter, target: Body, band: Band) -> None:
        """Refuse the attack, or else get within reach."""
        game = table.game
        if fault := hostility_fault(game, attacker, target):
            raise AgainstTheRules(fault)
        far = abs(attacker.place - target.place) > REACH[band]
        if far or type(target) is Car or target.encounter != attacker.encounter:
            refuse(reach_fault(game, attacker, target, band))
        for name in self.then:
            other = body(game, name)
            refuse(
                hostility_fault(game, attacker, other) or reach_fault(game, attacker, other, band)
            )
        if self.retreat:
            refuse(move_fault(attacker) or obedience_fault(attacker))
            refuse("A turn has one move: in to attack, or away after it." if far else "")
        if far:
            close_in(table, attacker, target, band)

    def _targets(self, game: RadHack, attacker: Fighter, first: Body, band: Band) -> Iterator[Body]:
        """For the attacks after the first. When those named have fallen, whoever is in reach."""
        named = [first, *[game.named[name] for name in self.then if name in game.named]]
        for n in count(1):
            target = _next_target(game, attacker, named[n:] or named[::-1], band)
            if target is None or attacker.down:
                return
            yield target

    def _with_weapon(self, table: Play, hero: Hero, target: Body) -> None:
        name = "" if self.weapon == UNARMED else self.weapon or hero.weapon
        weapon, burst = usable(hero, name), self.burst or self.shots
        if weapon and (fault := weapon_fault(hero, weapon)):
            raise AgainstTheRules(fault)
        if burst and not (weapon and weapon.auto):
            raise AgainstTheRules(_NO_AUTO)
        band, edge = weapon.range if weapon else "close", EDGES[self.edge]
        self._engage(table, hero, target, band)
        if name != hero.weapon:
            table.emit(Wielded(hero.name, name))
            table.game.review(table, hero)
        many = _attacks(hero) if hero.statuses else 1
        if burst and weapon:
            many = min(table.die(hero.name, "full auto", weapon.die or 4), self.shots or 100)
        _fire(table, hero, target, weapon, self.stat, edge)
        if many > 1:
            for other in islice(self._targets(table.game, hero, target, band), many - 1):
                now = usable(hero, name)
                if weapon and (not now or weapon_fault(hero, now)):
                    break
                _fire(table, hero, other, now, self.stat, edge)
        if burst:
            change_item(table, hero, name, "jams", jammed=True)

    def _with_move(self, table: Play, enemy: Creature, target: Body) -> None:
        game = table.game
        if self.burst or self.shots:
            raise AgainstTheRules(_NO_AUTO)
        move = (self.weapon and enemy.move(self.weapon)) or best_move(game, enemy, target)
        self._engage(table, enemy, target, move.range)
        many = _attacks(enemy) if enemy.statuses else 1
        last = game.named[self.then[-1]] if self.then else target
        self._make(table, enemy, move, target, last)
        if many > 1 and move.attack == "melee":
            for other in islice(self._targets(game, enemy, target, move.range), many - 1):
                self._make(table, enemy, move, other, last)

    def _make(self, table: Play, enemy: Creature, move: Move, target: Body, last: Body) -> None:
        edge = EDGES[self.edge]
        if move is not ORDINARY:
            table.emit(MoveMade(enemy.name, move.name, target.name))
        if type(target) is Hero and move.does == _SHOT:
            point_blank = 0 if enemy.place != target.place else ADVANTAGE
            _enemy_blow(table, enemy, target, self.stat or "DEX", edge | point_blank)
        elif type(target) is Hero and move.does == ORDINARY.does:
            _enemy_blow(table, enemy, target, self.stat or "STR", edge)
        else:
            Scene(table, enemy, move.name, target, last, self.stat, edge).run(move.does, target)


def _attacks(fighter: Fighter) -> int:
    most = 1
    for status in fighter.statuses:
        if status.condition.attacks > most:
            most = status.condition.attacks
    return most


def _next_target(game: RadHack, attacker: Fighter, named: list[Body], band: Band) -> Body | None:
    for target in named:
        if is_standing(target) and gap(attacker, target) <= REACH[band]:
            return target
    others = (it for it in opponents(game, attacker) if gap(attacker, it) <= REACH[band])
    return next((it for it in others if not hostility_fault(game, attacker, it)), None)


def _fire(
    table: Play, hero: Hero, target: Body, weapon: Item | None, stat: Stat | None, edge: int
) -> None:
    """A blow, and what it uses up."""
    if weapon:
        if weapon.slugs:
            add_slugs(table, hero, -1)
        if weapon.ammo:
            change_item(table, hero, weapon.name, ammo=weapon.ammo - 1)
            weapon = hero.items[weapon.name]
        if weapon.powered and (pack := hero.first("pack")) and not hero.status(f"{weapon.name} on"):
            condition = Condition(f"{weapon.name} on", until="fight", drains=pack.name)
            hero.gain(table, Status(condition, table.game.clock))
    _blow(table, hero, target, weapon, stat, edge)


def _blow(
    table: Play, hero: Hero, target: Body, weapon: Item | None, stat: Stat | None, edge: int
) -> None:
    if weapon is not None and not weapon.die:
        weapon = None
    melee = weapon is None or weapon.kind == "melee"
    if weapon is not None and weapon.hit:
        scene = Scene(table, hero, weapon.name, target, None, stat, edge, weapon.poison)
        scene.run((Effect("melee" if melee else "ranged", then=weapon.hit),), target)
        face, top = scene.natural, scene.first_top
    else:
        if not melee and hero.place == target.place:
            edge |= DISADVANTAGE
        other: Any = target.driver(table.game) if type(target) is Car else target
        stat = stat or ("STR" if melee else "DEX")
        face, hit = combat_roll(table, hero, other, target.name, True, stat, edge)
        top = False
        if hit:
            die = hero.calling.unarmed if weapon is None else hero.calling.armed
            if hero.precognition or die == 1 or (weapon and weapon.explodes):
                flags = ("explode",) if weapon and weapon.explodes else ()
                amount, (shown,) = throw_dice(table, hero, "damage", (die,), flags)
            else:
                amount = shown = table.die(hero.name, "damage", die)
            hurt(table, hero.name, target, amount * 2 if face == 1 else amount, (), face == 1)
            top = shown == die
    if (face == 20 or (top and melee)) and weapon is not None:
        wear(table, hero, weapon)


def _enemy_blow(table: Play, enemy: Fighter, hero: Hero, stat: Stat, edge: int) -> None:
    if hero.abilities and table.game.standing:
        table.game.react(table, hero)
    face, safe = combat_roll(table, hero, enemy, enemy.name, False, stat, edge)
    if safe:
        return
    dice = damage_dice(enemy.level)
    if table.game.house.flat_enemy_damage:
        amount = enemy.level + 1
    elif len(dice) == 1:
        amount = table.die(enemy.name, "damage", dice[0])
    else:
        amount = sum(table.roll(enemy.name, "damage", dice))
    if face == 20:
        hurt(table, enemy.name, hero, amount * 2, (), True)
        batter_armour(table, hero)
    else:
        hero.take_damage(table, amount)


class Pass(Action):
    """Let the turn go by."""

    verb = "pass"

    def run(self, table: Play) -> None:
        fight = _fight_of(table.game, table.game.get(self.actor, Fighter))
        table.emit(Passed(self.actor))
        fight.end_turn(table, self.actor)
