"""A fighter's options, the plainest first.

The commands' checks are made of parts: for the turn, the weapon, the target, the distance. Here
each part is asked once for all the commands that share it, and no rule is stated.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Final, TypeVar

from ...aggregates import NEUTRAL
from ...commands import Action, Command, legal
from ..combat.attacks import (
    Aim,
    Attack,
    Sweep,
    cannot_aim,
    cannot_single_out,
    cannot_sweep,
    cannot_wield,
    lacks_attack_dice,
    nearest,
    out_of_shot,
)
from ..combat.defence import Dodge, Parry, cannot_defend_fully
from ..combat.driving import Alight
from ..combat.movement import (
    Approach,
    Gait,
    Pace,
    Retreat,
    TakeOff,
    cannot_move,
    closing_in,
    gait_of,
    stride,
)
from ..gear.readying import DrawWeapon, Reload, Switch
from ..state.anatomy import HELD_WEAPON, Part
from ..state.fight import Fight
from ..state.fighter import Fighter
from ..state.gear import FISTS, Item
from ..state.wasteland import Wasteland
from ..turns import Declare, Pass, TurnAction, cannot_act, has_declared
from .care import care

Targets = tuple[str, ...]
Paces = tuple[Pace, ...]
A = TypeVar("A", bound=Action)

_PACES: Final[Paces] = ("step", "walk", "run")
_remembered = lru_cache(maxsize=4096)


def quarry(game: Wasteland, fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The opponents who stand or, for a robot in a frenzy, whoever is nearest."""
    names = nearest(game, fight, fighter) if fighter.frenzied else fight.opponents_of(fighter.side)
    return game.those(names, Fighter)


def in_a_fight(game: Wasteland, fight: Fight, fighter: Fighter) -> Iterator[Command]:
    unhindered = chain.from_iterable(_if_free_to_act(game, fight, fighter))
    if not cannot_act(game, fighter):
        return unhindered
    if cannot_act(game, fighter, "fighting") and cannot_act(game, fighter, "defending"):
        return iter((Pass(fighter.name),))
    return legal(game, unhindered)


def _if_free_to_act(game: Wasteland, fight: Fight, fighter: Fighter) -> Iterator[Iterable[Command]]:
    """The options, in groups, of one whose turn allows everything."""
    who, weapon, foes = fighter.name, fighter.weapon, quarry(game, fight, fighter)
    in_shot = _in_shot(fighter, weapon, foes)
    targets = _with_dice(game, fighter, weapon, in_shot)
    armed = weapon is not FISTS and fighter.usable(weapon)
    if armed:
        if not fighter.loaded(weapon):
            yield _unobstructed(game, fighter, [Reload(who)])
        yield _attacks(who, "", targets)
    else:
        yield _draws(game, fighter)
        for bare in fighter.bare_weapons():
            yield _attacks_with(game, fighter, bare, foes)
    if fighter.grounded:
        yield legal(game, [TakeOff(who)])
    first_approach, approaches, retreats = _moves(game, fight, fighter, foes)
    yield first_approach
    if in_shot and not cannot_aim(fight, fighter):
        yield _each(Aim, in_shot, who)
    for other in fighter.other_weapons if armed else ():
        if other.natural:
            yield _attacks_with(game, fighter, other, foes)
    yield _each(Pass, (who,))
    for other in fighter.other_weapons:
        if other.thrown:
            yield _attacks_with(game, fighter, other, foes)
    yield _special_attacks(game, fight, fighter, foes, in_shot, targets)
    yield approaches
    if not has_declared(fight, who):
        yield _each(Declare, (2, 3), who)
    full = (False,) if cannot_defend_fully(fight, fighter) else (False, True)
    for defences in (_each(Dodge, full, who), _each(Parry, full, who)):
        if not defences[0].obstacle(game, fighter):
            yield defences
    # Only somebody who is not aboard a vehicle can back away.
    yield retreats or _unobstructed(game, fighter, [Alight(who)])
    if armed:
        yield _draws(game, fighter)
    if weapon.rounds:
        yield _unobstructed(game, fighter, _each(Reload, fighter.spare_kinds(weapon), who))
    if len(weapon.modes) > 1:
        yield _unobstructed(game, fighter, _each(Switch, weapon.modes, who))
    yield care(game, fighter)
    if fight.bystanders and not fighter.frenzied:
        others = fight.on_their_feet() if fighter.side == NEUTRAL else fight.bystanders
        yield _unobstructed(game, fighter, _attacks(who, "", tuple(others)))


def _unobstructed(
    game: Wasteland, fighter: Fighter, actions: Iterable[TurnAction]
) -> list[TurnAction]:
    return [it for it in actions if not it.obstacle(game, fighter)]


@_remembered
def _each(kind: Callable[..., A], values: tuple[object, ...], *before: str) -> tuple[A, ...]:
    """A command for each of the values, which follows the fields `before`."""
    return tuple([kind(*before, value) for value in values])


