"""How a sensible player would choose: by the damage that each option should deal or prevent."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial
from math import inf
from typing import TYPE_CHECKING, Any

from ..commands import Command
from ..decisions import Answer
from .abilities import Use, item_move
from .amounts import read_amount
from .burdens import skilled
from .combat import Attack, Pass, best_move, usable
from .creature import Creature, damage_dice
from .driving import Alight, Board, Drive, Ram
from .effects import ATTACK_STATS, NEARBY, Condition, Effect, Stat
from .fighter import Fighter
from .handling import Clear, Treat
from .hero import Hero
from .moving import Flee, Run, Walk
from .options import AllOptions, fair_game, options_against, steps_back_to_shoot
from .ranges import gap, opponents
from .robots import Direct, Order

if TYPE_CHECKING:
    from .game import RadHack

_FLAT: dict[type, float] = {Pass: 0, Clear: 1.5, Alight: 0.005, Direct: 1, Flee: -1, Answer: 0}
_CLOSING_IN = 0.02
"""No idle option is worth more."""


def greedy(game: Any, options: Iterable[Command]) -> Command:
    if type(options) is not AllOptions or len(game.active) > 1:
        return max(options, key=partial(_worth, game))
    up = game.named[game.active[0]].up()
    foes = _shortlist(opponents(game, game.named[up[0]]))
    worth, best = _best(game, up, foes, False)
    return best if worth > _CLOSING_IN else _best(game, up, foes, True)[1]


def _best(game: RadHack, up: Iterable[str], foes: list[Fighter], idle: bool) -> tuple[float, Any]:
    """The first option of the greatest worth. Of like creatures, the first or a driver has it."""
    most, best = -inf, None
    seen: list[object] = []
    for name in up:
        it: Fighter = game.named[name]
        targets = fair_game(game, it, foes)
        if type(it) is Creature and not it.abilities:
            likeness = it.level, it.place, it.moves, it.statuses, it.spent, it.machine, not targets
            if (likeness, it.vehicle) not in seen:
                seen.append((likeness, it.vehicle))
            elif not it.vehicle or game.named[it.vehicle].crew[0] != name:
                continue
        for option in options_against(game, it, targets, idle):
            worth = _attack(game, it, option) if type(option) is Attack else _worth(game, option)
            if worth > most:
                most, best = worth, option
    return most, best


def _shortlist(foes: list[Fighter]) -> list[Fighter]:
    """Of foes who are alike, a later one is a better target only if they are a weaker character."""
    weakest: dict[object, int] = {}
    worthwhile: list[Fighter] = []
    for it in foes:
        if type(it) is Hero:
            likeness, strength = (it.place, it.statuses, it.machine, it.vehicle), it.hp + it.ap
        else:
            likeness, strength = (it.place, it.statuses, it.machine, it.vehicle, it.level), 0
        if strength < weakest.get(likeness, inf):
            weakest[likeness] = strength
            worthwhile.append(it)
    return worthwhile


def _worth(game: RadHack, option: Any) -> float:
    kind: type = option.__class__
    if kind in _FLAT:
        return _FLAT[kind]
    actor: Fighter = game.named[option.actor]
    if kind is Attack:
        return _attack(game, actor, option)
    if kind is Use:
        return _use(game, actor, game.named.get(option.target), option)
    if kind is Run or kind is Drive:
        return _CLOSING_IN - gap(actor, game.named[option.goal]) / 10_000 if option.goal else -1
    if kind is Walk:
        return 0.01 if not option.away else 50 if steps_back_to_shoot(game, actor) else -1
    if kind is Ram:
        target, ram = game.named[option.target], _mean(actor, game.named[actor.vehicle].model.ram)
        return ram * _chance(actor, "DEX", target) * (1 if isinstance(target, Fighter) else 0.4)
    if kind is Treat:
        return 3 if game.named[option.patient].hp > 0 or actor.SEALED else 0
    if kind is Order:
        robot = game.named[option.robots[0]]
        return 0 if robot.statuses else (_chance(actor, "CHA", None) - 0.2) * (robot.level + 2)
    return 4 if kind is Board and option.wheel else -1


def _focus(target: Any) -> float:
    """Enemies go for the weakest character. Characters gang up, on what is easiest to hit."""
    return 1 + 1 / (1 + target.hp + target.ap) if type(target) is Hero else 1


def _chance(actor: Fighter, stat: Stat, target: Any, awkward: bool = False) -> float:
    if type(actor) is not Hero:
        return 0.3 if awkward else 0.5
    score = actor.stat(stat) if actor.statuses or actor.rads else actor.stats[stat]
    return _chance_under(score, getattr(target, "level", 0) - actor.level, awkward)


@lru_cache(maxsize=1024)
def _chance_under(score: int, outranked_by: int, awkward: bool) -> float:
    chance = min(0.95, max(0.05, (score - 1 - max(0, outranked_by)) / 20))
    return chance * chance if awkward else chance


def _mean(actor: Fighter, text: str | int) -> float:
    if type(actor) is Hero:
        return _mean_of(text, actor.level, actor.calling.armed, actor.calling.unarmed)
    return _mean_of(text, actor.level)


@lru_cache(maxsize=1024)
def _mean_of(text: str | int, level: int, armed: int = 0, unarmed: int = 0) -> float:
    """Without a class's dice, damage goes by HD."""
    amount = read_amount(text)
    dice, flat = amount.dice, amount.flat + level * amount.names.count("l")
    for name in amount.names:
        if name in ("w", "h", "u"):
            dice += (unarmed if name == "u" else armed,) if armed else damage_dice(level)
    return (flat + sum(sides + 1 for sides in dice) / 2) * amount.times / amount.over


