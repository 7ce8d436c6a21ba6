"""What falls due as time passes: conditions that act or run out, radiation and fuel."""

from collections.abc import Iterator

from ...aggregates import Aggregate
from ...events import Event
from ..book.amounts import HOUR, MINUTE, time_of_day
from ..book.effects import STATS, Condition
from ..core.burdens import end_condition
from ..effects.scene import scene_for
from ..gear.usage import SMALLER, drain
from ..harm.damage import settle_car
from ..harm.radiation import expose, next_check
from ..state.conditions import Status
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Car, FuelChanged
from ..state.wasteland import Play, Wasteland


class ClockMoved(Event):
    now: int
    told: bool = False

    def apply(self, game: Wasteland) -> None:
        game.clock = self.now

    def tell(self) -> str:
        return f"It is {time_of_day(self.now)}." if self.told else ""


def _escapes(fighter: Fighter, condition: Condition) -> bool:
    """Whether a test could end it. Nobody rolls below a 1, and the fallen do not struggle."""
    until = condition.until
    if fighter.down and not condition.poison:
        return False
    return until in STATS and not (isinstance(fighter, Hero) and fighter.stat(until) <= 1)


def _period(fighter: Fighter, status: Status) -> int:
    it = status.condition
    if not (it.until or it.each_moment or it.each_minute or it.drains):
        return 0
    if it.each_moment or (_escapes(fighter, it) and not it.poison):
        return 1
    return MINUTE if it.each_minute or it.drains or _escapes(fighter, it) else 0


def _next(now: int, since: int, period: int) -> int:
    return now + period - (now - since) % period


def _restless(game: Wasteland) -> tuple[list[Fighter], list[Car]]:
    """Those to whom the passing of time could do something."""
    fighters: list[Fighter] = []
    cars: list[Car] = []
    for name in game.lasting:
        it = game.find(name, Aggregate)
        if isinstance(it, Car):
            cars += [it] * it.moving
        elif isinstance(it, Fighter) and not (it.hidden or it.dead or (it.SEALED and it.down)):
            if it.totals.radiates:
                return [it for it in game.each(Fighter) if not it.dead], _moving(game)
            fighters.append(it)
    return fighters, cars


def _moving(game: Wasteland) -> list[Car]:
    return [it for it in game.each(Car) if it.moving]


def _radiation_due(game: Wasteland, fighter: Fighter, glow: bool) -> int | None:
    exposed = isinstance(fighter, Hero) and (glow or fighter.zone)
    return next_check(game, fighter) if exposed and isinstance(fighter, Hero) else None


def dues(game: Wasteland) -> Iterator[int]:
    """The times at which each thing will next happen."""
    fighters, cars = _restless(game)
    glow = any(it.totals.radiates for it in fighters)
    for car in cars:
        yield _next(game.clock, car.since, HOUR)
    for fighter in fighters:
        for status in fighter.statuses:
            if status.ends is not None:
                yield status.ends
            if period := _period(fighter, status):
                yield _next(game.clock, status.since, period)
        if (check := _radiation_due(game, fighter, glow)) is not None:
            yield check


def advance(table: Play, now: int) -> None:
    """Move the clock, and have all that is then due happen."""
    game = table.game
    table.emit(ClockMoved(now, told=not game.active))
    if not game.lasting:
        return
    fighters, cars = _restless(game)
    glow = any(it.totals.radiates for it in fighters)
    for fighter in fighters:
        for status in fighter.statuses:
            if not status.standing or _period(fighter, status):
                _tick(table, fighter, status.name)
        check = _radiation_due(game, fighter, glow)
        if check is not None and check <= now and isinstance(fighter, Hero):
            expose(table, fighter)
    for car in cars:
        if car.moving and (now - car.since) % HOUR == 0:
            burn_fuel(table, car)


def burn_fuel(table: Play, car: Car) -> None:
    if car.fuel and table.die(car.name, "fuel", car.fuel) <= 2:
        table.emit(FuelChanged(car.name, SMALLER[car.fuel]))
        settle_car(table, car)


def _tick(table: Play, fighter: Fighter, name: str) -> None:
    status, now = fighter.status(name), table.game.clock
    if status is None or fighter.name not in table.game.named:
        return
    it, period = status.condition, _period(fighter, status)
    over = status.ends is not None and status.ends <= now
    if period and now > status.since and (now - status.since) % period == 0:
        scene = scene_for(table, fighter, status)
        tags = ("poison",) * it.poison
        if it.until in STATS and _escapes(fighter, it) and scene.resists(fighter, it.until, tags):
            end_condition(table, fighter, status)
            return
        scene.run(it.each_moment, [fighter])
        if (now - status.since) % MINUTE == 0 and not over:
            scene.run(it.each_minute, [fighter])
            drain(table, fighter, status)
    if over and fighter.status(name):
        scene_for(table, fighter, status).run(it.after, [fighter])
        # What comes after may be the same condition in a new stage.
        if (current := fighter.status(name)) and current.since == status.since:
            end_condition(table, fighter, status)
