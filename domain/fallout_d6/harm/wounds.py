"""A hit lands: resistance, Body Points, Wound Levels and what each does."""

from typing import Final

from ...events import Fact, Sum
from ..dice.modifiers import pool_of
from ..dice.points import wants_luck
from ..dice.rolls import resist, roll_against
from ..events.combat import AimLost
from ..events.time import EffectBegan
from ..events.wounds import (
    DamageResisted,
    DamageTaken,
    Killed,
    Struck,
    VehicleWrecked,
    WoundLevelChanged,
)
from ..secrecy import emit_numbers
from ..state.anatomy import AIMED, Part
from ..state.car import Body, Car
from ..state.codes import Code
from ..state.effects import ROUND
from ..state.fighter import Fighter
from ..state.gear import Ammo, DamageType
from ..state.levels import RANK, WOUNDS, share_band
from ..state.wasteland import FalloutTable
from .body_points import knock_out, share_shown, start_countdown
from .crippling import cripple, random_part
from .radiation import irradiate

STUN: Final = "stun"
STUN_FORMS: Final = ("penalty", "defensive")
STAY_UP: Final = "stay up"
STAY_UP_WITH: Final = ("Endurance", "Perception")
STAY_UP_DIFFICULTY: Final = 15

_STUNNED, _WOUNDED, _WOUNDED_TWICE, _INCAPACITATED = 1, 2, 3, 4


class Blow(Fact):
    damage: int
    type: DamageType = "physical"
    radiation_share: int = 0
    part: Part | None = None
    """Where it is aimed."""
    behind: bool = False
    ammo: Ammo = "standard"
    lingers: bool = False
    dealer: str = ""
    means: str = ""
    """The weapon or the blast. The GM's own damage has none, and is told by the GM's event."""


def get_through(blow: Blow, who: str, roll: int | None, armour: int) -> DamageResisted:
    damage, added = blow.damage, ()
    if blow.part and (bonus := AIMED[blow.part.kind][1]):
        damage, added = damage + bonus, ((blow.part.name, bonus),)
    if blow.ammo != "standard":
        bonus = 1 if (blow.ammo == "armour-piercing") == (armour > 0) else -1
        damage, added = damage + bonus, (*added, (blow.ammo, bonus))
    resistance = (roll or 0) + armour
    through = damage - resistance if resistance > 0 else damage
    return DamageResisted(who, blow.damage, added, roll, armour, max(0, through), True)


def strike(table: FalloutTable, victim: Body, blow: Blow, working: Sum | None = None) -> None:
    """A vehicle has no Endurance, so its armour alone resists."""
    if blow.means:
        struck = Struck(victim.name, blow.damage, blow.dealer, blow.means, working)
        dealer = table.game.find(blow.dealer, Fighter)
        # Between two enemies, the damage would show dice that no player has felt.
        (table.seal if victim.sealed and dealer and dealer.sealed else table.emit)(struck)
    if isinstance(victim, Fighter):
        roll = resist(table, victim)
        armour = victim.armour.physical if blow.type == "physical" else victim.armour.energy
    else:
        roll, armour = None, victim.armour
    resisted = get_through(blow, victim.name, roll, armour)
    emit_numbers(table, victim, resisted)
    take_damage(table, victim, resisted.through, blow)


def take_damage(table: FalloutTable, victim: Body, amount: int, blow: Blow) -> None:
    """Take damage that is past all resistance."""
    if isinstance(victim, Fighter):
        _wound(table, victim, amount, blow)
    else:
        victim.lose_health(table, amount)
        settle_wreck(table, victim)


def settle_wreck(table: FalloutTable, car: Car) -> None:
    """A vehicle at 0 BP is wrecked, and explodes after 1D+1 rounds."""
    if car.wrecked != (not car.health):
        table.emit(VehicleWrecked(car.name, not car.health))
        if car.wrecked:
            start_countdown(table, car, Code(1, 1))


def lose_aim(table: FalloutTable, fighter: Fighter) -> None:
    if fighter.encounter and fighter.name in table.game.fights[fighter.encounter].aims:
        table.emit(AimLost(fighter.encounter, fighter.name))


def _wound(table: FalloutTable, fighter: Fighter, amount: int, blow: Blow) -> None:
    """A killing blow brings its Rads, and nothing else."""
    who, now = fighter.name, table.game.now(fighter)
    if amount:
        left, location = max(0, fighter.bp - amount), blow.part.name if blow.part else ""
        old_loss = max(0, fighter.cap - fighter.bp - fighter.injury)
        emit_numbers(table, fighter, DamageTaken(who, amount, left, location, old_loss))
        lose_aim(table, fighter)
    if fighter.bp:
        _reach_levels(table, fighter, amount, blow)
    if rads := amount * blow.radiation_share // 100:
        share = (f"{blow.radiation_share}% of {amount} damage, rounded down", rads)
        irradiate(table, fighter, Sum(rads, (), (share,)))
    if not fighter.bp:
        table.emit(Killed(who, now))
    elif blow.lingers and amount:
        effect = "stung" if blow.type == "physical" else "burning"
        table.emit(EffectBegan(who, effect, now, now + ROUND, blow.damage, blow.dealer))


def _reach_levels(table: FalloutTable, fighter: Fighter, amount: int, blow: Blow) -> None:
    """Even no damage stuns the Unhurt."""
    part, injury = blow.part, fighter.injury
    was, rank = RANK[fighter.wound], share_band(injury, fighter.max_bp)
    if rank > was:
        share = share_shown(fighter, injury)
        table.emit(WoundLevelChanged(fighter.name, WOUNDS[rank], False, share))
        if rank == _STUNNED:
            _stun(table, fighter)
        for level in (_WOUNDED, _WOUNDED_TWICE):
            if was < level <= rank:
                cripple(table, fighter, part or random_part(table, fighter, blow.behind))
    if part and amount and part.name not in fighter.crippled:
        shot_out = share_band(fighter.aimed_damage[part.name], fighter.max_bp) >= _WOUNDED
        if shot_out:
            cripple(table, fighter, part)
    if was < rank == _INCAPACITATED and not fighter.down:
        _stay_up(table, fighter)


def _stun(table: FalloutTable, fighter: Fighter) -> None:
    who, now = fighter.name, table.game.now(fighter)
    question = "Take -1D this round and next, or only defend or retreat next round?"
    if table.ask(who, STUN, question, STUN_FORMS, "penalty") == "penalty":
        table.emit(EffectBegan(who, "stunned", now, now + 2 * ROUND))
    else:
        table.emit(EffectBegan(who, "on the defensive", now + ROUND, now + 2 * ROUND))


def _stay_up(table: FalloutTable, fighter: Fighter) -> None:
    game = table.game
    one, other = (pool_of(game, fighter, it, "staying up") for it in STAY_UP_WITH)
    better = other.skill if other.average > one.average else one.skill
    attribute = table.ask(fighter.name, STAY_UP, "Stay up with what?", STAY_UP_WITH, better)
    pool = pool_of(game, fighter, attribute, "staying up", wants_luck(table, fighter, "stay-up"))
    if not roll_against(table, fighter, "stay-up", pool, STAY_UP_DIFFICULTY):
        knock_out(table, fighter)
