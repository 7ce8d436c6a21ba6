"""What falls due as time passes: conditions that act or run out, radiation and fuel."""

from collections.abc import Iterator

from ...events import Event
from ...kit.clock import Duration
from ..book.amounts import HOUR, MINUTE, time_of_day
from ..book.effects import STATS, Condition, Stat
from ..core.burdens import end_condition
from ..effects.scene import scene_for
from ..gear.usage import SMALLER, drain
from ..harm.damage import settle_car
from ..harm.radiation import expose, next_check
from ..state.conditions import Status
from ..state.fighter import Fighter, in_sight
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


def _escapes(fighter: Fighter, condition: Condition) -> Stat | None:
    """The stat whose test could end it. Nobody rolls below a 1, and the fallen do not struggle."""
    until = condition.until
    if until not in STATS or (fighter.down and not condition.poison) or fighter.stat(until) <= 1:
        return None
    return until


def _is_beyond_conditions(fighter: Fighter) -> bool:
    """Conditions do nothing more to the dead and the defeated, though they still run out."""
    return fighter.dead or (fighter.SEALED and fighter.down)


def _period(fighter: Fighter, status: Status) -> int:
    """The Moments between the times that a condition acts, or 0 if it does not."""
    it = status.condition
    if not (it.until or it.each_moment or it.each_minute or it.drains) or _is_beyond_conditions(
        fighter
    ):
        return 0
    escapes = _escapes(fighter, it)
    if it.each_moment or (escapes and not it.poison):
        return 1
    return MINUTE if it.each_minute or it.drains or escapes else 0


def _ends(fighter: Fighter, status: Status) -> int | None:
    """What lasts for a fight or a turn is over in a Minute, for one who is in no fight."""
    if fighter.encounter or status.secret or status.condition.until not in ("fight", "turn"):
        return status.ends
    return min(status.since + MINUTE, status.ends or status.since + MINUTE)


def _next(now: int, since: int, period: int) -> int:
    return now + period - (now - since) % period


def _exposed(game: Wasteland, afflicted: list[Fighter]) -> list[Hero]:
    """Those who are in a zone or, with something radioactive about, may be."""
    for it in afflicted:
        if it.totals.radiates:
            return game.each(Hero)
    return [it for name in game.irradiated if (it := game.find(name, Hero))]


def durations(game: Wasteland) -> Iterator[Duration]:
    for fighter in in_sight(game, game.lasting):
        for status in fighter.statuses:
            if status.ends is not None:
                yield Duration(fighter.name, status.name, status.ends)


def dues(game: Wasteland) -> Iterator[int]:
    """The times at which each thing will next happen."""
    afflicted = in_sight(game, game.lasting)
    for fighter in afflicted:
        for status in fighter.statuses:
            if (ends := _ends(fighter, status)) is not None:
                yield ends
            if period := _period(fighter, status):
                yield _next(game.clock, status.since, period)
    for hero in _exposed(game, afflicted):
        if (due := next_check(game, hero)) is not None:
            yield due
    for name in game.on_the_move:
        yield _next(game.clock, game.cars[name].since, HOUR)


def advance(table: Play, now: int) -> None:
    """Move the clock, and have all that is then due happen."""
    game = table.game
    table.emit(ClockMoved(now, not game.active))
    if game.lasting or game.irradiated:
        afflicted = in_sight(game, game.lasting)
        for fighter in afflicted:
            for status in fighter.statuses:
                _tick(table, fighter, status)
        for hero in _exposed(game, afflicted):
            due = next_check(game, hero)
            if due is not None and due <= now:
                expose(table, hero)
    for name in game.on_the_move:
        car = game.cars[name]
        if (now - car.since) % HOUR == 0:
            burn_fuel(table, car)


def burn_fuel(table: Play, car: Car) -> None:
    if car.fuel and table.die(car.name, "fuel", car.fuel) <= 2:
        table.emit(FuelChanged(car.name, SMALLER[car.fuel]))
        settle_car(table, car)


def _tick(table: Play, fighter: Fighter, status: Status) -> None:
    it, now = status.condition, table.game.clock
    period, ends = _period(fighter, status), _ends(fighter, status)
    over = ends is not None and ends <= now
    acts = period and now > status.since and (now - status.since) % period == 0
    # What fell due before it may have ended it, or taken its bearer away.
    if not ((acts or over) and fighter.status(it.name) and fighter.name in table.game.named):
        return
    if acts:
        scene = scene_for(table, fighter, status)
        if (stat := _escapes(fighter, it)) and scene.resists(
            fighter, stat, ("poison",) if it.poison else ()
        ):
            end_condition(table, fighter, status)
            return
        scene.run(it.each_moment, [fighter])
        if (now - status.since) % MINUTE == 0 and not over:
            scene.run(it.each_minute, [fighter])
            drain(table, fighter, status)
    if over and fighter.status(it.name):
        _run_out(table, fighter, status, not _is_beyond_conditions(fighter))


def _run_out(table: Play, fighter: Fighter, status: Status, with_sequel: bool) -> None:
    if with_sequel:
        scene_for(table, fighter, status).run(status.condition.after, [fighter])
    # What comes after may be the same condition in a new stage.
    if (current := fighter.status(status.name)) and current.since == status.since:
        end_condition(table, fighter, status)


def catch_up(table: Play, fighter: Fighter) -> None:
    """End what ran out while somebody was away. Only an addict's craving still follows."""
    for status in fighter.statuses:
        if status.ends is not None and status.ends < table.game.clock:
            _run_out(table, fighter, status, bool(status.condition.drug))
