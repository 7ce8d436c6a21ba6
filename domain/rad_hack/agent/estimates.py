"""What each of somebody's weapons, abilities and moves is good for, in points of damage."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Literal

from msgspec import Struct, structs

from ..book.amounts import MINUTE, read_amount, read_duration
from ..book.effects import (
    ATTACK_STATS,
    ORDINARY_HIT,
    STATS,
    USUAL_POISON,
    Condition,
    Effect,
    Move,
    Tags,
)
from ..book.entries import Ability, Item
from ..combat.weapons import BARE_HANDS, ORDINARY, arms_of, blow_with
from ..core.burdens import skilled
from ..core.throws import own_amount
from ..effects.using import is_psionic
from ..state.catalogues import CONDITIONS
from ..state.creature import Creature
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.wasteland import Wasteland
from .options import worth_using

Benefit = Literal["harm", "hindrance", "healing", "boon", "edge"]
Verb = Literal["attack", "burst", "use"]

_TURNS = 2
"""How many turns a lasting effect is expected to matter for, as fights are short."""
_NUISANCE = 0.1
"""The worth of spoiling somebody's rations: better than standing idle, and no more."""
_MOST_REMEMBERED = 1024
_IN_COMBAT = frozenset({"any", "attacking", "defending", "STR", "DEX"})


class Payoff(Struct, frozen=True, gc=False):
    kind: Benefit
    size: float
    """Points of damage or healing. For a hindrance, it is the subject's turns that are lost, and
    for an edge, which lasts all the fight, the share of a turn that each of theirs gains."""
    aim: Effect | None
    """The effect that turns it on its user or on an area, if one does."""
    condition: Condition | None = None
    """It is worth nothing to one who has this already."""


class Deed(Struct, frozen=True, gc=False):
    """One way to spend an action."""

    verb: Verb
    name: str
    mode: str
    move: Move
    source: Ability | Item | None
    share: float
    """How much of its gains it should bring an action, for its chance of working above all."""
    shot: bool
    spares_machines: bool
    gains: tuple[Payoff, ...]
    only_hinders: bool


Ranked = tuple[float, Deed, Fighter | None]
"""A deed with its worth, and its target if that has been chosen."""


class Repertoire(Struct, frozen=True, gc=False):
    strikes: list[Ranked]
    """The deeds that just hurt one foe, the best first. Their worth is always the same."""
    ploys: list[Deed]
    """Those whose worth depends on how the fight stands."""


_repertoires: dict[object, Repertoire] = {}


def repertoire(game: Wasteland, fighter: Fighter) -> Repertoire:
    """All that they can do that is good for anything, worked out anew when their sheet changes."""
    key: object = fighter.level, fighter.abilities, game.content
    if type(fighter) is Hero:
        gear, stats = tuple(fighter.items.values()), tuple(fighter.stats.values())
        key = key, fighter.calling, fighter.arms, fighter.weapon, gear, stats
    elif type(fighter) is Creature:
        key = key, fighter.moves, game.house.flat_enemy_damage
    known = _repertoires.get(key)
    if known is None:
        if len(_repertoires) >= _MOST_REMEMBERED:
            _repertoires.clear()
        known = _repertoires[key] = _sort([*_deeds(game, fighter)])
    return known


def _sort(deeds: list[Deed]) -> Repertoire:
    strikes: list[Ranked] = []
    ploys: list[Deed] = []
    for deed in deeds:
        plain = [it for it in deed.gains if it.kind == "harm" and not (it.aim or it.condition)]
        consumed = deed.verb == "use" and isinstance(deed.source, Item)
        if plain and len(plain) == len(deed.gains) and deed.move.target == "foe" and not consumed:
            strikes.append((deed.share * sum(it.size for it in plain), deed, None))
        elif deed.gains:
            ploys.append(deed)
    return Repertoire(sorted(strikes, key=itemgetter(0), reverse=True), ploys)


def _deeds(game: Wasteland, fighter: Fighter) -> Iterator[Deed]:
    if type(fighter) is Hero:
        for name, weapon in arms_of(fighter):
            kind, hit = blow_with(weapon)
            move = Move((Effect(kind, then=hit),), "", "foe", (weapon or BARE_HANDS).range)
            for verb in ("attack", "burst") if weapon and weapon.auto else ("attack",):
                yield _deed(game, fighter, verb, weapon, name, "", move)
    elif type(fighter) is Creature:
        moves = [it for it in fighter.moves if it.target == "foe"] or [ORDINARY]
        for move in moves:
            # An only attack is always the usual one, which the options do not name.
            yield _deed(game, fighter, "attack", None, move.name if moves[1:] else "", "", move)
    for source, name, mode, move in worth_using(fighter):
        yield _deed(game, fighter, "use", source, name, mode, move)


