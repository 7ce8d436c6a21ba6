"""The game clock. It leaps from one thing that is due to the next, so idle months cost nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..events import Event
from .amounts import HOUR, MINUTE, time_of_day
from .checks import take_test
from .effects import STATS, Condition
from .fighter import Fighter, Play, Status
from .hero import Hero
from .radiation import expose, next_check
from .resolve import scene_for
from .usage import SMALLER, wear
from .vehicle import Car, FuelChanged

if TYPE_CHECKING:
    from .game import RadHack


class ClockMoved(Event):
    now: int
    told: bool = False

    def apply(self, game: RadHack) -> None:
        game.clock = self.now

    def tell(self) -> str:
        return f"It is {time_of_day(self.now)}." if self.told else ""


def _escapes(fighter: Fighter, condition: Condition) -> bool:
    """Whether a test could end it. Nobody rolls below a 1, and the fallen do not struggle."""
    until = condition.until
    if fighter.down and not condition.poison:
        return False
    return until in STATS and not (type(fighter) is Hero and fighter.stat(until) <= 1)


def _period(fighter: Fighter, status: Status) -> int:
    it = status.condition
    if not (it.until or it.each_moment or it.each_minute or it.drains):
        return 0
    if it.each_moment or (_escapes(fighter, it) and not it.poison):
        return 1
    return MINUTE if it.each_minute or it.drains or _escapes(fighter, it) else 0


def _next(now: int, since: int, period: int) -> int:
    return now + period - (now - since) % period


def fuel_due(game: RadHack, cars: list[Car]) -> int:
    """When the first of these has been moving for another hour."""
    now, longest = game.clock, 0
    for car in cars:
        longest = max(longest, (now - car.since) % HOUR)
    return now + HOUR - longest


def _radiation_due(game: RadHack, fighter: Fighter, glow: bool) -> int | None:
    return next_check(game, fighter) if type(fighter) is Hero and (glow or fighter.zone) else None


def _first_due(
    game: RadHack, fighters: list[Fighter], cars: list[Car], glow: bool, until: int
) -> int:
    """When something next happens; past `until` if nothing does by then."""
    dues = [until + 1, fuel_due(game, cars)] if cars else [until + 1]
    for fighter in fighters:
        for status in fighter.statuses:
            if status.ends is not None:
                dues.append(status.ends)
            if period := _period(fighter, status):
                dues.append(_next(game.clock, status.since, period))
        if (check := _radiation_due(game, fighter, glow)) is not None:
            dues.append(check)
    return max(game.clock + 1, min(dues))


def leap(table: Play, until: int, told: bool = False) -> None:
    """Move the clock to the next thing that is due, and have it happen; at most to `until`."""
    game = table.game
    fighters, cars = game.restless()
    glow = bool([1 for fighter in fighters for it in fighter.statuses if it.condition.radiates])
    if glow:
        fighters = [it for it in game.each(Fighter) if not it.dead]
    now = game.clock + 1
    if now < until:
        now = _first_due(game, fighters, cars, glow, until)
    table.emit(ClockMoved(min(now, until), told))
    if now > until:
        return
    for fighter in fighters:
        for status in fighter.statuses:
            _tick(table, fighter, status.name)
        check = _radiation_due(game, fighter, glow)
        if check is not None and check <= now and type(fighter) is Hero:
            expose(table, fighter)
    for car in cars:
        if car.moving and (now - car.since) % HOUR == 0:
            burn_fuel(table, car)


def pass_time(table: Play, until: int) -> None:
    while table.game.clock < until:
        leap(table, until)


def burn_fuel(table: Play, car: Car) -> None:
    if car.fuel and table.die(car.name, "fuel", car.fuel) <= 2:
        table.emit(FuelChanged(car.name, SMALLER[car.fuel]))
        car.settle(table)


def _tick(table: Play, fighter: Fighter, name: str) -> None:
    status, now = fighter.status(name), table.game.clock
    if status is None or fighter.name not in table.game.named:
        return
    it, period = status.condition, _period(fighter, status)
    over = status.ends is not None and status.ends <= now
    if period and now > status.since and (now - status.since) % period == 0:
        scene = scene_for(table, fighter, status)
        if it.until in STATS and _escapes(fighter, it):
            if it.poison and type(fighter) is Hero:
                free = take_test(table, fighter, it.until, tags=("poison",)).success
            else:
                free = scene.resists(fighter, it.until)
            if free:
                end(table, fighter, status)
                return
        scene.run(it.each_moment, fighter)
        if (now - status.since) % MINUTE == 0 and not over:
            scene.run(it.each_minute, fighter)
            drain(table, fighter, status)
    if over and fighter.status(name):
        scene_for(table, fighter, status).run(it.after, fighter)
        # What comes after may be the same condition in a new stage.
        if (current := fighter.status(name)) and current.since == status.since:
            end(table, fighter, status)


def drain(table: Play, fighter: Fighter, status: Status) -> None:
    if status.condition.drains and type(fighter) is Hero:
        if item := fighter.items.get(status.condition.drains):
            wear(table, fighter, item)
        else:
            end(table, fighter, status)


def end(table: Play, fighter: Fighter, status: Status) -> None:
    if fighter.status(status.name):
        fighter.lose(table, [status])
        if status.condition.stats:
            table.game.review(table, fighter)
