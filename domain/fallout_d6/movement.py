"""Moving along the line: half a Move is free, more is an action, and beyond a Move is a run."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Final, Literal

from ..commands import After
from ..events import Change, Event
from ..refusal import AgainstTheRules
from .fighter import Fighter
from .pools import pool_of
from .rolls import check, require_usable
from .tables import Position
from .turns import Deed, Doing, actor_of, lose_aim, spend_action, turn_of
from .vehicles import Car, Target, run_difficulty, target_named, vehicle_of

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

Pace = Literal["step", "walk", "run"]
_HALF_MOVES: Final[dict[Pace, int]] = {"step": 1, "walk": 2, "run": 4}


class Moved(Event):
    who: str
    start: int
    position: int

    def apply(self, game: Fallout) -> None:
        fighter: Fighter = game.named[self.who]
        fighter.position, fighter.cover = self.position, "none"
        if fighter.encounter:
            game.named[fighter.encounter].moved.add(self.who)

    def tell(self) -> str:
        return f"{self.who} moves {abs(self.position - self.start)} m, to {self.position} m."


class TookOff(Change):
    def apply(self, fighter: Fighter) -> None:
        fighter.grounded = False

    def tell(self) -> str:
        return f"{self.who} takes to the air again."


def _nearest_foe(game: Fallout, fighter: Fighter) -> Fighter | None:
    foes = [
        it
        for it in game.each(Fighter)
        if it.side != fighter.side and not it.down and it.encounter == fighter.encounter
    ]
    return min(foes, key=lambda it: abs(it.position - fighter.position), default=None)


class _Movement(Deed):
    def destination(self, game: Fallout, fighter: Fighter) -> int:
        raise NotImplementedError

    def prepare(self, game: Fallout) -> tuple[Fighter, int, int]:
        """Who moves, where to, and the difficulty if it is a run."""
        fighter = actor_of(game, self)
        goal, here = self.destination(game, fighter), fighter.position
        fight = turn_of(game, fighter, self._doing(game, fighter, goal))
        if car := vehicle_of(game, fighter):
            raise AgainstTheRules(f"{self.actor} is aboard the {car.name}.")
        if goal == here:
            raise AgainstTheRules(f"That takes {self.actor} nowhere.")
        if fight and self.actor in fight.moved:
            raise AgainstTheRules(f"{self.actor} has already moved this round.")
        difficulty = run_difficulty(game, abs(goal - here), fighter.speed) if fight else 0
        if difficulty:
            require_usable(game, fighter, "athlete", False, 0)
        return fighter, goal, difficulty

    def _doing(self, game: Fallout, fighter: Fighter, goal: int) -> Doing:
        if "on the defensive" not in fighter.effects and "inhibitor" not in fighter.hampered:
            return "other"
        foe = _nearest_foe(game, fighter)
        away = foe and abs(goal - foe.position) > abs(fighter.position - foe.position)
        return "retreating" if away and "inhibitor" not in fighter.hampered else "fighting"

    def run(self, table: FalloutTable) -> None:
        fighter, goal, difficulty = self.prepare(table.game)
        here, speed = fighter.position, fighter.speed
        metres = abs(goal - here)
        if difficulty:
            pool = pool_of(table.game, fighter, "athlete")
            if not check(table, fighter, "running", pool, difficulty):
                goal = here + (speed if goal > here else -speed)
        table.emit(Moved(self.actor, here, goal))
        if 2 * metres > speed:
            spend_action(table, fighter)
        else:
            lose_aim(table, fighter)


class Move(_Movement):
    """Move to a position, in metres along the line."""

    verb = "move"

    position: Annotated[Position, After("to")]

    def destination(self, game: Fallout, fighter: Fighter) -> int:
        return self.position


class Approach(_Movement):
    """Close in on somebody: a free step of half a Move, a walk of one, or a run of two."""

    verb = "approach"

    target: Target
    pace: Pace = "walk"

    def destination(self, game: Fallout, fighter: Fighter) -> int:
        target: Fighter | Car = target_named(game, self.target)
        gap = target.position - fighter.position
        metres = max(0, min(abs(gap) - 1, fighter.speed * _HALF_MOVES[self.pace] // 2))
        return fighter.position + (metres if gap > 0 else -metres)


class Retreat(_Movement):
    """Back away from the nearest opponent, at a step, a walk or a run."""

    verb = "retreat"

    pace: Pace = "walk"

    def destination(self, game: Fallout, fighter: Fighter) -> int:
        foe = _nearest_foe(game, fighter)
        if foe is None:
            raise AgainstTheRules(f"{self.actor} has nobody to retreat from.")
        metres = fighter.speed * _HALF_MOVES[self.pace] // 2
        return fighter.position + (metres if fighter.position > foe.position else -metres)


class TakeOff(Deed):
    """Fly again after a fall."""

    verb = "take off"

    def prepare(self, game: Fallout) -> Fighter:
        fighter = actor_of(game, self)
        turn_of(game, fighter, "fighting")
        if not fighter.grounded:
            raise AgainstTheRules(f"{self.actor} has not fallen from the air.")
        return fighter

    def run(self, table: FalloutTable) -> None:
        fighter = self.prepare(table.game)
        table.emit(TookOff(self.actor))
        spend_action(table, fighter)
