"""The care that a fighter could give: to friends who visibly need it, to damaged vehicles, and to
whatever will explode."""

from functools import lru_cache

from ..dice.rolls import cannot_roll
from ..harm.crippling import curable
from ..healing.medicine import UseMedicine, needs
from ..healing.recovery import looks_hurt
from ..healing.treatment import Care, Defuse, Doctor, FirstAid, Repair, Revive, is_machine
from ..state.car import Body, Car
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland
from ..turns import TurnAction, cannot_reach


def care(game: Wasteland, healer: Fighter) -> list[TurnAction]:
    """All that meets no obstacle. Whether the healer may act now is not asked."""
    found: list[TurnAction] = []
    has_dice: dict[str, bool] = {}
    for patient in _patients(game, healer):
        for action in _treatments(game, healer, patient):
            if isinstance(action, Care):
                if action.cannot_help(game, patient):
                    continue
                if (skill := action.skill_for(patient)) not in has_dice:
                    has_dice[skill] = not cannot_roll(game, healer, skill)
                if has_dice[skill]:
                    found.append(action)
            elif not action.obstacle(game, healer):
                found.append(action)
    return found


def _patients(game: Wasteland, healer: Fighter) -> list[Body]:
    """Those within reach, fighters first."""
    fighters: list[Body] = []
    cars: list[Body] = []
    for it in game.named.values():
        if isinstance(it, Fighter):
            if it.side == healer.side or "overheating" in it.effects:
                fighters.append(it)
        elif isinstance(it, Car) and looks_hurt(it):
            cars.append(it)
    return [it for it in fighters + cars if not (it.hidden or cannot_reach(healer, it))]


def _treatments(game: Wasteland, healer: Fighter, patient: Body) -> list[TurnAction]:
    who, name = healer.name, patient.name
    found: list[TurnAction] = [Defuse(who, name)] if "overheating" in patient.effects else []
    if not isinstance(patient, Fighter):
        return [*found, Repair(who, name)]
    if patient.side != healer.side:
        return found
    if patient.dead:
        return [*found, Revive(who, name)]
    for item in healer.medicines:
        if healer.stock[item.name] and needs(patient, item):
            found.append(UseMedicine(who, item.name, name))
    if looks_hurt(patient):
        found += _mending(who, name, is_machine(patient))
    if patient.radiation != "None":
        found.append(Doctor(who, name, rads=True))
    for location in () if game.active else curable(patient):
        found += Doctor(who, name, location=location), Repair(who, name, location=location)
    return found


@lru_cache(maxsize=1024)
def _mending(who: str, patient: str, machine: bool) -> tuple[Care, ...]:
    return (Repair(who, patient),) if machine else (FirstAid(who, patient), Doctor(who, patient))
