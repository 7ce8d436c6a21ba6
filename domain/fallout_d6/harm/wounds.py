"""A hit lands: resistance, Body Points, Wound Levels and what each does."""

from operator import attrgetter
from typing import Final

from ...events import Fact
from ..dice.modifiers import pool_of
from ..dice.points import wants_luck
from ..dice.rolls import resist, roll_against
from ..events.combat import AimLost
from ..events.time import EffectBegan
from ..events.wounds import DamageResisted, DamageTaken, Killed, VehicleWrecked, WoundLevelChanged
from ..secrecy import emit_numbers
from ..state.anatomy import AIMED, Part
from ..state.car import Body, Car
from ..state.effects import ROUND
from ..state.fighter import Fighter
from ..state.gear import Ammo, DamageType
from ..state.levels import RANK, WOUNDS, share_band
from ..state.wasteland import FalloutTable
from .body_points import knock_out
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


def get_through(blow: Blow, who: str, roll: int | None, armour: int) -> DamageResisted:
    damage, added = blow.damage, ()
    if blow.part and (bonus := AIMED[blow.part.kind][1]):
        damage, added = damage + bonus, ((blow.part.name, bonus),)
    if blow.ammo != "standard":
        bonus = 1 if (blow.ammo == "armour-piercing") == (armour > 0) else -1
        damage, added = damage + bonus, (*added, (blow.ammo, bonus))
    resistance = (roll or 0) + armour
    through = damage - resistance if resistance > 0 else damage
    return DamageResisted(who, blow.damage, added, roll, armour, through if through > 0 else 0)


def strike(table: FalloutTable, victim: Body, blow: Blow) -> None:
    """A vehicle has no Endurance, so its armour alone resists."""
    if isinstance(victim, Car):
        roll, armour = None, victim.armour
    else:
        roll = resist(table, victim)
        armour = victim.armour.physical if blow.type == "physical" else victim.armour.energy
    resisted = get_through(blow, victim.name, roll, armour)
    emit_numbers(table, victim, resisted)
    take_damage(table, victim, resisted.through, blow)


def take_damage(table: FalloutTable, victim: Body, amount: int, blow: Blow) -> None:
    """Take damage that is past all resistance."""
    if isinstance(victim, Car):
        victim.lose_health(table, amount)
        settle_wreck(table, victim)
    else:
        _wound(table, victim, amount, blow)


def settle_wreck(table: FalloutTable, car: Car) -> None:
    """A vehicle at 0 BP is wrecked, and explodes after 1D+1 rounds."""
    if car.wrecked != (not car.health):
        table.emit(VehicleWrecked(car.name, not car.health))
        if car.wrecked:
            now, rounds = table.game.clock, table.die(car.name, "countdown", 6) + 1
            table.emit(EffectBegan(car.name, "overheating", now, now + rounds * ROUND))


def lose_aim(table: FalloutTable, fighter: Fighter) -> None:
    if (fight := table.game.fight_of(fighter)) and fighter.name in fight.aims:
        table.emit(AimLost(fight.name, fighter.name))


def _wound(table: FalloutTable, fighter: Fighter, amount: int, blow: Blow) -> None:
    """Even no damage stuns the Unhurt."""
    who, part = fighter.name, blow.part
    if amount:
        left = fighter.bp - amount if fighter.bp > amount else 0
        emit_numbers(table, fighter, DamageTaken(who, amount, left, part.name if part else ""))
        if not left:
            table.emit(Killed(who, table.game.now(fighter)))
            return
        lose_aim(table, fighter)
    was, rank = RANK[fighter.wound], share_band(fighter.injury, fighter.max_bp)
    if rank > was:
        table.emit(WoundLevelChanged(who, WOUNDS[rank]))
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
    if blow.radiation_share:
        irradiate(table, fighter, amount * blow.radiation_share // 100)
    if blow.lingers and amount:
        now = table.game.now(fighter)
        effect = "stung" if blow.type == "physical" else "burning"
        table.emit(EffectBegan(who, effect, now, now + ROUND, blow.damage))


def _stun(table: FalloutTable, fighter: Fighter) -> None:
    who, now = fighter.name, table.game.now(fighter)
    question = "Take -1D this round and next, or only defend or retreat next round?"
    if table.ask(who, STUN, question, STUN_FORMS, "penalty") == "penalty":
        table.emit(EffectBegan(who, "stunned", now, now + 2 * ROUND))
    else:
        table.emit(EffectBegan(who, "on the defensive", now + ROUND, now + 2 * ROUND))


def _stay_up(table: FalloutTable, fighter: Fighter) -> None:
    game = table.game
    pools = [pool_of(game, fighter, attribute, "staying up") for attribute in STAY_UP_WITH]
    better = max(pools, key=attrgetter("average")).skill
    attribute = table.ask(fighter.name, STAY_UP, "Stay up with what?", STAY_UP_WITH, better)
    pool = pool_of(game, fighter, attribute, "staying up", wants_luck(table, fighter, "stay-up"))
    if not roll_against(table, fighter, "stay-up", pool, STAY_UP_DIFFICULTY):
        knock_out(table, fighter)
