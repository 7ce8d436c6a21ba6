"""The treatment that a fighter can give now, to those in reach who visibly need it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .crippling import curable
from .fighter import Fighter
from .gear import Item
from .inventory import Reload
from .medicine import Use
from .rolls import has_dice
from .treatment import Defuse, Doctor, FirstAid, Repair, Revive, care_of, had_today
from .turns import Deed, allowed, within_reach
from .vehicles import Car

if TYPE_CHECKING:
    from .game import Fallout


def between_fights(game: Fallout, hero: Fighter) -> Iterator[Deed]:
    return allowed(game, (*care(game, hero), Reload(hero.name)))


def care(game: Fallout, fighter: Fighter) -> list[Deed]:
    deeds: list[Deed] = []
    cars: list[Car] = []
    who, here = fighter.name, (fighter.encounter, "")
    medicines = [it for it in fighter.items.values() if it.is_medicine]
    for other in game.named.values():
        if type(other) is Car:
            cars.append(other)
        elif type(other) is Fighter and not other.hidden:
            if "overheating" in other.effects:
                deeds += allowed(game, [Defuse(who, other.name)])
            ally = other.side == fighter.side and other.encounter in here
            if ally and within_reach(fighter, other):
                deeds += _treatments(game, fighter, other, medicines)
    for car in cars:
        if car.health < car.full_health and within_reach(fighter, car):
            deeds += allowed(game, [Defuse(who, car.name), Repair(who, car.name)])
    return deeds


def _treatments(
    game: Fallout, healer: Fighter, patient: Fighter, medicines: list[Item]
) -> list[Deed]:
    who, name, robot = healer.name, patient.name, patient.species == "robot"
    if patient.dead:
        return [] if who in patient.rescuers else [*allowed(game, [Revive(who, name)])]
    deeds: list[Deed] = []
    hurt = _looks_hurt(patient)
    sick = patient.radiation != "None"
    for item in () if robot else medicines:
        heals = item.heals and (hurt or patient.crippled)
        protects = item.protects and "Rad-X" not in patient.effects and not patient.immune
        if (heals or protects or (item.removes_rads and sick)) and healer.stock[item.name]:
            deeds.append(Use(who, item.name, name))
    if hurt and not had_today(game, patient, care_of(who)):
        for treatment in (Repair,) if robot else (FirstAid, Doctor):
            if has_dice(game, healer, treatment.skill):
                deeds.append(treatment(who, name))
    if sick:
        deeds += allowed(game, [Doctor(who, name, rads=True)])
    if not game.active:
        mend = Repair if robot else Doctor
        deeds += allowed(game, [mend(who, name, location=it) for it in curable(patient)])
    return deeds


def _looks_hurt(patient: Fighter) -> bool:
    if patient.sealed:
        return patient.wound != "Unhurt"
    return patient.injury > 0 or patient.bp < patient.cap
