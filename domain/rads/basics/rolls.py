"""Every kind of roll, and all that is added to it. An Extra's score stands in for its roll."""

from typing import Final, Literal

from ...events import Fact, Modifiers
from ..events.rounds import SpecialityUsed
from ..state.combat import AID, SABOTAGE, Combat
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.terms import MOVES, Aspect, Die, Speciality, TacticalMove
from ..state.world import RadsTable

Effort = tuple[int, tuple[int, ...], Modifiers]
"""A total, with the faces and the modifiers that make it up."""
DayJobUse = Literal["job", "cover"]

_SIDES: dict[Die, tuple[int, ...]] = {"d6": (6,), "d8": (8,), "d10": (10,), "2d6": (6, 6)}
_SPECIALITIES: dict[Speciality, tuple[str, int]] = {
    "brutal": ("Brutal", 1),
    "tough": ("Tough", 1),
    "alert": ("Alert", 2),
    "strategic": ("Strategic", 2),
    "unconventional": ("Unconventional", 2),
}
_DAY_JOBS: dict[DayJobUse, tuple[str, int]] = {
    "job": ("the day job", 1),
    "cover": ("the day job as cover", 2),
}


class RollKind(Fact):
    purpose: str
    aspects: tuple[Aspect, ...] = ()
    """Aid and Sabotage count if they are on one of these."""
    specialities: tuple[Speciality, ...] = ()
    """Those that help it."""


ATTACK: Final = RollKind("attack", ("attack",), ("brutal",))
DEFENCE: Final = RollKind("defence", ("defence",), ("tough",))
TURN_ORDER: Final = RollKind("turn order", ("tactics",), ("alert",))
FIRST_OF_TWO: Final = RollKind("turn order", ("tactics",), ("alert", "strategic"))
"""Advance and Delay roll twice, and a speciality goes on the first roll."""
BEING_AIDED: Final = RollKind("being aided")
RETREAT: Final = RollKind("retreat")
APPROACH_TEST: Final = RollKind("approach test", (), ("unconventional",))
MOVE_ROLLS: Final[dict[TacticalMove, RollKind]] = {
    **{move: RollKind(move, ("tactics",), ("strategic",)) for move in MOVES},
    "advance": RollKind("advance", ("tactics",)),
    "delay": RollKind("delay", ("tactics",)),
    # These two are attack rolls that are made with the tactics die, and so count as both.
    "flurry": RollKind("flurry", ("attack", "tactics"), ("strategic", "brutal")),
    "counter": RollKind("counter", ("attack", "tactics"), ("strategic", "brutal")),
}


def modifiers(
    table: RadsTable,
    fight: Combat | None,
    fighter: Fighter,
    kind: RollKind,
    ruling: int = 0,
    day_job: DayJobUse | None = None,
) -> Modifiers:
    """All that bears on a roll or a score. A speciality that counts is thereby used."""
    who = fighter.name
    added: Modifiers = (_DAY_JOBS[day_job],) if day_job else ()
    if fight is not None:
        if type(fighter) is FreeRad and fighter.speciality in kind.specialities:
            added += _use_speciality(table, fight, fighter)
        for name, aspect in fight.aids:
            if name == who and aspect in kind.aspects:
                added += (("Aid", AID),)
                break
        for name, aspect, round in fight.cuts:
            if name == who and round == fight.round and aspect in kind.aspects:
                added += (("Sabotage", -SABOTAGE),)
                break
    if fighter.energy < 0:
        added += (("negative Energy", fighter.energy),)
    if who in table.game.tags_of:
        added += tuple([(it.text, it.modifier) for it in table.game.tags_on(who) if it.modifier])
    if ruling:
        added += (("the GM's ruling", ruling),)
    return added


def _use_speciality(table: RadsTable, fight: Combat, rad: FreeRad) -> Modifiers:
    """It comes at most once in anybody's turn, on the first roll that qualifies."""
    last = fight.specialised.get(rad.name)
    if last is not None and (last == fight.turn or table.game.house.speciality_once_per_round):
        return ()
    table.emit(SpecialityUsed(fight.name, rad.name))
    return (_SPECIALITIES[rad.speciality],)


def roll(
    table: RadsTable, fight: Combat, rad: FreeRad, kind: RollKind, die: Die, ruling: int = 0
) -> Effort:
    faces = table.roll(rad.name, kind.purpose, _SIDES[die])
    added = modifiers(table, fight, rad, kind, ruling)
    total = sum(faces)
    for _, amount in added:
        total += amount
    return total, faces, added


def score(
    table: RadsTable, fight: Combat, extra: Extra, kind: RollKind, base: int, ruling: int = 0
) -> Effort:
    """What an Extra has in place of a roll."""
    added = modifiers(table, fight, extra, kind, ruling)
    for _, amount in added:
        base += amount
    return base, (), added


def defence_of(table: RadsTable, fight: Combat, fighter: Fighter, ruling: int = 0) -> Effort:
    if type(fighter) is Extra:
        return score(table, fight, fighter, DEFENCE, fighter.defence)
    assert type(fighter) is FreeRad
    return roll(table, fight, fighter, DEFENCE, fight.dice_of(fighter.name).defence, ruling)


def at_least_0(effort: Effort) -> Effort:
    """For a roll that counts spaces or places, which a bad one cannot reverse."""
    total, faces, added = effort
    return effort if total >= 0 else (0, faces, (*added, ("never below 0", -total)))
