"""What a fighter can do now, the plainest first.

A turn has dozens of options, and a `check` of each would take most of a playtest's time. So the
everyday ones are listed from what a few facts allow, and only the rare ones are put to `check`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter
from typing import TYPE_CHECKING

from ..events import Fact
from .anatomy import HELD_WEAPON, Part
from .attacks import Aim, Attack, Sweep, can_attack, in_range, nearest
from .care import care
from .defence import Dodge, Parry, parry_skill
from .fighter import Fighter
from .gear import AMMO, FISTS, Item, spare
from .inventory import Draw, Reload, Switch
from .movement import Approach, Retreat, TakeOff
from .rolls import has_dice
from .turns import Declare, Deed, Pass, allowed
from .vehicles import Alight, vehicle_of

if TYPE_CHECKING:
    from .fight import Fight
    from .game import Fallout


def in_a_fight(game: Fallout, fight: Fight) -> Iterator[Deed]:
    """Most turns of a simulation take the first attack, so the rest is listed only on demand."""
    fighter: Fighter = game.named[fight.waiting[0]]
    if not _constrained(game, fighter):
        weapon = fighter.weapon()
        if weapon is not FISTS and fighter.loaded(weapon) and can_attack(game, fighter, weapon):
            for foe in fight.party if fighter.sealed else fight.foes:
                if in_range(fighter, weapon, game.named[foe]):
                    return chain((Attack(fighter.name, foe),), _AfterTheFirst(game, fight))
    return every_option(game, fight)


class _AfterTheFirst(Fact):
    """Quicker to leave unread than a generator."""

    game: Fallout
    fight: Fight

    def __iter__(self) -> Iterator[Deed]:
        return islice(every_option(self.game, self.fight), 1, None)


def every_option(game: Fallout, fight: Fight) -> Iterator[Deed]:
    fighter: Fighter = game.named[fight.waiting[0]]
    foes = fight.party if fighter.sealed else fight.foes
    if not _constrained(game, fighter):
        return chain.from_iterable(_deeds(game, fight, fighter, foes))
    if fighter.under("winded", game):
        return iter((Pass(fighter.name),))
    if "inhibitor" in fighter.hampered:
        foes = nearest(game, fight, fighter)
    return allowed(game, chain.from_iterable(_deeds(game, fight, fighter, foes)))


def _constrained(game: Fallout, fighter: Fighter) -> bool:
    """Whether `turn_of` may refuse some kinds of deed."""
    effects = fighter.effects
    if "winded" in effects and fighter.under("winded", game):
        return True
    return "on the defensive" in effects or "inhibitor" in fighter.hampered


class _Against(Fact):
    """The commands with which one fighter can go for another. They are made once."""

    attack: Attack
    aim: Aim
    vats: tuple[Attack, ...]
    lucky: tuple[Attack, ...]
    sweep: Sweep
    declared_sweep: Sweep
    """Its bursts are the actions that are left."""
    step: Approach
    walk: Approach
    run: Approach


@lru_cache(maxsize=1024)
def _against(who: str, foe: str, parts: tuple[Part, ...], armed: bool) -> _Against:
    locations = [part.name for part in parts] + [HELD_WEAPON] * armed
    return _Against(
        Attack(who, foe),
        Aim(who, foe),
        tuple(Attack(who, foe, it) for it in locations),
        (Attack(who, foe, luck=True), Attack(who, foe, locations[0], luck=True)),
        Sweep(who, (foe,), 2),
        Sweep(who, (foe,)),
        Approach(who, foe, "step"),
        Approach(who, foe),
        Approach(who, foe, "run"),
    )


def _deeds(
    game: Fallout, fight: Fight, fighter: Fighter, foes: list[str]
) -> Iterator[Sequence[Deed]]:
    """The options of a fighter who is free to do any kind of deed, a group at a time."""
    who, weapon = fighter.name, fighter.weapon()
    actions, moved = fight.declared.get(who, 0), who in fight.moved
    aboard, loaded = vehicle_of(game, fighter), fighter.loaded(weapon)
    armed = weapon is not FISTS and (loaded or fighter.usable(weapon))
    if not armed:
        yield _draws(fighter)
        yield _bare_attacks(game, fighter, foes, None)
    elif not loaded:
        yield (Reload(who),)

    targets: list[_Against] = []
    gaps: list[tuple[int, _Against]] = []
    for name in foes:
        foe: Fighter = game.named[name]
        against = _against(who, name, foe.parts, foe.held != "")
        gaps.append((abs(foe.position - fighter.position), against))
        if loaded and in_range(fighter, weapon, foe):
            targets.append(against)
    attacks, aims, special = _attacks(game, fighter, weapon, targets, actions > 0)
    if armed:
        yield attacks
    if fighter.grounded:
        yield (TakeOff(who),)
    walks = bool(foes) and not moved and aboard is None
    metres, closest = min(gaps, key=itemgetter(0)) if walks else (0, None)
    if closest and metres > 1:
        yield (closest.walk,)

    if weapon.range and "single" in weapon.modes and actions < 2 and not moved:
        yield aims
    if armed:
        yield _bare_attacks(game, fighter, foes, weapon)
    yield (Pass(who),)
    yield special
    speed = fighter.speed if walks else 0
    if walks:
        yield _approaches(gaps, closest, speed, has_dice(game, fighter, "athlete"))
    dodges = has_dice(game, fighter, "acrobat") or has_dice(game, fighter, "athlete")
    parries = has_dice(game, fighter, parry_skill(fighter))
    yield _stances(who, actions, dodges, parries, speed)
    if aboard:
        yield (Alight(who),)
    if armed:
        yield _draws(fighter)
    if weapon.rounds:
        yield _readying(fighter, weapon)
    yield care(game, fighter)


def _attacks(
    game: Fallout, fighter: Fighter, weapon: Item, targets: list[_Against], declared: bool
) -> tuple[list[Deed], list[Deed], list[Deed]]:
    """With the weapon in hand: the plain attacks, the aims, and V.A.T.S., Luck and sweeps."""
    plain: list[Deed] = []
    aims: list[Deed] = []
    special: list[Deed] = []
    able = can_attack(game, fighter, weapon)
    sweeps = weapon.rounds > 0 and fighter.mode_of(weapon) == "burst"
    for it in targets:
        aims.append(it.aim)
        if able or can_attack(game, fighter, weapon, it.aim.target):
            plain.append(it.attack)
            special += it.vats
        if fighter.luck_points and (able or can_attack(game, fighter, weapon, it.aim.target, True)):
            special += it.lucky
        if sweeps:
            special.append(it.declared_sweep if declared else it.sweep)
    return plain, aims, special


def _bare_attacks(game: Fallout, fighter: Fighter, foes: list[str], but: Item | None) -> list[Deed]:
    """With natural weapons, or else with fists."""
    deeds: list[Deed] = []
    natural = [it for it in fighter.items.values() if it.natural and fighter.usable(it)]
    for weapon in natural or (FISTS,):
        if weapon is but or not fighter.loaded(weapon):
            continue
        for foe in foes:
            near = in_range(fighter, weapon, game.named[foe])
            if near and can_attack(game, fighter, weapon, foe):
                called = "" if weapon is fighter.weapon() else weapon.name
                deeds.append(Attack(fighter.name, foe, "", called))
    return deeds


def _approaches(
    gaps: list[tuple[int, _Against]], closest: _Against | None, speed: int, runs: bool
) -> list[Deed]:
    """The walk to the closest foe has come earlier."""
    deeds: list[Deed] = []
    for metres, it in gaps:
        if metres > 1:
            if speed > 1:
                deeds.append(it.step)
            if it is not closest:
                deeds.append(it.walk)
            if runs or metres - 1 <= speed:
                deeds.append(it.run)
    return deeds


@lru_cache(maxsize=1024)
def _stances(who: str, actions: int, dodges: bool, parries: bool, speed: int) -> tuple[Deed, ...]:
    """Declaring, defending and backing away. One who cannot walk now has a `speed` of 0."""
    fully = (False, True) if actions < 2 else (False,)
    return (
        *[Declare(who, it) for it in (2, 3) if not actions],
        *[Dodge(who, it) for it in fully if dodges],
        *[Parry(who, it) for it in fully if parries],
        *[Retreat(who, "step")] * (speed > 1),
        *[Retreat(who)] * (speed > 0),
    )


def _draws(fighter: Fighter) -> list[Deed]:
    return [
        Draw(fighter.name, it.name)
        for it in fighter.items.values()
        if it.skill and not it.natural and it.name != fighter.held and fighter.usable(it)
    ]


def _readying(fighter: Fighter, gun: Item) -> list[Deed]:
    deeds: list[Deed] = []
    name, stock = gun.name, fighter.stock
    full_of = fighter.ammo.get(name, "standard") if stock[name] == gun.rounds else None
    for ammo in AMMO:
        if ammo != full_of and stock.get(spare(name, ammo)):
            deeds.append(Reload(fighter.name, ammo))
    if len(gun.modes) > 1:
        deeds += [Switch(fighter.name, it) for it in gun.modes if it != fighter.mode_of(gun)]
    return deeds