def _deed(
    game: Wasteland,
    owner: Fighter,
    verb: Verb,
    source: Ability | Item | None,
    name: str,
    mode: str,
    move: Move,
) -> Deed:
    share, does = 0.5 if move.attack else 1.0, move.does
    if type(owner) is Hero:
        tested = source.stat if isinstance(source, Ability) else None
        if stat := ATTACK_STATS[move.attack] if move.attack else tested:
            share = chance_under(owner.stats[stat])
        if isinstance(source, Item) and verb != "use":
            # An unskilled weapon in hand gives Disadvantage on defence too.
            share *= 1 if skilled(owner, source) else share / 2
            # A burst is half its quality die of shots, and clearing a jam costs an action.
            share *= ((source.die or 0) + 1) / 4 if verb == "burst" else 0.5 if source.jammed else 1
        elif isinstance(source, Item) and source.kind == "drug":
            does += (Effect(gain=structs.replace(source.high, name=name)),)
    gains = tuple(_gains(game, owner, move.name if source is None else name, does, 1, None))
    spares_machines = (
        move.organic or is_psionic(source) or (isinstance(source, Item) and source.kind == "drug")
    )
    return Deed(
        verb,
        name,
        mode,
        move,
        source,
        share,
        move.attack == "ranged",
        spares_machines,
        gains,
        all(it.kind == "hindrance" for it in gains),
    )


def chance_under(score: int) -> float:
    return min(19, max(1, score - 1)) / 20


def _gains(
    game: Wasteland,
    owner: Fighter,
    what: str,
    effects: Iterable[Effect],
    share: float,
    given: Effect | None,
) -> Iterator[Payoff]:
    """`share` is how likely these effects are to happen, once the deed's own roll has passed."""
    for effect in effects:
        aim = effect if effect.to and effect.to != "second" else given
        if effect.when:
            continue
        if effect.attack:
            yield from _gains(game, owner, what, effect.then or ORDINARY_HIT, share, aim)
        elif effect.then:
            yield from _gains(game, owner, what, effect.then, share / (effect.chance or 2), aim)
        elif effect.damage:
            yield Payoff("harm", share * mean(game, owner, effect.damage, effect.flags), aim)
        elif effect.change:
            by = share * mean(game, owner, effect.by)
            if effect.change == "hp" and by:
                yield Payoff("healing" if by > 0 else "harm", abs(by), aim)
            elif by < 0 and effect.change != "place":
                yield Payoff("harm", -by / 2 if effect.change in STATS else _NUISANCE, aim)
        elif it := _condition(game, effect, what):
            later = (*it.each_moment * _TURNS, *it.each_minute, *it.after)
            harm = sum(mean(game, owner, tick.damage) for tick in later if tick.damage)
            sizes: dict[Benefit, float] = {
                "harm": harm / 2 if it.poison else harm,
                "hindrance": _turns_lost(it),
                "boon": _boon(it),
                "edge": _edge(owner, it),
            }
            yield from (Payoff(kind, share * size, aim, it) for kind, size in sizes.items() if size)


def _condition(game: Wasteland, effect: Effect, what: str) -> Condition | None:
    gain = effect.gain
    it = (
        CONDITIONS.find(game, USUAL_POISON if gain == "poison" else gain)
        if isinstance(gain, str)
        else gain
    )
    return it and structs.replace(it, name=it.name or what, lasts=effect.lasts or it.lasts)


def _turns(condition: Condition) -> float:
    if not condition.lasts:
        return 1 if condition.until in (*STATS, "used", "turn") else _TURNS
    many, unit = read_duration(condition.lasts)
    amount = read_amount(many)
    return min(_TURNS, unit * (amount.flat + sum(amount.dice)))


def _turns_lost(it: Condition) -> float:
    if it.until == "woken":
        return 1  # That of the friend who wakes them.
    if {"actions", "attacks"} & {*it.stops}:
        return _turns(it)
    return _turns(it) / 2 if {"any", "attacking"} & {*it.disadvantage} else 0


def _outlasts_a_fight(it: Condition) -> bool:
    return it.until == "fight" or (bool(it.lasts) and read_duration(it.lasts)[1] >= MINUTE)


def _edge(owner: Fighter, it: Condition) -> float:
    """Advantage lands about half as many blows again, and turns aside as many."""
    if not _outlasts_a_fight(it):
        return 0
    weapon = owner.weapon_called(owner.weapon) if type(owner) is Hero else None
    kind, _ = blow_with(weapon)
    helps = (
        {"any", ATTACK_STATS[kind], role} & {*it.advantage} for role in ("attacking", "defending")
    )
    return sum(map(bool, helps)) / 2


def _boon(it: Condition) -> float:
    edges = 0 if _outlasts_a_fight(it) else len(_IN_COMBAT & {*it.advantage})
    return _turns(it) * (it.ap / 6 + 1.5 * (it.attacks - 1) + edges)


def mean(game: Wasteland, owner: Fighter, text: str | int, flags: Tags = ()) -> float:
    own = own_amount(game, text, owner)
    rolled = (sum(own.dice) + len(own.dice)) / 2
    if flags:
        rolled *= 1.2 ** len({"explode", "best of 2"} & {*flags})
    return (rolled + own.bonus) * own.amount.times / own.amount.over
