"""Body Points and Rads going down and up, and the levels that follow from them."""

from ...encounter import Recovered
from ...events import Modifiers, Sum
from ..dice.modifiers import total_of
from ..dice.wild import roll_plain
from ..events.healing import Healed
from ..events.radiation import RadiationLevelChanged, RadsRemoved, RadsTaken
from ..events.time import EffectBegan, EffectEnded
from ..events.wounds import Killed, KnockedOut, WoundLevelChanged
from ..secrecy import emit_numbers
from ..state.car import Body
from ..state.codes import Code
from ..state.effects import MINUTE, MONTH, ROUND
from ..state.fighter import Fighter
from ..state.levels import RANK, WOUNDS, lowered_maximum, percent_of, radiation_level, share_band
from ..state.wasteland import FalloutTable


def knock_out(table: FalloutTable, fighter: Fighter) -> None:
    if not fighter.down:
        table.emit(KnockedOut(fighter.name))
    now = table.game.now(fighter)
    minutes = roll_plain(table, fighter.name, "minutes unconscious", 10)
    table.emit(EffectBegan(fighter.name, "unconscious", now, now + minutes * MINUTE))


def limited(amount: Sum, most: int, cause: str) -> Sum:
    if amount.total <= most:
        return amount
    return Sum(most, amount.faces, (*amount.modifiers, (cause, most - amount.total)))


def never_negative(parts: Modifiers) -> Sum:
    """What is left of some harm once it has been resisted."""
    total = total_of(parts)
    return Sum(total, (), parts) if total >= 0 else Sum(0, (), (*parts, ("to spare", -total)))


def share_shown(fighter: Fighter, amount: int) -> int | None:
    """The percentage behind a level, which would give an enemy's Body Points away."""
    return None if fighter.sealed else percent_of(amount, fighter.max_bp)


def heal(table: FalloutTable, fighter: Fighter, amount: Sum) -> None:
    points = amount.total
    bp, injury = min(fighter.bp + points, fighter.cap), max(0, fighter.injury - points)
    healed = Healed(fighter.name, points, bp, injury, amount, bp < fighter.bp + points)
    emit_numbers(table, fighter, healed)
    settle_levels(table, fighter)


def take_rads(table: FalloutTable, fighter: Fighter, amount: int) -> None:
    if amount > 0:
        rads = fighter.rads + amount
        bp = min(fighter.bp, lowered_maximum(rads, fighter.max_bp))
        emit_numbers(table, fighter, RadsTaken(fighter.name, amount, rads, bp))
        _settle_radiation(table, fighter)


def remove_rads(table: FalloutTable, fighter: Fighter, amount: Sum) -> None:
    amount = limited(amount, fighter.rads, "more than there were")
    removed = RadsRemoved(fighter.name, amount.total, fighter.rads - amount.total, amount)
    emit_numbers(table, fighter, removed)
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
        eased, share = RANK[level] < RANK[fighter.wound], share_shown(fighter, fighter.injury)
        table.emit(WoundLevelChanged(fighter.name, level, eased, share))
    if fighter.rads or fighter.radiation != "None":
        _settle_radiation(table, fighter)


def _settle_radiation(table: FalloutTable, fighter: Fighter) -> None:
    level = radiation_level(fighter.rads, fighter.max_bp)
    if level != fighter.radiation:
        table.emit(RadiationLevelChanged(fighter.name, level, share_shown(fighter, fighter.rads)))
    dying = "dying" in fighter.effects
    if level == "Fatal" and not dying and fighter.bp:
        now, months = table.game.now(fighter), table.die(fighter.name, "months to live", 6)
        table.emit(EffectBegan(fighter.name, "dying", now, now + months * MONTH))
    elif dying and level != "Fatal":
        table.emit(EffectEnded(fighter.name, "dying"))


def start_countdown(table: FalloutTable, body: Body, rounds: Code) -> None:
    now = table.game.now(body)
    end = now + ROUND * (roll_plain(table, body.name, "countdown", rounds.dice) + rounds.pips)
    table.emit(EffectBegan(body.name, "overheating", now, end, rolled=rounds))