def _draws(game: Wasteland, fighter: Fighter) -> list[TurnAction]:
    packed = [
        DrawWeapon(fighter.name, it.name)
        for it in fighter.other_weapons
        if not (it.natural or it.thrown) and fighter.usable(it)
    ]
    return _unobstructed(game, fighter, packed) if packed else []


def _in_shot(fighter: Fighter, weapon: Item, foes: list[Fighter]) -> Targets:
    if cannot_wield(fighter, weapon):
        return ()
    here = fighter.position
    near = [it.name for it in foes if not out_of_shot(weapon, abs(it.position - here), it.cover)]
    return tuple(near)


def _with_dice(
    game: Wasteland, fighter: Fighter, weapon: Item, targets: Targets, luck: bool = False
) -> Targets:
    """The targets that they have dice to attack.

    An aim only adds dice, so the target matters only to one who has none without it.
    """
    if not (targets and lacks_attack_dice(game, fighter, weapon, "", luck)):
        return targets
    return tuple([it for it in targets if not lacks_attack_dice(game, fighter, weapon, it, luck)])


def _targets(
    game: Wasteland, fighter: Fighter, weapon: Item, foes: list[Fighter], luck: bool = False
) -> Targets:
    return _with_dice(game, fighter, weapon, _in_shot(fighter, weapon, foes), luck)


def _attacks_with(
    game: Wasteland, fighter: Fighter, weapon: Item, foes: list[Fighter]
) -> tuple[Attack, ...]:
    targets = _targets(game, fighter, weapon, foes)
    return _attacks(fighter.name, fighter.name_for(weapon), targets) if targets else ()


@_remembered
def _attacks(who: str, weapon: str, targets: Targets) -> tuple[Attack, ...]:
    return tuple([Attack(who, target, "", weapon) for target in targets])


def _special_attacks(
    game: Wasteland,
    fight: Fight,
    fighter: Fighter,
    foes: list[Fighter],
    in_shot: Targets,
    targets: Targets,
) -> list[Action]:
    """V.A.T.S., Luck and sweeps. `in_shot` and `targets` are those of the weapon in hand."""
    who, ready = fighter.name, fighter.ready_weapons()
    ways: list[tuple[Item, bool, Targets]] = []
    for arm in ready:
        hit = targets if arm is fighter.weapon else _targets(game, fighter, arm, foes)
        ways.append((arm, False, hit))
    if fighter.luck_points:
        ways.append((ready[0], True, _targets(game, fighter, ready[0], foes, luck=True)))
    swept = in_shot if in_shot and not cannot_sweep(fighter) else ()
    attacks: list[Action] = []
    for foe in foes:
        for arm, luck, hit in ways:
            if foe.name in hit:
                called = fighter.name_for(arm)
                attacks += _at_locations(who, arm, called, luck, foe.name, foe.parts, foe.held)
        if foe.name in swept:
            attacks.append(Sweep(who, (foe.name,), None if who in fight.declared else 2))
    return attacks


@_remembered
def _at_locations(
    who: str, weapon: Item, called: str, luck: bool, target: str, parts: tuple[Part, ...], held: str
) -> tuple[Attack, ...]:
    """Luck goes on a plain attack, or on one at the first location."""
    locations = ("", parts[0].name) if luck else (*[it.name for it in parts], HELD_WEAPON)
    return tuple(
        Attack(who, target, it, called, luck)
        for it in locations
        if not (it and cannot_single_out(it, weapon, target, held))
    )


def _moves(
    game: Wasteland, fight: Fight, fighter: Fighter, foes: list[Fighter]
) -> tuple[list[Approach], list[Approach], tuple[Retreat, ...]]:
    """The walk to the closest foe, which is the plainest move, the other approaches, and the
    retreats."""
    if not foes or cannot_move(game, fighter):
        return [], [], ()
    who, gait, distances = fighter.name, gait_of(game, fighter), fighter.distances_to(foes)
    closest = foes[distances.index(min(distances))]
    first: list[Approach] = []
    others: list[Approach] = []
    for foe, metres in zip(foes, distances, strict=True):
        paces = _paces_towards(gait, metres)
        if foe is closest and "walk" in paces:
            first += _each(Approach, ("walk",), who, foe.name)
            paces = tuple([it for it in paces if it != "walk"])
        others += _each(Approach, paces, who, foe.name)
    threatened = fight.opponents_of(fighter.side)
    return first, others, _each(Retreat, _paces_back(gait), who) if threatened else ()


@_remembered
def _paces_towards(gait: Gait, metres: int) -> Paces:
    return tuple(
        it for it in _PACES if not gait.cannot_cover(closing_in(0, metres, gait.speed, it))
    )


@_remembered
def _paces_back(gait: Gait) -> Paces:
    """Options back away, but do not run."""
    return tuple(it for it in _PACES[:2] if not gait.cannot_cover(stride(gait.speed, it)))
