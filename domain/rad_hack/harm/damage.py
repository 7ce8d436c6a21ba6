"""Damage: armour soaks it first, and at 0 HP a fighter falls and a vehicle crashes."""

from ...events import Event, Sum
from ..book.effects import NEARBY, Tags
from ..core.ranges import around
from ..core.seats import let_go, set_moving
from ..state.fighter import DamageTaken, Fighter
from ..state.vehicle import Body, Car, Crashed, PlatingHit, VehicleRepaired
from ..state.wasteland import Play
from .falling import fall
from .injury import critical_injury


class DamageDealt(Event):
    """What players learn of a blow whose effect on an enemy is sealed."""

    who: str
    target: str
    amount: int

    def tell(self) -> str:
        return f"{self.who} deals {self.amount} damage to {self.target}."


def hurt(
    table: Play,
    dealer: str,
    means: str,
    victim: Body,
    damage: Sum,
    flags: Tags = (),
    critical: bool = False,
) -> int:
    """Deal damage, and return what got past the armour. Weaknesses double it, once."""
    amount = damage.total
    if isinstance(victim, Car):
        return _dent(table, victim, amount, flags)
    if flags:
        if any(map(victim.immune, flags)):
            return 0
        if any(flag in it.condition.weak_to for it in victim.statuses for flag in flags):
            amount *= 2
    if victim.SEALED:
        table.emit(DamageDealt(dealer or means, victim.name, amount))
    lost = _wound(table, victim, amount, flags)
    if critical and lost and not victim.down and table.game.house.deadlier_combat:
        critical_injury(table, victim)
    return lost


def _wound(table: Play, victim: Fighter, amount: int, flags: Tags) -> int:
    """Temporary AP go first, then the armour's, and then HP."""
    spare = soaked = 0
    if "pierce" not in flags:
        spare = min(amount, victim.totals.ap)
        soaked = min(amount - spare, victim.ap)
    lost = amount - spare - soaked
    hp = victim.hp - lost if victim.hp > lost else 0
    taken = DamageTaken(victim.name, amount, soaked, hp, spare)
    (table.seal if victim.SEALED else table.emit)(taken)
    if not hp and not victim.down:
        fall(table, victim, "nonlethal" in flags)
    elif victim.totals.treatable:
        victim.lose(table, [it for it in victim.statuses if it.condition.until == "woken"])
    return lost


def _dent(table: Play, car: Car, amount: int, flags: Tags) -> int:
    soaked = 0 if "pierce" in flags else min(amount, car.ap)
    if soaked:
        table.emit(PlatingHit(car.name, soaked))
    car.lose_health(table, amount - soaked)
    settle_car(table, car)
    return amount - soaked


def settle_car(table: Play, car: Car) -> None:
    """Draw the consequences of its HP and fuel."""
    if car.health and car.wreck:
        table.emit(VehicleRepaired(car.name, car.health, car.ap))
    if not (car.health and car.fuel):
        set_moving(table, car, False)
    if not car.health and not car.wreck:
        _crash(table, car)


def _crash(table: Play, car: Car) -> None:
    game, name = table.game, car.name
    near = around(game, car.encounter(game), car.place, NEARBY)
    face = table.die(name, "crash", 6)
    if face <= 2:
        table.emit(Crashed(name, "repairable", table.die(name, "scrap", 4)))
    elif face <= 5:
        table.emit(Crashed(name, "wrecked", sum(table.roll(name, "scrap", (6, 6)))))
    else:
        table.emit(Crashed(name, "exploded", 0))
    let_go(table, car)
    if face == 6:
        blast = table.die(name, "explosion", 8)
        for fighter in near:
            ride = game.find(fighter.vehicle, Car)
            if not (ride and ride.rolls_over(car)):
                hurt(table, name, "the explosion", fighter, Sum(blast, (blast,)), ("area",))
