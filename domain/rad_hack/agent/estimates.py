"""What each of somebody's weapons, abilities and moves is good for, in points of damage."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct, structs

from ..book.amounts import read_amount, read_duration
from ..book.effects import ATTACK_STATS, STATS, Condition, Effect, Move, Stat, Tags
from ..book.entries import Ability, Item
from ..combat.weapons import ORDINARY, hit_with
from ..core.burdens import skilled
from ..core.throws import terms_of
from ..effects.scene import PLAIN_HIT
from ..effects.using import is_psionic
from ..state.catalogues import CONDITIONS
from ..state.creature import Creature
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.wasteland import Wasteland
from .candidates import arms_of, usable

Benefit = Literal["harm", "hindrance", "healing", "boon"]

_TURNS = 2
"""How many turns a lasting effect is expected to matter for, as fights are short."""
_NUISANCE = 0.1
"""The worth of spoiling somebody's rations: better than standing idle, and no more."""
_MOST_REMEMBERED = 1024


class Gain(Struct, frozen=True, gc=False):
    kind: Benefit
    size: float
    """Points of damage or healing. For a hindrance, it is the subject's turns that are lost."""
    aim: Effect | None
    """The effect that turns it on its user or on an area, if one does."""
    condition: Condition | None = None
    """It is worth nothing to one who has this already."""


class Deed(Struct, frozen=True, gc=False):
    """One way to spend an action."""

    verb: Literal["attack", "burst", "use"]
    name: str
    mode: str
    move: Move
    source: Ability | Item | None
    stat: Stat | None
    """What a character must pass for it to work."""
    shot: bool
    unskilled: bool
    spares_machines: bool
    gains: tuple[Gain, ...]


_repertoires: dict[object, list[Deed]] = {}


def repertoire(game: Wasteland, fighter: Fighter) -> list[Deed]:
    """All that they can do which is good for anything. It changes only with gear and abilities."""
    own: object = fighter.moves if isinstance(fighter, Creature) else ()
    if isinstance(fighter, Hero):
        own = fighter.calling, fighter.arms, fighter.weapon, *fighter.items.values()
    key = own, fighter.level, fighter.abilities, game.content, game.house.flat_enemy_damage
    deeds = _repertoires.get(key)
    if deeds is None:
        if len(_repertoires) >= _MOST_REMEMBERED:
            _repertoires.clear()
        deeds = _repertoires[key] = [it for it in _deeds(game, fighter) if it.gains]
    return deeds


def _deeds(game: Wasteland, fighter: Fighter) -> Iterator[Deed]:
    def deed(
        verb: Literal["attack", "burst", "use"],
        source: Ability | Item | None,
        name: str,
        mode: str,
        move: Move,
    ) -> Deed:
        tested = source.stat if isinstance(source, Ability) else None
        weapon = source if isinstance(source, Item) and verb != "use" else None
        return Deed(
            verb,
            name,
            mode,
            move,
            source,
            ATTACK_STATS[move.attack] if move.attack else tested,
            move.attack == "ranged",
            isinstance(fighter, Hero) and weapon is not None and not skilled(fighter, weapon),
            move.organic or is_psionic(source),
            tuple(_gains(game, fighter, name, move.does, 1, None)),
        )

    if isinstance(fighter, Hero):
        for name, weapon in arms_of(fighter):
            kind = "ranged" if weapon and weapon.kind == "ranged" else "melee"
            does = (Effect(kind, then=hit_with(weapon)),)
            move = Move(does, "", "foe", weapon.range if weapon else "close")
            yield deed("attack", weapon, name, "", move)
            if weapon and weapon.auto:
                yield deed("burst", weapon, name, "", move)
    elif isinstance(fighter, Creature):
        for move in [it for it in fighter.moves if it.target == "foe"] or [ORDINARY]:
            yield deed("attack", None, move.name, "", move)
    for source, name, mode, move in usable(fighter):
        if isinstance(source, Item) and source.kind == "drug" and source.trait:
            yield deed("use", source, name, mode, Move((*move.does, Effect(gain=source.high))))
        else:
            yield deed("use", source, name, mode, move)


def _gains(
    game: Wasteland,
    owner: Fighter,
    what: str,
    effects: Iterable[Effect],
    share: float,
    given: Effect | None,
) -> Iterator[Gain]:
    """`share` is how likely these effects are to happen, once the deed's own roll has passed."""
    for effect in effects:
        aim = effect if effect.to and effect.to != "second" else given
        if effect.when:
            continue
        if effect.attack:
            yield from _gains(game, owner, what, effect.then or PLAIN_HIT, share, aim)
        elif effect.then:
            yield from _gains(game, owner, what, effect.then, share / (effect.chance or 2), aim)
        elif effect.damage:
            yield Gain("harm", share * mean(game, owner, effect.damage, effect.flags), aim)
        elif effect.change:
            by = share * mean(game, owner, effect.by)
            if effect.change == "hp":
                yield Gain("healing" if by > 0 else "harm", abs(by), aim)
            elif by < 0 and effect.change != "place":
                yield Gain("harm", -by / 2 if effect.change in STATS else _NUISANCE, aim)
        elif it := _condition(game, effect, what):
            later = _gains(
                game, owner, what, (*it.each_moment * _TURNS, *it.each_minute, *it.after), 1, aim
            )
            harm = sum(gain.size for gain in later if gain.kind == "harm") / (2 if it.poison else 1)
            sizes: dict[Benefit, float] = {
                "harm": harm,
                "hindrance": _turns_lost(it),
                "boon": _boon(it),
            }
            yield from (Gain(kind, share * size, aim, it) for kind, size in sizes.items() if size)


def _condition(game: Wasteland, effect: Effect, what: str) -> Condition | None:
    gain = effect.gain
    it = (
        CONDITIONS.find(game, "Venom" if gain == "poison" else gain)
        if isinstance(gain, str)
        else gain
    )
    return it and structs.replace(it, name=it.name or what, lasts=effect.lasts or it.lasts)


def _turns(condition: Condition) -> float:
    if not condition.lasts:
        return 1 if condition.until in (*STATS, "used", "turn") else _TURNS
    amount, unit = read_duration(condition.lasts)
    return min(_TURNS, unit * (amount.flat + sum(amount.dice)))


def _turns_lost(it: Condition) -> float:
    if {"actions", "attacks"} & {*it.stops}:
        return _turns(it)
    return _turns(it) / 2 if {"any", "attacking"} & {*it.disadvantage} else 0


def _boon(it: Condition) -> float:
    edges = len({"any", "attacking", "defending", "STR", "DEX"} & {*it.advantage})
    return _turns(it) * (it.ap / 6 + 1.5 * (it.attacks - 1) + edges)


def mean(game: Wasteland, owner: Fighter, text: str | int, flags: Tags = ()) -> float:
    amount = read_amount(text)
    dice, added = terms_of(game, amount, owner)
    rolled = sum(sides + 1 for sides in dice) / 2
    rolled *= 1.2 ** len({"explode", "best of 2"} & {*flags})
    return (rolled + sum(number for _, number in added)) * amount.times / amount.over
