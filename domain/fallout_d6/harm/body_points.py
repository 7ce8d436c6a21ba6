"""Body Points and Rads going down and up, and the levels that follow from them."""

from ...encounter import Recovered
from ..dice.wild import roll_plain
from ..events.healing import Healed
from ..events.radiation import RadiationLevelChanged, RadsRemoved, RadsTaken
from ..events.time import EffectBegan, EffectEnded
from ..events.wounds import Killed, KnockedOut, WoundLevelChanged
from ..secrecy import emit_numbers
from ..state.effects import MINUTE, MONTH
from ..state.fighter import Fighter
from ..state.levels import RANK, WOUNDS, lowered_maximum, radiation_level, share_band
from ..state.wasteland import FalloutTable


def knock_out(table: FalloutTable, fighter: Fighter) -> None:
    if not fighter.down:
        table.emit(KnockedOut(fighter.name))
    now = table.game.now(fighter)
    minutes = roll_plain(table, fighter.name, "minutes unconscious", 10)
    table.emit(EffectBegan(fighter.name, "unconscious", now, now + minutes * MINUTE))


def heal(table: FalloutTable, fighter: Fighter, amount: int) -> None:
    bp, injury = min(fighter.bp + amount, fighter.cap), max(0, fighter.injury - amount)
    emit_numbers(table, fighter, Healed(fighter.name, amount, bp, injury))
    settle_levels(table, fighter)


def take_rads(table: FalloutTable, fighter: Fighter, amount: int) -> None:
    if amount > 0:
        rads = fighter.rads + amount
        bp = min(fighter.bp, lowered_maximum(rads, fighter.max_bp))
        emit_numbers(table, fighter, RadsTaken(fighter.name, amount, rads, bp))
        _settle_radiation(table, fighter)


def remove_rads(table: FalloutTable, fighter: Fighter, amount: int) -> None:
    amount = min(amount, fighter.rads)
    emit_numbers(table, fighter, RadsRemoved(fighter.name, amount, fighter.rads - amount))
    _settle_radiation(table, fighter)


def settle_levels(table: FalloutTable, fighter: Fighter) -> None:
    """Bring the levels into line with the numbers. Only a hit stuns or cripples."""
    if not fighter.bp:
        if not fighter.dead:
            table.emit(Killed(fighter.name, table.game.now(fighter)))
        return
    if fighter.dead:
        table.emit(Recovered(fighter.name))
    reeling = "stunned" in fighter.effects or "on the defensive" in fighter.effects
    level = WOUNDS[share_band(fighter.injury, fighter.max_bp) if fighter.injury or reeling else 0]
    if level != fighter.wound:
        table.emit(WoundLevelChanged(fighter.name, level, RANK[level] < RANK[fighter.wound]))
    if fighter.rads or fighter.radiation != "None":
        _settle_radiation(table, fighter)


def _settle_radiation(table: FalloutTable, fighter: Fighter) -> None:
    level = radiation_level(fighter.rads, fighter.max_bp)
    if level != fighter.radiation:
        table.emit(RadiationLevelChanged(fighter.name, level))
    dying = "dying" in fighter.effects
    if level == "Fatal" and not dying:
        now, months = table.game.now(fighter), table.die(fighter.name, "months to live", 6)
        table.emit(EffectBegan(fighter.name, "dying", now, now + months * MONTH))
    elif dying and level != "Fatal":
        table.emit(EffectEnded(fighter.name, "dying"))
