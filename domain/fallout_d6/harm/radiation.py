"""Radiation, and protection against it."""

from collections.abc import Iterable

from ...events import Sum
from ..dice.rolls import resist
from ..dice.wild import roll_harm, roll_plain
from ..events.radiation import Dosed, Exposed, RadsBlocked
from ..secrecy import emit_numbers
from ..state.codes import Code
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland
from .body_points import never_negative, take_rads


def irradiate(table: FalloutTable, fighter: Fighter, dose: Sum) -> None:
    """Rads that are past the Endurance roll, but not yet past protection."""
    if fighter.immune:
        return
    emit_numbers(table, fighter, Dosed(fighter.name, dose))
    if (rads := dose.total) < 1:
        return
    armour, pill = fighter.armour.radiation, fighter.effects.get("Rad-X")
    rad_x = roll_plain(table, fighter.name, "Rad-X", pill.amount, fighter.sealed) if pill else 0
    if armour or rad_x:
        emit_numbers(table, fighter, RadsBlocked(fighter.name, rads, armour, rad_x))
    take_rads(table, fighter, rads - armour - rad_x)


def expose(table: FalloutTable, fighter: Fighter, dice: int, source: str = "") -> None:
    """A source that is not named is one of the GM's secrets, and so are its dice."""
    total = roll_harm(table, fighter.name, "radiation", Code(dice), not source)
    table.emit(Exposed(fighter.name, source or "from nearby", total))
    resisted = max(0, resist(table, fighter))
    dose = (("radiation", total), ("resistance", -resisted))
    irradiate(table, fighter, never_negative(dose))


def expose_to_sources(table: FalloutTable, fighters: Iterable[Fighter]) -> None:
    sources = table.game.sources.values()
    for fighter in fighters:
        for source in sources:
            if dice := source.dice_for(fighter):
                expose(table, fighter, dice)


def exposed(game: Wasteland) -> list[Fighter]:
    """Those whom a placed hazard reaches."""
    sources = game.sources.values()
    return [it for it in game.each(Fighter) if any(source.dice_for(it) for source in sources)]
