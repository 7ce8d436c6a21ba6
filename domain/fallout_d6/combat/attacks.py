"""Attacking, aiming and emptying a magazine."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, Final

from ...commands import After, Command, Pick, Typed
from ...encounter import apart
from ...text.names import listed
from ..dice.modifiers import attack_pool
from ..dice.points import cannot_spend
from ..dice.rolls import lacks_dice
from ..events.combat import ActionsDeclared, Aimed
from ..harm.wounds import lose_aim
from ..picks import Actions, Points, Target, carried, locations
from ..secrecy import emit_numbers
from ..state.anatomy import HELD_WEAPON
from ..state.car import Body
from ..state.fight import Fight
from ..state.fighter import Cover, Fighter
from ..state.gear import FISTS, POINT_BLANK, Item
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import TurnAction, is_usual_target, lacks_whole_turn, spend_action
from .difficulty import Shot, cover_against
from .shots import fire

MOST_AIM: Final = 3


def _weapons(game: Wasteland, said: Mapping[str, Any]) -> Iterable[str]:
    return (*carried(game, said), FISTS.name)


def _aimed(game: Wasteland, said: Mapping[str, Any]) -> Iterable[str]:
    return (*locations(game, said), HELD_WEAPON)


def nearest(game: Wasteland, fight: Fight, fighter: Fighter) -> list[str]:
    """Who stands closest, on any side."""
    others = [who for who in fight.on_their_feet() if who != fighter.name]
    metres = {who: abs(game.fighters[who].position - fighter.position) for who in others}
    least = min(metres.values(), default=0)
    return [who for who in others if metres[who] == least]


def cannot_wield(attacker: Fighter, weapon: Item) -> str | None:
    if not (weapon.natural or weapon.thrown or weapon.name == attacker.held):
        return f"The {weapon.name} is not in hand, and drawing it is an action."
    if attacker.loaded(weapon):
        return None
    return f"The {weapon.name} is {'empty' if weapon.rounds else 'used up'}."


def _is_no_target(game: Wasteland, attacker: Fighter, target: Body) -> str | None:
    if isinstance(target, Fighter):
        if target.dead or target is attacker:
            return f"{target.name} is no target in this fight."
        if target.encounter != attacker.encounter:
            return apart(attacker.name, target.name)
    if attacker.frenzied:
        near = nearest(game, game.fights[attacker.encounter], attacker)
        if target.name not in near:
            return (
                f"With its combat inhibitor Crippled, {attacker.name} attacks the nearest: "
                f"{listed(near, 'or')}."
            )
    return None


@lru_cache(maxsize=4096)
def out_of_shot(weapon: Item, metres: int, cover: Cover, ruling: Cover | None = None) -> str | None:
    """What keeps a target safe, in words that follow its name."""
    if weapon.range_band(metres) is None:
        reach = max((POINT_BLANK, *weapon.range))
        return f"is {metres} m away, and the {weapon.name} reaches {reach} m."
    if cover_against(weapon, cover, ruling) == "full":
        return "is in full cover, which cannot be shot through."
    return None


def _lacks_shot(
    game: Wasteland,
    attacker: Fighter,
    weapon: Item,
    target: Body,
    metres: int | None = None,
    cover: Cover | None = None,
) -> str | None:
    """What an attack, an aim and a sweep all need. The GM may rule on the `metres` and `cover`."""
    if reason := cannot_wield(attacker, weapon) or _is_no_target(game, attacker, target):
        return reason
    safe = out_of_shot(weapon, _distance(attacker, target, metres), target.cover, cover)
    return safe and f"{target.name} {safe}"


def _distance(attacker: Fighter, target: Body, ruling: int | None) -> int:
    return abs(attacker.position - target.position) if ruling is None else ruling


def cannot_single_out(location: str, weapon: Item, target: str, held: str) -> str | None:
    """The reason against V.A.T.S. on a fighter, who has `held` in hand."""
    if weapon.blast:
        return f"The {weapon.name} bursts, and cannot be aimed at a location."
    return f"{target} holds no weapon." if location == HELD_WEAPON and not held else None


def lacks_attack_dice(
    game: Wasteland, attacker: Fighter, weapon: Item, target: str, luck: bool
) -> str | None:
    """Bursts go on at 0D. So does an enemy, whose dice are not for a refusal to tell."""
    if attacker.sealed or attacker.mode_of(weapon) == "burst":
        return None
    return lacks_dice(attacker, attack_pool(game, attacker, weapon, target, luck))


def cannot_sweep(attacker: Fighter) -> str | None:
    weapon = attacker.weapon
    if weapon.rounds and attacker.mode_of(weapon) == "burst":
        return None
    return f"A sweep takes bursts, and the {weapon.name} is not set to any."


def cannot_aim(fight: Fight, attacker: Fighter) -> str | None:
    weapon = attacker.weapon
    if not weapon.range or "single" not in weapon.modes:
        return f"The {weapon.name} cannot be aimed: it has no single fire."
    if attacker.name in fight.moved:
        return f"Aiming takes the whole round, and {attacker.name} has moved."
    return lacks_whole_turn(fight, attacker.name, "Aiming")


class _Offence(TurnAction):
    doing = "fighting"
    needs_a_fight = True


class Attack(_Offence):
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

    def obstacle(self, game: Wasteland, attacker: Fighter) -> str | None:
        weapon, target = attacker.weapon_called(self.weapon), game.body(self.target)
        if self.weapon and (weapon.name != self.weapon or not weapon.skill):
            return f"{self.actor} has no weapon called {self.weapon}."
        if reason := _lacks_shot(game, attacker, weapon, target, self.metres, self.cover):
            return reason
        if self.location:
            if not isinstance(target, Fighter):
                return "A vehicle has no hit locations."
            reason = cannot_single_out(self.location, weapon, target.name, target.held)
        if self.luck or self.points:
            reason = reason or cannot_spend(game, attacker, self.luck, self.points)
        return reason or lacks_attack_dice(game, attacker, weapon, self.target, self.luck)

    def shot(self, game: Wasteland) -> Shot:
        attacker, target = game.fighters[self.actor], game.body(self.target)
        weapon, location = attacker.weapon_called(self.weapon), self.location
        if location and location != HELD_WEAPON and isinstance(target, Fighter):
            location = target.part_called(location).name
        fight = game.fights[attacker.encounter]
        band = weapon.range_band(_distance(attacker, target, self.metres)) or 0
        ruling = self.cover, self.behind, self.modifier
        return Shot(fight, attacker, target, weapon, band, location, *ruling)

    def run(self, table: FalloutTable) -> None:
        shot = self.shot(table.game)
        pool = attack_pool(table.game, shot.attacker, shot.weapon, self.target, self.luck)
        fire(table, shot, pool, self.points)
        spend_action(table, shot.attacker)

    def as_option(self, game: Wasteland) -> Command | None:
        """Options have V.A.T.S. for the ready weapons, and Luck for the main one, at the first
        location or none."""
        attacker, target = game.fighters[self.actor], game.find(self.target, Fighter)
        if not (target and is_usual_target(attacker, target)):
            return None
        weapon, location = attacker.weapon_called(self.weapon), self.shot(game).location
        if weapon not in attacker.ready_weapons() and (
            location or weapon not in attacker.bare_weapons()
        ):
            return None
        first = location in ("", target.parts[0].name)
        if self.luck and not (first and weapon is attacker.main_weapon()):
            return None
        return Attack(self.actor, self.target, location, attacker.name_for(weapon), self.luck)


class Sweep(_Offence):
    """Empty the magazine at each target in turn. Only the `bursts` declared can hit."""

    verb = "sweep"
    aliases = ("empty",)
    secret_for_enemies = True  # The targets are not told which bursts could have hit.

    targets: tuple[Target, ...]
    bursts: Actions | None = None

    def obstacle(self, game: Wasteland, attacker: Fighter) -> str | None:
        if not self.targets:
            return "A sweep needs a target."
        if reason := cannot_sweep(attacker):
            return reason
        for target in self.targets:
            if reason := _lacks_shot(game, attacker, attacker.weapon, game.body(target)):
                return reason
        if self.bursts and self.actor in game.fights[attacker.encounter].declared:
            return f"{self.actor} has declared; the actions left are the bursts."
        return None

    def run(self, table: FalloutTable) -> None:
        game = table.game
        shots = [Attack(self.actor, target).shot(game) for target in self.targets]
        fight, attacker, weapon = shots[0].fight, shots[0].attacker, shots[0].weapon
        aimed = self.bursts or fight.actions_left(self.actor)
        if self.bursts:
            emit_numbers(table, attacker, ActionsDeclared(fight.name, self.actor, self.bursts))
        fired = 0
        while attacker.stock[weapon.name]:
            alive = [it for it in shots if not (isinstance(it.target, Fighter) and it.target.dead)]
            shot = alive[fired % len(alive)] if alive else shots[0]
            pool = attack_pool(game, attacker, weapon, shot.target.name)
            fire(table, shot, pool if alive and fired < aimed else None)
            lose_aim(table, attacker)
            fired += 1
        fight.end_turn(table, self.actor)


class Aim(_Offence):
    """Spend the whole round aiming: +1D on the next attack, up to +3D."""

    verb = "aim"

    target: Annotated[Target, After("at")]

    def obstacle(self, game: Wasteland, attacker: Fighter) -> str | None:
        reason = _lacks_shot(game, attacker, attacker.weapon, game.body(self.target))
        return reason or cannot_aim(game.fights[attacker.encounter], attacker)

    def run(self, table: FalloutTable) -> None:
        fight = table.game.fights[table.game.fighters[self.actor].encounter]
        aim = fight.aims.get(self.actor)
        dice = min(aim.dice + 1, MOST_AIM) if aim and aim.target == self.target else 1
        table.emit(Aimed(fight.name, self.actor, self.target, dice))
        fight.end_turn(table, self.actor)

    def as_option(self, game: Wasteland) -> Command | None:
        return self if is_usual_target(game.fighters[self.actor], game.body(self.target)) else None