def _attack(game: RadHack, actor: Fighter, option: Attack) -> float:
    target: Fighter = game.named[option.target]
    if type(actor) is Creature:
        move = (option.weapon and actor.move(option.weapon)) or best_move(game, actor, target)
        return _effects(game, actor, target, move.does) * _focus(target)
    assert type(actor) is Hero
    weapon = usable(actor, option.weapon or actor.weapon)
    if weapon is None:
        return _chance(actor, "STR", target) * _mean(actor, "U")
    ranged = weapon.kind == "ranged"
    awkward = (ranged and actor.place == target.place) or not skilled(actor, weapon)
    special = _effects(game, actor, target, weapon.hit) if weapon.hit else 0
    damage = special or _mean(actor, "W") + weapon.explodes / 2
    # A burst costs the next action too.
    shots = min(actor.slugs, ((weapon.die or 0) + 1) / 2) / 2 if option.burst else 1
    return _chance(actor, "DEX" if ranged else "STR", target, awkward) * damage * shots


def _use(game: RadHack, actor: Fighter, target: Fighter | None, option: Use) -> float:
    if ability := actor.ability(option.what):
        move = ability.moves[0]
        if move.name != option.mode:
            move = next(it for it in ability.moves if it.name == option.mode)
        worth = _effects(game, actor, target or actor, move.does)
        if not worth:
            return 0
        worth *= _focus(target)
        worth *= 1 if move.attack or actor.SEALED else _chance(actor, ability.stat, None)
        free = ability.reactive or ability.free
        return 40 if free and worth > 0 and actor.ability_die > 4 else worth * (not free)
    if isinstance(actor, Hero):
        item = actor.items[option.what]
        return _effects(game, actor, target or actor, item_move(item).does) - 0.5
    assert isinstance(actor, Creature)
    move = actor.move(option.what)
    return _effects(game, actor, target or actor, move.does) if move else 0


def _effects(game: RadHack, actor: Fighter, target: Fighter, effects: Iterable[Effect]) -> float:
    total = 0.0
    for effect in effects:
        if effect.when:
            continue
        if effect.to is None or effect.to == "second":
            total += _effect(game, actor, target, effect)
        elif effect.to == "self":
            total += _effect(game, actor, actor, effect)
        else:
            total += _area(game, actor, target, effect)
    return total


def _area(game: RadHack, actor: Fighter, target: Fighter, effect: Effect) -> float:
    near = game.around(actor.encounter, target.place, NEARBY)
    subjects = [it for it in near if effect.reaches(actor.side, it.side, it.machine)]
    subjects = [it for it in subjects if it is not actor or effect.to != "others"]
    return sum(_effect(game, actor, it, effect) for it in subjects)


def _effect(game: RadHack, actor: Fighter, subject: Fighter, effect: Effect) -> float:
    harm = -1 if subject.side == actor.side else 1
    if kind := effect.attack:
        awkward = kind == "ranged" and actor.place == subject.place
        special = _effects(game, actor, subject, effect.then) if effect.then else 0
        hit = special or harm * _mean(actor, "W")
        return _chance(actor, ATTACK_STATS[kind], subject, awkward) * hit
    if effect.then:
        return _effects(game, actor, subject, effect.then) / (effect.chance or 2)
    if effect.damage:
        return harm * _mean(actor, effect.damage)
    if effect.change == "hp" and isinstance(subject, Hero):
        urgent = 1.5 if subject.hp <= 4 else 0.4
        return -harm * urgent * min(subject.max_hp - subject.hp, _mean(actor, effect.by))
    if isinstance(gain := effect.gain, Condition) and harm < 0:
        return gain.ap * 0.7 + 3 * (gain.attacks - 1) + 3 * ("attacking" in gain.advantage)
    if isinstance(gain, str) and subject.status(gain):
        return 0
    return 4.0 if gain and harm > 0 else 0
