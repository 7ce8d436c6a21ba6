"""What a sensible player would like to do, best first. Worth is counted in points of damage."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Final

from ...aggregates import PARTY
from ...commands import Action, Command
from ...decisions import YES, Answer
from ..combat.attacks import MOST_AIM, Aim, Attack
from ..combat.defence import Dodge, Parry
from ..combat.movement import Approach, TakeOff
from ..combat.shots import BURST
from ..gear.readying import Draw, Reload
from ..healing.medicine import UseMedicine
from ..healing.treatment import Defuse
from ..state.fight import Fight
from ..state.fighter import Fighter
from ..state.gear import FISTS, POINT_BLANK
from ..state.levels import Radiation, Wound
from ..state.wasteland import Wasteland
from ..turns import Declare, Pass
from .candidates import attack_with, care, quarry, spare_weapons
from .prospects import Prospect, best_target

Wish = tuple[float, Action]

_LUCK: Final = 7
"""What a Luck point is worth if it is kept."""
_REARMING: Final = 12
_DEFUSING: Final = 10
_TAKING_OFF: Final = 3
_CLOSING_IN: Final = 1
_STIMPAK: Final[dict[Wound, int]] = {"Incapacitated": 16, "Wounded Twice": 8}
_RADAWAY: Final[dict[Radiation, int]] = {"Deadly": 9, "Fatal": 9}


def tactics(game: Wasteland, who: str) -> Iterator[Command]:
    fighter = game.the(who, Fighter)
    if fight := game.fight_of(fighter):
        wishes = _offence(game, fight, fighter) + _upkeep(game, fight, fighter)
        wishes.sort(key=itemgetter(0), reverse=True)
        yield from map(itemgetter(1), wishes)
    yield from (it for it in care(game, fighter) if not _is_wasteful(fighter, it))
    yield from (Dodge(who, full=True), Parry(who, full=True), Pass(who))


def decide(game: Wasteland, options: Iterable[Command]) -> Command:
    """A Character Point is offered only after a near miss, and is then worth spending."""
    options = list(options)
    return next((it for it in options if isinstance(it, Answer) and it.choice == YES), options[0])


def _is_wasteful(healer: Fighter, care: Action) -> bool:
    return isinstance(care, UseMedicine) and not healer.items[care.item].heals


def _offence(game: Wasteland, fight: Fight, fighter: Fighter) -> list[Wish]:
    who, here, weapon = fighter.name, fighter.position, fighter.weapon
    if not (foes := quarry(game, fight, fighter)):
        return []
    gaps = [abs(foe.position - here) for foe in foes]
    metres = min(gaps)
    closest = foes[gaps.index(metres)]
    wishes: list[Wish] = []
    found = fighter.loaded(weapon) and best_target(game, fight, fighter, weapon, foes)
    if found:
        wishes += _attacks(fight, fighter, *found)
    elif fighter.usable(weapon) and not fighter.loaded(weapon):
        wishes.append((_REARMING, Reload(who)))
    wishes += _other_weapons(game, fight, fighter, closest, foes)
    if metres > POINT_BLANK or not found:
        wishes += _approaches(fighter, closest, metres)
    return wishes


def _attacks(fight: Fight, fighter: Fighter, prospect: Prospect, foe: Fighter) -> list[Wish]:
    """With the weapon in hand: at once, with Luck, after aiming, or several times over."""
    who, target, weapon = fighter.name, foe.name, fighter.weapon
    wishes: list[Wish] = [(prospect.harm, Attack(who, target, prospect.location))]
    if fighter.luck_points:
        harm, location = prospect.lucky
        wishes.append((harm - _LUCK, Attack(who, target, location, luck=True)))
    if who in fight.declared:
        return wishes
    if who not in fight.aims or fight.aims[who].dice < MOST_AIM:
        wishes.append((prospect.aimed / 2, Aim(who, target)))
    each = BURST if fighter.mode_of(weapon) == "burst" else 1
    for actions, harm in enumerate(prospect.hurried, 2):
        if harm and (not weapon.rounds or fighter.stock[weapon.name] >= actions * each):
            # The later attacks may find their target already down.
            wishes.append((harm * (1 + 0.8 * (actions - 1)), Declare(who, actions)))
    return wishes


def _other_weapons(
    game: Wasteland, fight: Fight, fighter: Fighter, foe: Fighter, foes: list[Fighter]
) -> list[Wish]:
    """Attacks with what needs no drawing, and drawing what would do much better."""
    wishes: list[Wish] = []
    held, metres = fighter.weapon, abs(foe.position - fighter.position)
    unarmed = held is FISTS or not fighter.usable(held)
    for weapon in (*fighter.bare_weapons(), *spare_weapons(fighter)):
        if weapon is held:
            continue
        reaches = weapon.range_band(metres) is not None
        found = reaches and best_target(game, fight, fighter, weapon, (foe,))
        harm = found[0].harm if found else 0
        if not weapon.natural and (unarmed or found):
            worth = _REARMING + harm / 10 if unarmed else harm / 2
            wishes.append((worth, Draw(fighter.name, weapon.name)))
        elif found:
            wishes.append((harm / 2, attack_with(fighter, weapon, foe.name)))
    for weapon in fighter.items.values():
        packed = weapon.thrown and weapon is not held
        if packed and (found := best_target(game, fight, fighter, weapon, foes)):
            # It is not aimed at a location, which is half of what it could do.
            harm = found[0].harm / (2 if found[0].location else 1)
            wishes.append((harm, attack_with(fighter, weapon, found[1].name)))
    return wishes


def _approaches(fighter: Fighter, foe: Fighter, metres: int) -> list[Wish]:
    who, target = fighter.name, foe.name
    wishes: list[Wish] = [
        (_CLOSING_IN, Approach(who, target, "run")),
        (_CLOSING_IN, Approach(who, target)),
    ]
    if not fighter.weapon.range and metres - fighter.speed // 2 <= POINT_BLANK:
        wishes.append((_REARMING * 2, Approach(who, target, "step")))  # It costs no action.
    return wishes


def _upkeep(game: Wasteland, fight: Fight, fighter: Fighter) -> list[Wish]:
    who = fighter.name
    wishes: list[Wish] = [
        (_DEFUSING, Defuse(who, it.name)) for it in game.bodies() if "overheating" in it.effects
    ]
    if fighter.grounded:
        wishes.append((_TAKING_OFF, TakeOff(who)))
    for item in fighter.items.values():
        if (item.heals or item.removes_rads) and fighter.stock[item.name]:
            for name in fight.party if fighter.side == PARTY else fight.foes:
                friend = game.the(name, Fighter)
                worth = _STIMPAK.get(friend.wound) if item.heals else _RADAWAY.get(friend.radiation)
                if worth and friend.side == fighter.side:
                    wishes.append((worth, UseMedicine(who, item.name, name)))
    return wishes
