"""A hit lands: resistance, Body Points, Wound Levels and what each does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from ..events import Event, Fact, Modifiers
from .anatomy import AIMED, Part
from .condition import DamageTaken, Killed, WoundLevelChanged, knock_out, note
from .crippling import cripple, random_part
from .effects import ROUND, EffectBegan
from .fighter import Fighter
from .gear import Ammo, DamageType
from .levels import RANK, WOUNDS, band
from .pools import pool_of
from .radiation import irradiate
from .rolls import check, resist, wants_luck, working
from .turns import lose_aim

if TYPE_CHECKING:
    from .game import FalloutTable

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


class DamageResisted(Event):
    who: str
    damage: int
    modifiers: Modifiers
    roll: int | None
    """A vehicle makes none."""
    armour: int
    through: int

    def tell(self) -> str:
        added = f" ({working(self.modifiers).removeprefix(', ')})" if self.modifiers else ""
        means = [] if self.roll is None else [f"a resistance roll of {self.roll}"]
        if self.armour or not means:
            means.append(f"{self.armour} armour")
        return (
            f"{self.who} meets {self.damage} damage{added} with {' and '.join(means)}: "
            f"{self.through} gets through."
        )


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


def strike(table: FalloutTable, fighter: Fighter, blow: Blow) -> None:
    armour = fighter.armour.physical if blow.type == "physical" else fighter.armour.energy
    resisted = get_through(blow, fighter.name, resist(table, fighter), armour)
    (table.seal if fighter.sealed else table.emit)(resisted)
    wound(table, fighter, resisted.through, blow)


def wound(table: FalloutTable, fighter: Fighter, amount: int, blow: Blow) -> None:
    """Take damage that is past all resistance. Even none of it stuns the Unhurt."""
    who, part = fighter.name, blow.part
    if amount:
        left = fighter.bp - amount if fighter.bp > amount else 0
        note(table, fighter, DamageTaken(who, amount, left, part.name if part else ""))
        if not left:
            table.emit(Killed(who, fighter.now(table.game)))
            return
        lose_aim(table, fighter)
    was, rank = RANK[fighter.wound], band(fighter.injury, fighter.max_bp)
    if rank > was:
        table.emit(WoundLevelChanged(who, WOUNDS[rank]))
        if rank == _STUNNED:
            _stun(table, fighter)
        for level in (_WOUNDED, _WOUNDED_TWICE):
            if was < level <= rank:
                cripple(table, fighter, part or random_part(table, fighter, blow.behind))
    if part and amount and part.name not in fighter.crippled:
        shot_out = band(fighter.aimed_damage[part.name], fighter.max_bp) >= _WOUNDED
        if shot_out:
            cripple(table, fighter, part)
    if was < rank == _INCAPACITATED and not fighter.down:
        _stay_up(table, fighter)
    if blow.radiation_share:
        irradiate(table, fighter, amount * blow.radiation_share // 100)
    if blow.lingers and amount:
        now = fighter.now(table.game)
        effect = "stung" if blow.type == "physical" else "burning"
        table.emit(EffectBegan(who, effect, now, now + ROUND, blow.damage))


def _stun(table: FalloutTable, fighter: Fighter) -> None:
    who, now = fighter.name, fighter.now(table.game)
    question = "Take -1D this round and next, or only defend or retreat next round?"
    if table.ask(who, STUN, question, STUN_FORMS, "penalty") == "penalty":
        table.emit(EffectBegan(who, "stunned", now, now + 2 * ROUND))
    else:
        table.emit(EffectBegan(who, "on the defensive", now + ROUND, now + 2 * ROUND))


def _stay_up(table: FalloutTable, fighter: Fighter) -> None:
    game = table.game
    tough = pool_of(game, fighter, "Endurance", "staying up")
    alert = pool_of(game, fighter, "Perception", "staying up")
    pool = alert if alert.average > tough.average else tough
    attribute = table.ask(fighter.name, STAY_UP, "Stay up with what?", STAY_UP_WITH, pool.skill)
    luck = wants_luck(table, fighter, "stay-up")
    if luck or attribute != pool.skill:
        pool = pool_of(game, fighter, attribute, "staying up", (), luck)
    if not check(table, fighter, "stay-up", pool, STAY_UP_DIFFICULTY):
        knock_out(table, fighter)
