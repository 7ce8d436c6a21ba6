"""Radiation, and protection against it."""

from collections.abc import Iterable

from ..dice.rolls import resist
from ..dice.wild import roll_plain, roll_wild
from ..events.radiation import Exposed, RadsBlocked
from ..secrecy import emit_numbers
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland
from .body_points import take_rads


def irradiate(table: FalloutTable, fighter: Fighter, rads: int) -> None:
    """Rads that are past the Endurance roll, but not yet past protection."""
    if fighter.immune or rads < 1:
        return
    armour, dose = fighter.armour.radiation, fighter.effects.get("Rad-X")
    rad_x = roll_plain(table, fighter.name, "Rad-X", dose.amount, fighter.sealed) if dose else 0
    if armour or rad_x:
        emit_numbers(table, fighter, RadsBlocked(fighter.name, rads, armour, rad_x))
    take_rads(table, fighter, rads - armour - rad_x)


def expose(table: FalloutTable, fighter: Fighter, dice: int, source: str = "") -> None:
    """A source that is not named is one of the GM's secrets, and so are its dice."""
    total = roll_wild(table, fighter.name, "radiation", dice, not source)
    table.emit(Exposed(fighter.name, source or "from nearby", total))
    irradiate(table, fighter, total - max(0, resist(table, fighter)))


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
