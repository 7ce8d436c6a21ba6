"""Moving on the map, before and after the action."""

from typing import Annotated

from ...commands import After, Command
from ...text.names import listed
from ..basics.placing import HexLabel, hex_called
from ..state.fighters import AnyFighter, Extra, Fighter
from ..state.grid import Direction
from ..state.terms import Range
from ..state.world import RadsWorld
from .acting import is_opponent, no_target
from .ground import Ground, Movement, Route


class Move(Movement):
    """Move to a hex by the shortest way."""

    verb = "move"

    hex: Annotated[HexLabel, After("to")]

    def obstacle(self, ground: Ground) -> str | None:
        hex, left = hex_called(ground.grid, self.hex), ground.fight.spaces
        if reason := ground.cannot_enter(hex):
            return reason
        if not (spaces := len(self.route(ground))):
            return f"Walls and fighters bar every way to {hex}."
        if spaces > left:
            return f"The way to {hex} is {spaces} spaces, and {self.actor} has {left} left."
        return None

    def route(self, ground: Ground) -> Route:
        return ground.route_to(ground.grid.bit[hex_called(ground.grid, self.hex)])


class TakeStep(Movement, tag="Step"):
    """Move one hex."""

    verb = "step"

    direction: Direction

    def obstacle(self, ground: Ground) -> str | None:
        grid, start = ground.grid, ground.mover.hex
        if self.direction not in grid.OFFSETS:
            return f"On hexes a step goes {listed(grid.OFFSETS, 'or')}."
        if hex := grid.step(start, self.direction):
            return ground.cannot_enter(hex)
        return f"The map ends {self.direction} of {start}."

    def route(self, ground: Ground) -> Route:
        return (ground.grid.step(ground.mover.hex, self.direction),)


class Chase(Movement):
    """Move toward an opponent, until in range or out of movement."""

    verb = "chase"
    aliases = ("close in",)

    target: Annotated[AnyFighter, After("on")]

    def obstacle(self, ground: Ground) -> str | None:
        grid, mover, target = ground.grid, ground.mover, ground.game.get(self.target, Fighter)
        if reason := no_target(mover, target):
            return reason
        if not grid.in_range(mover.hex, target.hex, _chasing_range(mover)):
            # Either way will do for a first step, and the one that ignores fighters is well known.
            for over in (grid.floor, ground.free):
                way = grid.route(mover.hex, grid.around(target.hex), over)
                if way and grid.bit[way[0]] & ground.free:
                    return None
        return f"{self.actor} need not or cannot get closer to {self.target}."

    def route(self, ground: Ground) -> Route:
        """As much of the way into range as this turn's movement allows."""
        grid, mover, end = ground.grid, ground.mover, ground.game.fighters[self.target].hex
        range, beside = _chasing_range(mover), grid.around(end)
        # When others bar every way, queue up behind them.
        route = ground.route_to(beside) or grid.route(mover.hex, beside, grid.floor)
        route = route[: ground.fight.spaces]
        for walked, hex in enumerate(route):
            if not grid.bit[hex] & ground.free:
                return route[:walked]
            if range != "melee" and grid.in_range(hex, end, range):
                return route[: walked + 1]
        return route

    def as_option(self, game: RadsWorld) -> Command | None:
        return self if is_opponent(game, self.actor, self.target) else None


def _chasing_range(mover: Fighter) -> Range:
    return mover.range if type(mover) is Extra else "melee"


class Withdraw(Movement):
    """Move as far from every opponent as this turn allows."""

    verb = "withdraw"

    def obstacle(self, ground: Ground) -> str | None:
        # If one step gains ground, so does the whole movement, which is slower to search.
        for spaces in (1, ground.fight.spaces):
            if not _refuges(ground, spaces) & ground.grid.bit[ground.mover.hex]:
                return None
        return f"{self.actor} can get no farther away."

    def route(self, ground: Ground) -> Route:
        return ground.route_to(_refuges(ground, ground.fight.spaces))


def _refuges(ground: Ground, spaces: int) -> int:
    """The hexes within so many spaces that are farthest from every opponent."""
    grid, fight, mover = ground.grid, ground.fight, ground.mover
    ends = grid.within(mover.hex, spaces, ground.free)
    if mover.name in fight.fleeing:  # Whoever flees makes for the map's edge.
        ends = ends & grid.edge or ends
    threats = 0
    for who in fight.opponents_of(mover.side):
        threats |= grid.bit[ground.game.fighters[who].hex]
    return grid.farthest(ends, threats)
