"""What a sensible player would like to do, best first. Worth is counted in points of damage."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Final

from ...commands import Action, Command
from ...decisions import YES, Answer
from ..combat.attacks import MOST_AIM, Aim, Attack
from ..combat.defence import Dodge, Parry
from ..combat.movement import Approach, TakeOff, stride
from ..combat.shots import BURST
from ..gear.readying import DrawWeapon, Reload
from ..healing.medicine import UseMedicine
from ..healing.treatment import Defuse
from ..state.codes import Code
from ..state.fight import Fight
from ..state.fighter import Fighter
from ..state.gear import FISTS, POINT_BLANK, Item
from ..state.levels import Radiation, Wound
from ..state.wasteland import Wasteland
from ..turns import Declare, Pass
from .care import care
from .options import quarry
from .prospects import Prospect, best_target, usual_damage

Wish = tuple[float, Action]

_GOOD_ENOUGH: Final = 4
"""With an attack worth so much, nobody rummages for a weapon that hits no harder."""
_REARMING: Final = 12
_FREE_STEP: Final = 24
_DEFUSING: Final = 10
_TAKING_OFF: Final = 3
_CHARGING: Final = 2.5
_CLOSING_IN: Final = 1
_ONE_THROW: Final = 0.75
"""A throw uses the weapon up, so it must clearly beat an attack that is already at hand."""
_STIMPAK: Final[dict[Wound, int]] = {"Incapacitated": 12, "Wounded Twice": 3}
_RADAWAY: Final[dict[Radiation, int]] = {"Deadly": 9, "Fatal": 9}

_worth, _command = itemgetter(0), itemgetter(1)


def tactics(game: Wasteland, who: str) -> Iterator[Command]:
    fighter = game.fighters[who]
    wishes: list[Wish] = []
    if fight := game.fight_of(fighter):
        wishes = _offence(game, fight, fighter) + _upkeep(game, fight, fighter)
        wishes.sort(key=_worth, reverse=True)
    # The last resorts are worked out only if every wish is refused.
    last_resorts = chain.from_iterable(map(_last_resorts, (game,), (fighter,)))
    return chain(map(_command, wishes), last_resorts)


def _last_resorts(game: Wasteland, fighter: Fighter) -> list[Command]:
    who, helping = fighter.name, care(game, fighter)
    thrifty = [it for it in helping if not _is_wasteful(fighter, it)]
    return [*thrifty, Dodge(who, full=True), Parry(who, full=True), Pass(who)]


def decide(game: Wasteland, options: Iterable[Command]) -> Command:
    """A Character Point is offered only after a near miss, and is then worth spending."""
    options = list(options)
    return next((it for it in options if isinstance(it, Answer) and it.choice == YES), options[0])


def _attack(
    fighter: Fighter, weapon: Item, target: str, location: str, luck: bool = False
) -> Attack:
    return Attack(fighter.name, target, location, fighter.name_for(weapon), luck)


def _is_wasteful(healer: Fighter, care: Action) -> bool:
    return isinstance(care, UseMedicine) and not healer.items[care.item].heals


def _offence(game: Wasteland, fight: Fight, fighter: Fighter) -> list[Wish]:
    main, foes = fighter.main_weapon(), quarry(game, fight, fighter)
    wishes: list[Wish] = []
    found, content = None, False
    if not fighter.loaded(main):
        wishes.append((_REARMING, Reload(fighter.name)))
    elif found := best_target(game, fight, fighter, main, foes):
        prospect, foe = found
        wishes = _attacks(fight, fighter, main, prospect, foe)
        content = prospect.harm >= _GOOD_ENOUGH
    if foes and not content:
        wishes += _approaches(fighter, main, foes, bool(found))
    for weapon in fighter.other_weapons:
        if weapon is not main and (not content or _may_beat(fighter, weapon, main)):
            wishes += _with_another(game, fight, fighter, weapon, foes, bool(found))
    return wishes


def _attacks(
    fight: Fight, fighter: Fighter, weapon: Item, prospect: Prospect, foe: Fighter
) -> list[Wish]:
    """With the main weapon: at once and, where that beats it, in another way."""
    who, target, harm = fighter.name, foe.name, prospect.harm
    wishes: list[Wish] = [(harm, _attack(fighter, weapon, target, prospect.location))]
    if fighter.luck_points and prospect.lucky > harm:
        lucky = _attack(fighter, weapon, target, prospect.lucky_location, luck=True)
        wishes.append((prospect.lucky, lucky))
    if who in fight.declared:
        return wishes
    if prospect.aimed > harm and (who not in fight.aims or fight.aims[who].dice < MOST_AIM):
        wishes.append((prospect.aimed, Aim(who, target)))
    for actions, worth in prospect.hurried:
        needed = actions * (BURST if fighter.mode_of(weapon) == "burst" else 1)
        if not (weapon.rounds or weapon.thrown) or fighter.stock[weapon.name] >= needed:
            wishes.append((worth, Declare(who, actions)))
    return wishes


def _may_beat(fighter: Fighter, weapon: Item, main: Item) -> bool:
    """An enemy's weapons are all taken for ordinary ones, though any beats its fists."""
    if main is FISTS or weapon.blast:
        return True
    return not fighter.sealed and _hits_harder(weapon, main, fighter.codes["Strength"])


