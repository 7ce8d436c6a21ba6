"""Moving along the line: half a Move is free, more is an action, and beyond a Move is a run."""

from typing import Annotated, Final, Literal

from ...commands import Action, After, Command, Typed
from ...events import Fact
from ...kit.crew import vehicle_of
from ...kit.line import towards
from ..dice.modifiers import pool_of
from ..dice.rolls import cannot_roll, roll_against
from ..events.movement import Moved, TookOff
from ..gear.wearing import Doff
from ..harm.wounds import lose_aim
from ..picks import Carried, Target
from ..state.anatomy import can_fly
from ..state.car import Car
from ..state.fighter import Fighter
from ..state.tables import Position
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import cannot_act, is_usual_target, spend_action

Pace = Literal["step", "walk", "run"]
_HALF_MOVES: Final[dict[Pace, int]] = {"step": 1, "walk": 2, "run": 4}
RUNNING_CAP: Final = 4


def run_difficulty(metres: int, move: int) -> int:
    """5 for each multiple of Move beyond the first."""
    return max(0, 5 * ((metres - 1) // move))


def is_too_far(metres: int, move: int, capped: bool) -> str | None:
    if capped and metres > RUNNING_CAP * move:
        return f"A round covers at most {RUNNING_CAP * move} m: four Moves."
    return None


def nearest_opponent(game: Wasteland, fighter: Fighter) -> Fighter | None:
    foes = [
        it
        for it in game.each(Fighter)
        if it.encounter == fighter.encounter and not it.down and it.opposes(fighter)
    ]
    return min(foes, key=lambda it: abs(it.position - fighter.position), default=None)


def _backs_away(game: Wasteland, fighter: Fighter, goal: int) -> bool:
    foe = nearest_opponent(game, fighter)
    return bool(foe and abs(goal - foe.position) > abs(fighter.position - foe.position))


def _running_skill(fighter: Fighter) -> str:
    """A flier speeds along with acrobat."""
    return "acrobat" if not fighter.grounded and can_fly(fighter.parts) else "athlete"


def cannot_move(game: Wasteland, fighter: Fighter) -> str | None:
    if fighter.encounter and fighter.name in game.fights[fighter.encounter].moved:
        return f"{fighter.name} has already moved this round."
    car = vehicle_of(game, fighter.name, Car)
    return car and f"{fighter.name} is aboard the {car.name}."


class Gait(Fact, cache_hash=True):
    """All that bears on how far a fighter can go."""

    speed: int
    capped: bool = False
    cannot_run: str | None = None

    def cannot_cover(self, metres: int, who: str = "") -> str | None:
        if not metres:
            return f"That takes {who} nowhere."
        if run_difficulty(metres, self.speed):
            return is_too_far(metres, self.speed, self.capped) or self.cannot_run
        return None


def gait_of(game: Wasteland, fighter: Fighter) -> Gait:
    """Outside a fight, nobody has to run."""
    if not fighter.encounter:
        return Gait(fighter.speed)
    cannot_run = cannot_roll(game, fighter, _running_skill(fighter))
    return Gait(fighter.speed, game.house.cap_running, cannot_run)


def stride(speed: int, pace: Pace) -> int:
    return speed * _HALF_MOVES[pace] // 2


def closing_in(place: int, goal: int, speed: int, pace: Pace) -> int:
    """Where an approach ends: a metre short of the goal, if it gets so far."""
    return towards(place, goal, stride(speed, pace), stop=1)


class _Movement(Action):
    def destination(self, game: Wasteland, fighter: Fighter) -> int:
        raise NotImplementedError

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.actor, Fighter)
        goal, reason = self.destination(game, fighter), cannot_act(game, fighter, "fighting")
        if reason and _backs_away(game, fighter, goal):
            reason = cannot_act(game, fighter, "retreating")
        return (
            reason
            or cannot_move(game, fighter)
            or gait_of(game, fighter).cannot_cover(abs(goal - fighter.position), self.actor)
        )

    def run(self, table: FalloutTable) -> None:
        game = table.game
        fighter = game.fighters[self.actor]
        here, goal, speed = fighter.position, self.destination(game, fighter), fighter.speed
        metres = abs(goal - here)
        if fighter.encounter and (difficulty := run_difficulty(metres, speed)):
            pool = pool_of(game, fighter, _running_skill(fighter))
            if not roll_against(table, fighter, "running", pool, difficulty):
                goal = towards(here, goal, speed)
        table.emit(Moved(self.actor, here, goal))
        if 2 * metres > speed:
            spend_action(table, fighter)
        else:
            lose_aim(table, fighter)


class Move(_Movement):
    """Move to a position, in metres along the line."""

    verb = "move"

    position: Annotated[Position, After("to")]

    def destination(self, game: Wasteland, fighter: Fighter) -> int:
        return self.position


class Approach(_Movement):
    """Close in on somebody: a free step of half a Move, a walk of one, or a run of two."""

    verb = "approach"

    target: Target
    pace: Pace = "walk"

    def destination(self, game: Wasteland, fighter: Fighter) -> int:
        goal = game.body(self.target).position
        return closing_in(fighter.position, goal, fighter.speed, self.pace)

    def as_option(self, game: Wasteland) -> Command | None:
        return self if is_usual_target(game.fighters[self.actor], game.body(self.target)) else None


class Retreat(_Movement):
    """Back away from the nearest opponent, at a step, a walk or a run."""

    verb = "retreat"

    pace: Pace = "walk"

    def check(self, game: Wasteland) -> str | None:
        if not nearest_opponent(game, game.get(self.actor, Fighter)):
            return f"{self.actor} has nobody to retreat from."
        return super().check(game)

    def destination(self, game: Wasteland, fighter: Fighter) -> int:
        foe = nearest_opponent(game, fighter) or fighter
        metres = stride(fighter.speed, self.pace)
        return fighter.position + (metres if fighter.position > foe.position else -metres)

    def as_option(self, game: Wasteland) -> Command | None:
        """Options back away, but do not run."""
        return None if self.pace == "run" else self


class TakeOff(Action):
    """Fly again after a fall. With the name of some armour, take that off instead."""

    verb = "take off"

    armour: Annotated[Carried, Typed.BARE] = ""

    def check(self, game: Wasteland) -> str | None:
        if self.armour:
            return Doff(self.actor, self.armour).check(game)
        fighter = game.get(self.actor, Fighter)
        if not fighter.grounded:
            return f"{self.actor} has not fallen from the air, and names no armour."
        return cannot_act(game, fighter, "fighting")

    def run(self, table: FalloutTable) -> None:
        if self.armour:
            Doff(self.actor, self.armour).run(table)
            return
        table.emit(TookOff(self.actor))
        spend_action(table, table.game.fighters[self.actor])

    def as_option(self, game: Wasteland) -> Command | None:
        return None if self.armour else self

    def is_secret(self, game: Wasteland) -> bool:
        return bool(self.armour) and game.get(self.actor, Fighter).sealed
