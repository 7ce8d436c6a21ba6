"""The attack action, with a weapon or with a creature's own moves."""

from typing import Annotated

from msgspec import structs

from ...commands import Action, After, Command, Pick, Typed
from ...events import Event
from ..book.effects import Band, Move, Stat
from ..book.entries import Many
from ..core.modifiers import GRANTED, Granted
from ..core.ranges import REACH, gap, withdraw
from ..core.sides import opponents
from ..core.turns import (
    cannot_attack,
    cannot_move,
    cannot_reach,
    close_in,
    end_action,
    held_fast,
    not_fighting,
    out_of_turn,
    refuses_humans,
    spares,
    under_orders,
)
from ..effects.scene import Scene
from ..gear.inventory import change_item, wield
from ..state.conditions import CONTROLLED
from ..state.creature import Creature
from ..state.fighter import Fighter, MoveMade, Narrated
from ..state.hero import Hero
from ..state.vehicle import Body, Car, Target, body, is_standing
from ..state.wasteland import Play, Wasteland
from .weapons import (
    ORDINARY,
    UNARMED,
    arms_of,
    arsenal,
    cannot_fire,
    other_moves,
    strike,
    usual_move,
)


class Attack(Action):
    """Attack, moving in first if the target is one move out of reach. A creature's attack is a
    character's defence. `burst` is full auto; extra attacks go to the targets after `then`."""

    verb = "attack"

    target: Target
    weapon: Annotated[str, Pick("weapon", arsenal), After("with")] = ""
    burst: bool = False
    shots: Many | None = None
    then: tuple[Target, ...] = ()
    retreat: bool = False
    stat: Annotated[Stat | None, Typed.GM_ONLY] = None
    edge: Granted = None

    def check(self, game: Wasteland) -> str | None:
        attacker = game.get(self.actor, Fighter)
        if not attacker.encounter:
            return not_fighting(attacker)
        if reason := out_of_turn(game, attacker):
            return reason
        if self.weapon and self.weapon not in arsenal(game, {"actor": self.actor}):
            return f"{self.actor} has no weapon called {self.weapon}."
        target, weapon, band = body(game, self.target), None, "close"
        if type(attacker) is Creature:
            band = self._move(attacker, target).range
        elif type(attacker) is Hero and (weapon := attacker.weapon_called(self._in_hand(attacker))):
            if reason := cannot_fire(attacker, weapon):
                return reason
            band = weapon.range
        if (self.burst or self.shots) and not (weapon and weapon.auto):
            return "Only a gun with full auto fires a burst."
        reason = cannot_attack(game, attacker, target) or cannot_reach(game, attacker, target, band)
        for name in self.then:
            other = body(game, name)
            reason = reason or cannot_attack(game, attacker, other)
            reason = reason or cannot_reach(game, attacker, other, band)
        if reason or not self.retreat:
            return reason
        if gap(attacker, target) > REACH[band]:
            return "A turn has one move: in to attack, or away after it."
        return cannot_move(attacker) or under_orders(attacker)

    def as_option(self, game: Wasteland) -> Command | None:
        """The options attack only opponents, and leave stepping back to a `move` beforehand."""
        attacker, target = game.the(self.actor, Fighter), body(game, self.target)
        if self.retreat or type(target) is Car or target not in opponents(game, attacker):
            return None
        if type(attacker) is Creature:
            move = self._move(attacker, target)
            if move is usual_move(attacker, target):
                return Attack(self.actor, self.target)
            return self if move in other_moves(attacker, target) else None
        hero = game.the(self.actor, Hero)
        name = "" if self._in_hand(hero) == hero.weapon else self.weapon
        return structs.replace(self, weapon=name) if name in dict(arms_of(hero)) else None

    def _in_hand(self, hero: Hero) -> str:
        return "" if self.weapon == UNARMED else self.weapon or hero.weapon

    def _move(self, creature: Creature, target: Body) -> Move:
        return (self.weapon and creature.move(self.weapon)) or usual_move(creature, target)

    def run(self, table: Play) -> None:
        game = table.game
        attacker, target = game.the(self.actor, Fighter), body(game, self.target)
        if type(attacker) is Hero:
            self._with_weapon(table, attacker, target)
        elif type(attacker) is Creature:
            self._with_move(table, attacker, target)
        if self.retreat and not attacker.down and not held_fast(attacker):
            withdraw(table, attacker, attacker, 1)
        end_action(table, attacker)

    def _with_weapon(self, table: Play, hero: Hero, first: Body) -> None:
        name, burst = self._in_hand(hero), self.burst or self.shots
        weapon = hero.weapon_called(name)
        band = weapon.range if weapon else "close"
        close_in(table, hero, first, band)
        if name != hero.weapon:
            wield(table, hero, name)
        many = hero.totals.attacks
        if burst and weapon:
            many = min(table.die(hero.name, "full auto", weapon.die or 4), self.shots or 100)
        for n in range(many):
            target = self._next_target(table.game, hero, first, band, n) if n else first
            now = hero.weapon_called(name) if n else weapon
            if target is None or (n and weapon and (not now or cannot_fire(hero, now))):
                break
            means = name if now else "bare hands"
            scene = Scene(table, hero, means, target, self.stat, GRANTED[self.edge])
            strike(scene, hero, now, target)
        if burst:
            change_item(table, hero, name, "jams", jammed=True)

    def _with_move(self, table: Play, creature: Creature, first: Body) -> None:
        move, edges = self._move(creature, first), GRANTED[self.edge]
        close_in(table, creature, first, move.range)
        last = body(table.game, self.then[-1]) if self.then else first
        many = creature.totals.attacks
        for n in range(many if many > 1 and move.attack == "melee" else 1):
            target = self._next_target(table.game, creature, first, move.range, n) if n else first
            if target is None:
                break
            if move is not ORDINARY:
                table.emit(MoveMade(creature.name, move.name, target.name))
            scene = Scene(table, creature, move.name, target, self.stat, edges, "", last)
            scene.run(move.does, [target])

    def _next_target(
        self, game: Wasteland, attacker: Fighter, first: Body, band: Band, n: int
    ) -> Body | None:
        """For a further attack. When those named have fallen, it is any opponent in reach."""
        if attacker.down:
            return None
        named = [first, *[body(game, name) for name in self.then if name in game.named]]
        others = [it for it in opponents(game, attacker) if not cannot_attack(game, attacker, it)]
        for target in (*(named[n:] or named[::-1]), *others):
            if is_standing(target) and gap(attacker, target) <= REACH[band]:
                return target
        return None


class Passed(Event):
    who: str

    def tell(self) -> str:
        return f"{self.who} passes."


class Pass(Action):
    """Let the turn go by."""

    verb = "pass"

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.actor, Fighter)
        return out_of_turn(game, fighter) if fighter.encounter else not_fighting(fighter)

    def run(self, table: Play) -> None:
        fighter = table.game.the(self.actor, Fighter)
        if fighter.totals.order == f"{CONTROLLED}: attack":
            foes = opponents(table.game, fighter)
            if foes and all(spares(fighter, foe) for foe in foes):
                table.emit(Narrated(self.actor, "An order", refuses_humans(fighter)))
        table.emit(Passed(self.actor))
        end_action(table, fighter)
