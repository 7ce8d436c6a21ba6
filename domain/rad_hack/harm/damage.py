"""Damage: armour soaks it first, and at 0 HP a fighter falls and a vehicle crashes."""

from ...events import Event, Harm, Modifiers, Sum
from ..book.effects import NEARBY, Tags
from ..core.ranges import around
from ..core.seats import let_go, set_moving
from ..core.throws import one_die
from ..state.fighter import DamageTaken, Fighter
from ..state.vehicle import Body, Car, Crashed, PlatingHit, VehicleRepaired
from ..state.wasteland import Play
from .falling import fall
from .injury import critical_injury

_MANNERS = {
    "best of 2": "the better of two rolls",
    "explode": "top faces explode",
    "pierce": "ignoring AP",
}


class DamageDealt(Event):
    """A blow as everybody sees it, before any armour. `who` is nobody for a hazard or a ruling."""

    who: str
    target: str
    amount: int
    means: str = ""
    faces: tuple[int, ...] = ()
    modifiers: Modifiers = ()
    flags: Tags = ()

    def sum_shown(self) -> Sum | None:
        return (
            Sum(self.amount, self.faces, self.modifiers) if self.faces or self.modifiers else None
        )

    def harm_done(self) -> Harm:
        return Harm(self.target, self.amount, self.who, self.means)

    def tell(self) -> str:
        dealer = self.who or self.means[:1].upper() + self.means[1:]
        notes = ", ".join(filter(None, [self.who and self.means, *map(_MANNERS.get, self.flags)]))
        deals = f"{dealer} deals {self.sum_shown() or self.amount} damage to {self.target}"
        return f"{deals} ({notes})." if notes else f"{deals}."


class Unaffected(Event):
    who: str
    by: str

    def tell(self) -> str:
        return f"{self.by[:1].upper()}{self.by[1:]} does nothing to {self.who}."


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
    amount, faces, modifiers = damage
    if flags and isinstance(victim, Fighter):
        if any(map(victim.immune, flags)):
            table.emit(Unaffected(victim.name, means))
            return 0
        if weak := [
            flag for it in victim.statuses for flag in it.condition.weak_to if flag in flags
        ]:
            modifiers = modifiers if faces else modifiers or (("as given", amount),)
            amount, modifiers = 2 * amount, (*modifiers, (f"weak to {weak[0]}", amount))
    who = "" if dealer == victim.name else dealer
    table.emit(DamageDealt(who, victim.name, amount, means, faces, modifiers, flags))
    if type(victim) is Car:
        return _dent(table, victim, amount, flags)
    lost = _wound(table, victim, amount, flags)
    if critical and lost and not victim.down and table.game.house.deadlier_combat:
        critical_injury(table, victim)
    return lost


def _wound(table: Play, victim: Fighter, amount: int, flags: Tags) -> int:
    """Temporary AP go first, then the armour's, and then HP."""
    spare = soaked = 0
    if "pierce" not in flags:
        spare = victim.totals.ap and min(amount, victim.totals.ap)
        soaked = victim.ap and min(amount - spare, victim.ap)
    lost = amount - spare - soaked
    hp = victim.hp - lost if victim.hp > lost else 0
    taken = DamageTaken(victim.name, amount, soaked, hp, spare, True)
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
                hurt(table, "", f"the explosion of {name}", fighter, one_die(blast), ("area",))
