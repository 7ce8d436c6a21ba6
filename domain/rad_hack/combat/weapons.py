"""What somebody attacks with: a character's weapons, and a creature's moves."""

from collections.abc import Iterable, Mapping
from typing import Final

from ..book.effects import ORDINARY_DAMAGE, Condition, Effect, Move
from ..book.entries import WEAPONS, Arms, Item
from ..core.burdens import skilled
from ..core.turns import reaches
from ..effects.scene import Scene
from ..gear.inventory import add_slugs, change_item, tech_is_idle, wield
from ..gear.usage import wear
from ..state.conditions import Status
from ..state.creature import Creature
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Body, Car
from ..state.wasteland import Play, Wasteland

UNARMED: Final = "unarmed"
ORDINARY: Final = Move((Effect("melee"),), "melee attack", "foe")
_PUNCH = (Effect(damage="U"),)
BARE_HANDS: Final = Move((Effect("melee", then=_PUNCH),), "bare hands", "foe")
_HEAVY_HIT = (Effect(damage=ORDINARY_DAMAGE, flags=("explode",)),)


def arsenal(game: Wasteland, said: Mapping[str, str]) -> Iterable[str]:
    if creature := game.find(said["actor"], Creature):
        return [it.name for it in creature.moves if it.target == "foe"]
    items = game.get(said["actor"], Hero).items
    return [*[name for name, it in items.items() if it.is_weapon], UNARMED]


def cannot_fire(hero: Hero, weapon: Item) -> str | None:
    if weapon.jammed:
        return f"{weapon.name} is jammed. Clearing it takes an action: {hero.name} clear"
    if weapon.slugs and not hero.slugs:
        return f"Each shot of {weapon.name} takes a Slug, and {hero.name} has none."
    if weapon.ammo == 0:
        return f"{weapon.name} has no rounds left."
    return tech_is_idle(hero, weapon) if weapon.tech else None


def means_of_attack(attacker: Fighter, name: str, target: Body) -> Item | Move:
    """The weapon or move that an attack names. With no name, it is the usual one."""
    if type(attacker) is Creature:
        return (name and attacker.move(name)) or usual_move(attacker, target)
    if type(attacker) is Hero and name != UNARMED:
        return attacker.weapon_called(name or attacker.weapon) or BARE_HANDS
    return BARE_HANDS


def take_in_hand(table: Play, hero: Hero, name: str) -> None:
    """The weapon that an attack names."""
    held = "" if name == UNARMED else name
    if held != hero.weapon:
        wield(table, hero, held)


def strike(scene: Scene, hero: Hero, weapon: Item, target: Body) -> None:
    """One attack with a weapon, and what it uses up."""
    table, name = scene.table, weapon.name
    if weapon.slugs:
        add_slugs(table, hero, -1)
    if weapon.ammo:
        change_item(table, hero, name, ammo=weapon.ammo - 1)
    if weapon.powered and (pack := hero.first("pack")) and not hero.status(f"{name} on"):
        switched_on = Condition(f"{name} on", until="fight", drains=pack.name)
        hero.gain(table, Status(switched_on, table.game.clock))
    kind, hit = blow_with(weapon)
    scene.poison = weapon.poison
    scene.attack(kind, hit, [target])
    if scene.natural == 20 or (scene.first_top and kind == "melee"):
        wear(table, hero, hero.items[name])


def blow_with(weapon: Item | None) -> tuple[Arms, tuple[Effect, ...]]:
    """The kind of attack, and what a hit does. Nothing stands for ordinary damage."""
    if weapon is None:
        return "melee", _PUNCH
    kind = "ranged" if weapon.kind == "ranged" else "melee"
    return kind, weapon.hit or (_HEAVY_HIT if weapon.explodes else ())


def usual_move(creature: Creature, target: Body) -> Move:
    """The first that reaches and could do something new."""
    best = None
    for move in creature.moves:
        if move.target == "foe":
            if len(creature.moves) == 1:
                return move
            if not reaches(creature, target, move.range):
                best = best or move
            elif not is_idle(move, target):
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


def arms_of(hero: Hero) -> list[tuple[str, Item | None]]:
    """Each weapon, as an attack names it. Bare hands come last, if they could ever be better."""
    held = hero.weapon_called(hero.weapon)
    arms = [("", held)]
    for item in hero.items.values():
        if item.die and item is not held and item.kind in WEAPONS:
            arms.append((item.name, item))
    if held and (held.kind == "ranged" or held.tech or not skilled(hero, held)):
        arms.append((UNARMED, None))
    return arms


def other_moves(creature: Creature, foe: Fighter) -> list[Move]:
    """Its moves, beside the usual one, that could do something new."""
    usual = usual_move(creature, foe)
    attacks = [it for it in creature.moves if it.target == "foe" and it is not usual]
    return [it for it in attacks if not is_idle(it, foe)]
