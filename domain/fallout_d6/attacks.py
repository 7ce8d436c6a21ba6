"""Attacking, aiming and emptying a magazine: what is allowed, and with how many dice."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Final, NamedTuple

from ..commands import After, Pick, Typed
from ..events import Change
from ..refusal import AgainstTheRules
from ..text.names import listed
from .anatomy import HELD_WEAPON
from .codes import Code
from .condition import note
from .crippling import locations, part_called
from .fighter import Cover, Fighter
from .gear import FISTS, POINT_BLANK, Item
from .pools import Bonuses, Pool, pool_of
from .rolls import Points, require_dice, require_points
from .shots import Shot, fire, range_band
from .skills import specialisation
from .turns import (
    Actions,
    ActionsDeclared,
    Deed,
    actor_of,
    carried,
    fight_of,
    lose_aim,
    require_whole_turn,
    spend_action,
)
from .vehicles import Car, Target

if TYPE_CHECKING:
    from .fight import Fight
    from .game import Fallout, FalloutTable

MOST_AIM: Final = 3


def _weapons(game: Fallout, said: Mapping[str, Any]) -> Iterable[str]:
    return (*carried(game, said), FISTS.name)


def _aimed(game: Fallout, said: Mapping[str, Any]) -> Iterable[str]:
    return (*locations(game, said), HELD_WEAPON)


class Aiming(NamedTuple):
    target: str
    dice: int


def nearest(game: Fallout, fight: Fight, fighter: Fighter) -> list[str]:
    """Who stands closest, on any side."""
    others = [who for who in (*fight.party, *fight.foes) if who != fighter.name]
    metres = {who: abs(game.named[who].position - fighter.position) for who in others}
    least = min(metres.values(), default=0)
    return [who for who in others if metres[who] == least]


def weapon_of(attacker: Fighter, name: str) -> Item:
    """The one named, or else the one in hand."""
    if not name:
        return attacker.weapon()
    weapon = attacker.items.get(name) or FISTS
    if weapon.name != name or not weapon.skill:
        raise AgainstTheRules(f"{attacker.name} has no weapon called {name}.")
    if not weapon.natural and name != attacker.held:
        raise AgainstTheRules(f"The {name} is not in hand, and drawing it is an action.")
    return weapon


def _target(game: Fallout, fight: Fight, attacker: Fighter, name: str) -> Fighter | Car:
    target = game.named.get(name)
    if not isinstance(target, Fighter) or target.hidden:
        target = game.get(name, Car)
    elif target.dead or target.encounter != attacker.encounter or target is attacker:
        raise AgainstTheRules(f"{name} is no target in this fight.")
    if "inhibitor" in attacker.hampered and name not in (near := nearest(game, fight, attacker)):
        raise AgainstTheRules(
            f"With its combat inhibitor Crippled, {attacker.name} attacks the nearest: "
            f"{listed(near, 'or')}."
        )
    return target


def in_range(attacker: Fighter, weapon: Item, target: Fighter) -> bool:
    """And in sight. `plan` says why not."""
    metres = abs(attacker.position - target.position)
    if not weapon.range:
        return metres <= POINT_BLANK
    return (metres <= weapon.range[-1] or metres <= POINT_BLANK) and target.cover != "full"


def _band(attacker: Fighter, target: Fighter | Car, weapon: Item, metres: int | None) -> int:
    if not attacker.loaded(weapon):
        raise AgainstTheRules(f"The {weapon.name} is empty.")
    if metres is None:
        metres = abs(attacker.position - target.position)
    band = range_band(weapon, metres)
    if band is None:
        reach = weapon.range[-1] if weapon.range else POINT_BLANK
        raise AgainstTheRules(
            f"{target.name} is {metres} m away, and the {weapon.name} reaches {reach} m."
        )
    return band


def plan(game: Fallout, attack: Attack) -> Shot:
    attacker = actor_of(game, attack)
    fight = fight_of(game, attacker, "fighting")
    weapon = weapon_of(attacker, attack.weapon)
    target = _target(game, fight, attacker, attack.target)
    band = _band(attacker, target, weapon, attack.metres)
    location, cover = attack.location, attack.cover
    if (cover or (weapon.range and target.cover)) == "full":
        raise AgainstTheRules(f"{target.name} is in full cover, which cannot be shot through.")
    if location:
        if isinstance(target, Car):
            raise AgainstTheRules("A vehicle has no hit locations.")
        if location != HELD_WEAPON:
            location = part_called(target, location).name
        elif not target.held:
            raise AgainstTheRules(f"{target.name} holds no weapon.")
    return Shot(
        fight, attacker, target, weapon, band, location, cover, attack.behind, attack.modifier
    )


def attack_pool(
    game: Fallout, attacker: Fighter, weapon: Item, target: str, luck: bool = False
) -> Pool:
    narrow, bonuses = specialisation(weapon.skill, weapon.name), ()
    aim = game.named[attacker.encounter].aims.get(attacker.name)
    if aim is not None and aim.target == target and weapon is attacker.weapon():
        bonuses: Bonuses = (("aiming", Code(aim.dice)),)
    skill = narrow if narrow in attacker.codes else weapon.skill
    return pool_of(game, attacker, skill, "attack", bonuses, luck)


def can_attack(
    game: Fallout, attacker: Fighter, weapon: Item, target: str = "", luck: bool = False
) -> bool:
    """Bursts go on at 0D. So does an enemy, whose dice are not for a refusal to tell."""
    if attacker.sealed or attacker.mode_of(weapon) == "burst":
        return True
    return attack_pool(game, attacker, weapon, target, luck).dice > 0


class Attack(Deed):
    """Attack with the weapon in hand, as it is set. `at` a location is V.A.T.S."""

    verb = "attack"
    aliases = ("shoot",)

    target: Target
    location: Annotated[str, Pick("location", _aimed), After("at")] = ""
    weapon: Annotated[str, Pick("weapon", _weapons), After("with")] = ""
    luck: bool = False
    points: Points = 0
    behind: Annotated[bool, Typed.GM_ONLY] = False
    cover: Annotated[Cover | None, Typed.GM_ONLY] = None
    metres: Annotated[int | None, After("range"), Typed.GM_ONLY] = None
    modifier: Annotated[int, After("difficulty"), Typed.GM_ONLY] = 0

    def prepare(self, game: Fallout) -> tuple[Shot, Pool | None]:
        """An enemy's dice are no part of the answer: the players' game does not hold them."""
        shot = plan(game, self)
        attacker, weapon = shot.attacker, shot.weapon
        if self.luck or self.points:
            require_points(game, attacker, self.luck, self.points)
        if attacker.sealed:
            return shot, None
        pool = attack_pool(game, attacker, weapon, self.target, self.luck)
        if pool.dice == 0 and not can_attack(game, attacker, weapon, self.target, self.luck):
            require_dice(attacker, pool)
        return shot, pool

    def run(self, table: FalloutTable) -> None:
        shot, pool = self.prepare(table.game)
        if pool is None:
            pool = attack_pool(table.game, shot.attacker, shot.weapon, self.target, self.luck)
        fire(table, shot, pool, self.points)
        spend_action(table, shot.attacker)


class Sweep(Deed):
    """Empty the magazine at each target in turn. Only the `bursts` declared can hit."""

    verb = "sweep"
    aliases = ("empty",)

    targets: tuple[Target, ...]
    bursts: Actions | None = None

    def prepare(self, game: Fallout) -> list[Shot]:
        shots = [plan(game, Attack(self.actor, target)) for target in self.targets]
        if not shots:
            raise AgainstTheRules("A sweep needs a target.")
        fight, attacker, weapon = shots[0].fight, shots[0].attacker, shots[0].weapon
        if attacker.mode_of(weapon) != "burst" or not weapon.rounds:
            raise AgainstTheRules(f"A sweep takes bursts, and the {weapon.name} is not set to any.")
        if self.bursts and self.actor in fight.declared:
            raise AgainstTheRules(f"{self.actor} has declared; the actions left are the bursts.")
        return shots

    def run(self, table: FalloutTable) -> None:
        game, shots = table.game, self.prepare(table.game)
        fight, attacker, weapon = shots[0].fight, shots[0].attacker, shots[0].weapon
        aimed = self.bursts or fight.actions_left(self.actor)
        if self.bursts:
            note(table, attacker, ActionsDeclared(fight.name, self.actor, self.bursts))
        fired = 0
        while attacker.stock[weapon.name]:
            alive = [it for it in shots if isinstance(it.target, Car) or not it.target.dead]
            shot = alive[fired % len(alive)] if alive else shots[0]
            pool = attack_pool(game, attacker, weapon, shot.target.name)
            fire(table, shot, pool if alive and fired < aimed else None)
            lose_aim(table, attacker)
            fired += 1
        fight.end_turn(table, self.actor)

    def is_secret(self, game: Fallout) -> bool:
        """The targets are not told which bursts could have hit."""
        return game.get(self.actor, Fighter).sealed


class Aimed(Change):
    character: str
    target: str
    dice: int

    def apply(self, fight: Fight) -> None:
        fight.aims[self.character] = Aiming(self.target, self.dice)

    def tell(self) -> str:
        return f"{self.character} aims at {self.target}, for +{self.dice}D."


class Aim(Deed):
    """Spend the whole round aiming: +1D on the next attack, up to +3D."""

    verb = "aim"

    target: Annotated[Target, After("at")]

    def prepare(self, game: Fallout) -> Fight:
        shot = plan(game, Attack(self.actor, self.target))
        fight, attacker, weapon = shot.fight, shot.attacker, shot.weapon
        if not weapon.range or "single" not in weapon.modes:
            raise AgainstTheRules(f"The {weapon.name} cannot be aimed: it has no single fire.")
        require_whole_turn(fight, attacker.name, "Aiming")
        if attacker.name in fight.moved:
            raise AgainstTheRules(f"Aiming takes the whole round, and {self.actor} has moved.")
        return fight

    def run(self, table: FalloutTable) -> None:
        fight = self.prepare(table.game)
        aim = fight.aims.get(self.actor)
        dice = min(aim.dice + 1, MOST_AIM) if aim and aim.target == self.target else 1
        table.emit(Aimed(fight.name, self.actor, self.target, dice))
        fight.end_turn(table, self.actor)
