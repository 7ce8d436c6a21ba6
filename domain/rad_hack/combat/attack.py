"""The attack action, with a weapon or with a creature's own moves."""

from itertools import chain
from typing import Annotated

from msgspec import structs

from ...commands import Action, After, Command, Pick, Typed
from ...events import Event
from ..book.effects import Band, Move, Stat
from ..book.entries import Item, Many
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
from ..gear.inventory import change_item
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
    means_of_attack,
    other_moves,
    strike,
    take_in_hand,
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
        if reason := game.fights[attacker.encounter].out_of_turn(self.actor):
            return reason
        if self.weapon and self.weapon not in arsenal(game, {"actor": self.actor}):
            return f"{self.actor} has no weapon called {self.weapon}."
        target = body(game, self.target)
        means = means_of_attack(attacker, self.weapon, target)
        weapon = means if type(means) is Item else None
        if weapon and type(attacker) is Hero and (reason := cannot_fire(attacker, weapon)):
            return reason
        if (self.burst or self.shots) and not (weapon and weapon.auto):
            return "Only a gun with full auto fires a burst."
        band = means.range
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
        attacker, target = game.fighters[self.actor], body(game, self.target)
        if self.retreat or type(target) is Car or target not in opponents(game, attacker):
            return None
        if type(attacker) is Creature:
            move = means_of_attack(attacker, self.weapon, target)
            if move is usual_move(attacker, target):
                return Attack(self.actor, self.target)
            return self if move in other_moves(attacker, target) else None
        hero = game.the(self.actor, Hero)
        name = "" if self.weapon == (hero.weapon or UNARMED) else self.weapon
        return structs.replace(self, weapon=name) if name in dict(arms_of(hero)) else None

    def run(self, table: Play) -> None:
        game = table.game
        attacker, target = game.fighters[self.actor], game.bodies[self.target]
        means = means_of_attack(attacker, self.weapon, target)
        if attacker.place != target.place:
            close_in(table, attacker, target, means.range)
        if self.weapon and type(attacker) is Hero:
            take_in_hand(table, attacker, self.weapon)
        last = body(game, self.then[-1]) if self.then else target
        if self.burst or self.shots or attacker.totals.attacks > 1:
            self._several(table, attacker, means, target, last)
        else:
            self._once(table, attacker, means, target, last)
        if self.retreat and not attacker.down and not held_fast(attacker):
            withdraw(table, attacker, attacker, 1)
        end_action(table, attacker)

    def _once(
        self, table: Play, attacker: Fighter, means: Item | Move, target: Body, last: Body
    ) -> None:
        """`last` is the second target of a creature's move that has two."""
        scene = Scene(table, attacker, means.name, target, self.stat, GRANTED[self.edge])
        if type(means) is Move:
            if type(attacker) is Creature:
                scene.second = last
                if means is not ORDINARY:
                    table.emit(MoveMade(attacker.name, means.name, target.name))
            scene.run(means.does, [target])
        elif type(means) is Item and type(attacker) is Hero:
            strike(scene, attacker, means, target)

    def _several(
        self, table: Play, attacker: Fighter, means: Item | Move, first: Body, last: Body
    ) -> None:
        """A burst, or extra attacks. A creature's are for melee only."""
        many, burst = attacker.totals.attacks, self.burst or self.shots
        if isinstance(means, Move):
            many = many if means.attack == "melee" else 1
        elif burst:
            many = min(table.die(attacker.name, "full auto", means.die or 4), self.shots or 100)
        self._once(table, attacker, means, first, last)
        for n in range(1, many):
            target = self._next_target(table.game, attacker, first, means.range, n)
            if type(means) is Item and type(attacker) is Hero:
                # The blows so far may have broken the weapon, or used up what it fires.
                weapon = attacker.weapon_called(means.name)
                if weapon is None or cannot_fire(attacker, weapon):
                    break
                means = weapon
            if target is None:
                break
            self._once(table, attacker, means, target, last)
        if burst and type(attacker) is Hero and means.name in attacker.items:
            change_item(table, attacker, means.name, "jams", jammed=True)

    def _next_target(
        self, game: Wasteland, attacker: Fighter, first: Body, band: Band, n: int
    ) -> Body | None:
        """For a further attack. When those named have fallen, it is any opponent in reach."""
        if attacker.down:
            return None
        named = [first, *[body(game, name) for name in self.then if name in game.named]]
        others = (it for it in opponents(game, attacker) if not cannot_attack(game, attacker, it))
        for target in chain(named[n:] or named[::-1], others):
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
        fighter = table.game.fighters[self.actor]
        if fighter.totals.order == f"{CONTROLLED}: attack":
            foes = opponents(table.game, fighter)
            if foes and all(spares(fighter, foe) for foe in foes):
                table.emit(Narrated(self.actor, "An order", refuses_humans(fighter)))
        table.emit(Passed(self.actor))
        end_action(table, fighter)
