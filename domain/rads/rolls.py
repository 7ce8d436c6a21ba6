"""A Free Rad's rolls in combat, with all that is added to them."""

from typing import Any

from ..events import Change, Modifiers
from ..table import Table
from .combat import AID, Combat
from .free_rad import FreeRad
from .terms import Aspect, Die, Speciality

Rolled = tuple[int, Modifiers]
"""A total, and what was added to the dice to make it."""

_SIDES = {"d6": 6, "d8": 8, "d10": 10}
_BONUS = {"brutal": 1, "tough": 1, "alert": 2, "strategic": 2, "unconventional": 2}


class SpecialityUsed(Change):
    character: str

    def apply(self, fight: Combat) -> None:
        fight.specialised[self.character] = fight.turn


def speciality_bonus(table: Table[Any], fight: Combat, rad: FreeRad) -> Modifiers:
    """It comes at most once in anybody's turn, on the first roll that qualifies."""
    last = fight.specialised.get(rad.name)
    if last is not None and (last == fight.turn or table.game.house.speciality_once_per_round):
        return ()
    table.emit(SpecialityUsed(fight.name, rad.name))
    return ((rad.speciality.title(), _BONUS[rad.speciality]),)


def exhaustion(rad: FreeRad) -> Modifiers:
    return (("negative Energy", rad.energy),) if rad.energy < 0 else ()


def roll(
    table: Table[Any],
    fight: Combat,
    rad: FreeRad,
    purpose: str,
    die: Die,
    aspect: Aspect | None = None,
    suits: tuple[Speciality, ...] = (),
    ruling: int = 0,
) -> Rolled:
    """Aid counts for the `aspect`, a speciality if it `suits`."""
    who = rad.name
    if die == "2d6":
        total = sum(table.roll(who, purpose, (6, 6)))
    else:
        total = table.die(who, purpose, _SIDES[die])
    added = speciality_bonus(table, fight, rad) if rad.speciality in suits else ()
    if fight.aids and (who, aspect) in fight.aids:
        added += (("Aid", AID),)
    if rad.energy < 0:
        added += exhaustion(rad)
    if ruling:
        added += (("the GM's ruling", ruling),)
    for _, amount in added:
        total += amount
    return total, added


def working(total: int, modifiers: Modifiers) -> str:
    """'9 including +2 for Strategic'."""
    causes = " and ".join(f"{amount:+} for {cause}" for cause, amount in modifiers)
    return f"{total} including {causes}" if causes else str(total)
