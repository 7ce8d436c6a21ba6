"""The care that a fighter could give: to friends who visibly need it, to damaged vehicles, and to
whatever will explode."""

from ..dice.rolls import cannot_roll
from ..harm.crippling import curable
from ..healing.medicine import UseMedicine, needs
from ..healing.recovery import looks_hurt
from ..healing.treatment import Care, Defuse, Doctor, FirstAid, Repair, Revive, is_machine
from ..state.car import Body, Car
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland
from ..turns import Deed, cannot_reach


def care(game: Wasteland, healer: Fighter) -> list[Deed]:
    """All that meets no obstacle. Whether the healer may act now is not asked."""
    found: list[Deed] = []
    has_dice: dict[str, bool] = {}
    for patient in _patients(game, healer):
        for deed in _treatments(game, healer, patient):
            if isinstance(deed, Care):
                if deed.cannot_help(game, patient):
                    continue
                if (skill := deed.skill_for(patient)) not in has_dice:
                    has_dice[skill] = not cannot_roll(game, healer, skill)
                if has_dice[skill]:
                    found.append(deed)
            elif not deed.obstacle(game, healer):
                found.append(deed)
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


def _treatments(game: Wasteland, healer: Fighter, patient: Body) -> list[Deed]:
    who, name = healer.name, patient.name
    found: list[Deed] = [Defuse(who, name)] if "overheating" in patient.effects else []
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
        machine = is_machine(patient)
        found += [Repair(who, name)] if machine else [FirstAid(who, name), Doctor(who, name)]
    if patient.radiation != "None":
        found.append(Doctor(who, name, rads=True))
    for location in () if game.active else curable(patient):
        found += Doctor(who, name, location=location), Repair(who, name, location=location)
    return found
