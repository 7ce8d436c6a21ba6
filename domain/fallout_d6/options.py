"""What a fighter can do now, the plainest first.

A turn has dozens of options, and a `check` of each would take most of a playtest's time. So the
everyday ones are listed from what a few facts allow, and only the rare ones are put to `check`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING

from ..events import Fact
from ..refusal import Refused
from .anatomy import HELD_WEAPON, Part
from .attacks import Aim, Attack, Sweep, can_attack, in_range, nearest
from .crippling import curable
from .defence import Dodge, Parry, parry_skill
from .fighter import Fighter
from .gear import AMMO, FISTS, Item, spare
from .inventory import Draw, Reload, Switch
from .medicine import Use
from .movement import Approach, Retreat, TakeOff
from .rolls import has_dice
from .treatment import Defuse, Doctor, FirstAid, Repair, Revive, care_of, had_today
from .turns import Declare, Deed, Pass, within_reach
from .vehicles import Alight, Car, vehicle_of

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
    return _checked(game, chain.from_iterable(_deeds(game, fight, fighter, foes)))


def between_fights(game: Fallout, hero: Fighter) -> Iterator[Deed]:
    return _checked(game, (*_care(game, hero), Reload(hero.name)))


def _constrained(game: Fallout, fighter: Fighter) -> bool:
    """Whether `turn_of` may refuse some kinds of deed."""
    effects = fighter.effects
    if "winded" in effects and fighter.under("winded", game):
        return True
    return "on the defensive" in effects or "inhibitor" in fighter.hampered


def _checked(game: Fallout, deeds: Iterable[Deed]) -> Iterator[Deed]:
    for deed in deeds:
        try:
            deed.check(game)
        except Refused:
            continue
        yield deed


class _Against(Fact):
    """The commands with which one fighter can go for another. They are made once."""

    aim: Aim
    locations: tuple[Attack, ...]
    weapon: Attack
    lucky: tuple[Attack, ...]
    sweep: Sweep
    declared_sweep: Sweep
    step: Approach
    walk: Approach
    run: Approach


@lru_cache(maxsize=1024)
def _against(who: str, foe: str, parts: tuple[Part, ...]) -> _Against:
    return _Against(
        Aim(who, foe),
        tuple(Attack(who, foe, part.name) for part in parts),
        Attack(who, foe, HELD_WEAPON),
        (Attack(who, foe, luck=True), Attack(who, foe, parts[0].name, luck=True)),
        Sweep(who, (foe,), 2),
        Sweep(who, (foe,)),
        Approach(who, foe, "step"),
        Approach(who, foe),
        Approach(who, foe, "run"),
    )


def _deeds(
    game: Fallout, fight: Fight, fighter: Fighter, names: list[str]
) -> Iterator[Sequence[Deed]]:
    """The options of a fighter who is free to do any kind of deed, a group at a time."""
    who, weapon = fighter.name, fighter.weapon()
    foes: list[Fighter] = [game.named[name] for name in names]
    targets = _targets(fighter, weapon, foes)
    armed = weapon is not FISTS and fighter.usable(weapon)
    if not armed:
        yield _draws(fighter)
        yield _bare_attacks(game, fighter, foes, None)
    elif fighter.loaded(weapon):
        yield _attacks(game, fighter, weapon, targets, "")
    else:
        yield (Reload(who),)
    if fighter.grounded:
        yield (TakeOff(who),)

    aboard, moved = vehicle_of(game, fighter), who in fight.moved
    gaps = {} if moved or aboard else {it.name: abs(it.position - fighter.position) for it in foes}
    closest = min(gaps, key=gaps.__getitem__) if gaps else ""
    if gaps and gaps[closest] > 1:
        yield (Approach(who, closest),)

    against = {it.name: _against(who, it.name, it.parts) for it in foes}
    actions = fight.declared.get(who, 0)
    if weapon.range and "single" in weapon.modes and actions < 2 and not moved:
        yield [against[it.name].aim for it in targets]
    if armed:
        yield _bare_attacks(game, fighter, foes, weapon)
    yield (Pass(who),)
    if targets:
        yield _special_attacks(game, fighter, targets, against, actions > 0)
    if gaps:
        yield _approaches(game, fighter, gaps, closest, against)
    dodges = has_dice(game, fighter, "acrobat") or has_dice(game, fighter, "athlete")
    yield _stances(who, actions, dodges, has_dice(game, fighter, parry_skill(fighter)))
    if gaps:
        yield (Retreat(who, "step"), Retreat(who)) if fighter.speed > 1 else (Retreat(who),)
    if aboard:
        yield (Alight(who),)
    if armed:
        yield _draws(fighter)
    if weapon.rounds:
        yield _readying(fighter, weapon)
    yield _care(game, fighter)


def _targets(fighter: Fighter, weapon: Item, foes: list[Fighter]) -> list[Fighter]:
    return [it for it in foes if in_range(fighter, weapon, it)] if fighter.loaded(weapon) else []


def _attacks(
    game: Fallout, fighter: Fighter, weapon: Item, targets: list[Fighter], called: str
) -> list[Deed]:
    able = bool(targets) and can_attack(game, fighter, weapon)
    return [
        Attack(fighter.name, it.name, "", called)
        for it in targets
        if able or can_attack(game, fighter, weapon, it.name)
    ]


def _bare_attacks(
    game: Fallout, fighter: Fighter, foes: list[Fighter], but: Item | None
) -> list[Deed]:
    deeds: list[Deed] = []
    natural = [it for it in fighter.items.values() if it.natural and fighter.usable(it)]
    for weapon in natural or (FISTS,):
        if weapon is not but and (targets := _targets(fighter, weapon, foes)):
            called = "" if weapon is fighter.weapon() else weapon.name
            deeds += _attacks(game, fighter, weapon, targets, called)
    return deeds


def _special_attacks(
    game: Fallout,
    fighter: Fighter,
    targets: list[Fighter],
    against: dict[str, _Against],
    declared: bool,
) -> list[Deed]:
    """V.A.T.S., Luck and sweeps."""
    deeds: list[Deed] = []
    weapon = fighter.weapon()
    able = can_attack(game, fighter, weapon)
    sweeps = weapon.rounds > 0 and fighter.mode_of(weapon) == "burst"
    for target in targets:
        its = against[target.name]
        if able or can_attack(game, fighter, weapon, target.name):
            deeds += its.locations
            if target.held:
                deeds.append(its.weapon)
        if fighter.luck_points and (able or can_attack(game, fighter, weapon, target.name, True)):
            deeds += its.lucky
        if sweeps:
            deeds.append(its.declared_sweep if declared else its.sweep)
    return deeds


def _approaches(
    game: Fallout,
    fighter: Fighter,
    gaps: dict[str, int],
    closest: str,
    against: dict[str, _Against],
) -> list[Deed]:
    """The walk to the closest foe has come earlier."""
    deeds: list[Deed] = []
    speed, runs = fighter.speed, has_dice(game, fighter, "athlete")
    for foe, metres in gaps.items():
        if metres > 1:
            its = against[foe]
            if speed > 1:
                deeds.append(its.step)
            if foe != closest:
                deeds.append(its.walk)
            if runs or metres - 1 <= speed:
                deeds.append(its.run)
    return deeds


@lru_cache(maxsize=1024)
def _stances(who: str, actions: int, dodges: bool, parries: bool) -> tuple[Deed, ...]:
    fully = (False, True) if actions < 2 else (False,)
    return (
        *[Declare(who, it) for it in (2, 3) if not actions],
        *[Dodge(who, it) for it in fully if dodges],
        *[Parry(who, it) for it in fully if parries],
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
    for mode in gun.modes:
        if mode != fighter.mode_of(gun):
            deeds.append(Switch(fighter.name, mode))
    return deeds


def _care(game: Fallout, fighter: Fighter) -> list[Deed]:
    """Treatment for those in reach who visibly need it."""
    deeds: list[Deed] = []
    cars: list[Car] = []
    who, here = fighter.name, (fighter.encounter, "")
    medicines = [it for it in fighter.items.values() if it.is_medicine and fighter.stock[it.name]]
    for other in game.named.values():
        if type(other) is Car:
            cars.append(other)
        elif type(other) is Fighter and not other.hidden:
            if "overheating" in other.effects:
                deeds += _checked(game, [Defuse(who, other.name)])
            if other.side != fighter.side or other.encounter not in here:
                continue
            if not within_reach(fighter, other):
                continue
            if not other.dead:
                deeds += _treatments(game, fighter, other, medicines)
            elif who not in other.rescuers:
                deeds += _checked(game, [Revive(who, other.name)])
    for car in cars:
        if car.health < car.full_health and within_reach(fighter, car):
            deeds += _checked(game, [Defuse(who, car.name), Repair(who, car.name)])
    return deeds


def _treatments(
    game: Fallout, healer: Fighter, patient: Fighter, medicines: list[Item]
) -> list[Deed]:
    deeds: list[Deed] = []
    who, name, robot = healer.name, patient.name, patient.species == "robot"
    hurt = (
        patient.wound != "Unhurt" if patient.sealed else patient.injury or patient.bp < patient.cap
    )
    sick = patient.radiation != "None"
    for item in () if robot else medicines:
        heals = item.heals and (hurt or patient.crippled)
        protects = item.protects and "Rad-X" not in patient.effects and not patient.immune
        if heals or protects or (item.removes_rads and sick):
            deeds.append(Use(who, item.name, name))
    if hurt and not had_today(game, patient, care_of(who)):
        for treatment in (Repair,) if robot else (FirstAid, Doctor):
            if has_dice(game, healer, treatment.skill):
                deeds.append(treatment(who, name))
    if sick:
        deeds += _checked(game, [Doctor(who, name, rads=True)])
    if not game.active:
        mend = Repair if robot else Doctor
        deeds += _checked(game, [mend(who, name, location=it) for it in curable(patient)])
    return deeds
