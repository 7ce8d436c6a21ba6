"""Moving along the line: half a Move is free, more is an action, and beyond a Move is a run."""

from typing import Annotated, Final, Literal

from ...commands import Action, After, Command, Typed
from ...kit.crew import vehicle_of
from ...kit.line import towards
from ..dice.modifiers import pool_of
from ..dice.rolls import cannot_roll, roll_against
from ..events.movement import Moved, TookOff
from ..gear.wearing import Doff
from ..harm.wounds import lose_aim
from ..picks import Carried, Target
from ..state.car import Car
from ..state.fighter import Fighter
from ..state.tables import Position
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import cannot_act, is_fair_game, spend_action

Pace = Literal["step", "walk", "run"]
_HALF_MOVES: Final[dict[Pace, int]] = {"step": 1, "walk": 2, "run": 4}
RUNNING_CAP: Final = 4


def run_difficulty(metres: int, move: int) -> int:
    """5 for each multiple of Move beyond the first."""
    return max(0, 5 * ((metres - 1) // move))


def is_too_far(game: Wasteland, metres: int, move: int) -> str | None:
    if game.house.cap_running and metres > RUNNING_CAP * move:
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
    flying = not fighter.grounded and any(part.flies for part in fighter.parts)
    return "acrobat" if flying else "athlete"


class _Movement(Action):
    def destination(self, game: Wasteland, fighter: Fighter) -> int:
        raise NotImplementedError

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.actor, Fighter)
        fight, goal = game.fight_of(fighter), self.destination(game, fighter)
        metres, reason = abs(goal - fighter.position), cannot_act(game, fighter, "fighting")
        if reason and _backs_away(game, fighter, goal):
            reason = cannot_act(game, fighter, "retreating")
        if reason:
            return reason

        if not metres:
            return f"That takes {self.actor} nowhere."
        if fight and self.actor in fight.moved:
            return f"{self.actor} has already moved this round."
        if car := vehicle_of(game, self.actor, Car):
            return f"{self.actor} is aboard the {car.name}."
        if fight and run_difficulty(metres, fighter.speed):
            too_far = is_too_far(game, metres, fighter.speed)
            return too_far or cannot_roll(game, fighter, _running_skill(fighter))
        return None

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
        metres = fighter.speed * _HALF_MOVES[self.pace] // 2
        return towards(fighter.position, game.body(self.target).position, metres, stop=1)

    def as_option(self, game: Wasteland) -> Command | None:
        return self if is_fair_game(game.fighters[self.actor], game.body(self.target)) else None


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
        metres = fighter.speed * _HALF_MOVES[self.pace] // 2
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