@lru_cache(maxsize=1024)
def _hits_harder(weapon: Item, other: Item, strength: Code) -> bool:
    return usual_damage(weapon, strength) > usual_damage(other, strength)


def _with_another(
    game: Wasteland, fight: Fight, fighter: Fighter, weapon: Item, foes: list[Fighter], busy: bool
) -> list[Wish]:
    """For one who is `busy` attacking, a draw costs an attack, and must gain much more."""
    found = best_target(game, fight, fighter, weapon, foes)
    harm = found[0].harm if found else 0
    if weapon.natural or weapon.thrown:
        if not found:
            return []
        # Fists are for one who has nothing else in reach, and options give them no V.A.T.S.
        worth, location = (0, "") if weapon is FISTS else (harm, found[0].location)
        if busy and weapon.thrown and not weapon.blast:
            worth *= _ONE_THROW
        return [(worth, _attack(fighter, weapon, found[1].name, location))]
    if not fighter.usable(weapon):
        return []
    if fighter.main_weapon() is FISTS:
        return [(_REARMING + harm / 10, DrawWeapon(fighter.name, weapon.name))]
    return [(harm / 3 if busy else harm, DrawWeapon(fighter.name, weapon.name))] if found else []


def _approaches(fighter: Fighter, weapon: Item, foes: list[Fighter], reaches: bool) -> list[Wish]:
    distances = fighter.distances_to(foes)
    if (metres := min(distances)) <= POINT_BLANK:
        return []
    who, target = fighter.name, foes[distances.index(metres)].name
    worth = _CLOSING_IN if weapon.range else _CHARGING
    wishes: list[Wish] = [(worth, Approach(who, target, "run")), (worth, Approach(who, target))]
    if not (reaches or weapon.range) and metres - stride(fighter.speed, "step") <= POINT_BLANK:
        wishes.append((_FREE_STEP, Approach(who, target, "step")))
    return wishes


def _upkeep(game: Wasteland, fight: Fight, fighter: Fighter) -> list[Wish]:
    who = fighter.name
    wishes: list[Wish] = [(_TAKING_OFF, TakeOff(who))] if fighter.grounded else []
    if not fighter.sealed:  # The GM decides whether an enemy is the kind to tinker.
        for body in game.bodies():
            if "overheating" in body.effects:
                wishes.append((_DEFUSING, Defuse(who, body.name)))
    for item in fighter.medicines:
        if (item.heals or item.removes_rads) and fighter.stock[item.name]:
            for name in fight.on_side(fighter.side):
                it = game.fighters[name]
                if worth := _STIMPAK.get(it.wound) if item.heals else _RADAWAY.get(it.radiation):
                    wishes.append((worth, UseMedicine(who, item.name, name)))
    return wishes
