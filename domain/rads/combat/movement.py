"""Moving on the map, before and after the action. Nobody passes through a wall or a fighter."""

from typing import Annotated

from ...commands import After, Command
from ...text.names import listed
from ..basics.placing import NO_MAP, HexLabel, grid_in_play, hex_called
from ..events.movement import Moved
from ..state.combat import Combat
from ..state.fighters import AnyFighter, Extra, Fighter
from ..state.grid import Direction, Grid
from ..state.world import RadsTable, RadsWorld
from .acting import TurnAction, is_opponent, no_target, proceed
from .arms import pick_up

Route = tuple[str, ...]


def free_hexes(game: RadsWorld, fight: Combat, grid: Grid) -> int:
    taken, bit = 0, grid.bit
    for who in fight.on_their_feet():
        taken |= bit[game.fighters[who].hex]
    return grid.floor & ~taken


def _cannot_move(game: RadsWorld, fight: Combat) -> str | None:
    if game.board is None:
        return NO_MAP
    return None if fight.spaces > 0 else f"{fight.acting} has no movement left this turn."


def _route_to(game: RadsWorld, fight: Combat, fighter: Fighter, hex: str) -> Route:
    grid = grid_in_play(game)
    return grid.route(fighter.hex, grid.bit[hex], free_hexes(game, fight, grid))


def _cannot_reach(game: RadsWorld, fight: Combat, fighter: Fighter, hex: str) -> str | None:
    if hex in grid_in_play(game).walls:
        return f"{hex} is a wall."
    for who in fight.on_their_feet():
        if game.fighters[who].hex == hex:
            return f"{who} already stands on {hex}."
    spaces = len(_route_to(game, fight, fighter, hex))
    if not spaces:
        return f"Walls and fighters bar every way to {hex}."
    if spaces > fight.spaces:
        return f"The way to {hex} is {spaces} spaces, and {fighter.name} has {fight.spaces} left."
    return None


def _walk(table: RadsTable, fight: Combat, fighter: Fighter, route: Route) -> None:
    table.emit(Moved(fighter.name, route))
    pick_up(table, fight, fighter)
    proceed(table, fight)


class Move(TurnAction):
    """Move to a hex by the shortest way."""

    verb = "move"

    hex: Annotated[HexLabel, After("to")]

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        return _cannot_move(game, fight) or _cannot_reach(game, fight, fighter, self._end(game))

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        _walk(table, fight, fighter, _route_to(table.game, fight, fighter, self._end(table.game)))

    def _end(self, game: RadsWorld) -> str:
        return hex_called(grid_in_play(game), self.hex)


class TakeStep(TurnAction, tag="Step"):
    """Move one hex."""

    verb = "step"

    direction: Direction

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        if reason := _cannot_move(game, fight):
            return reason
        grid = grid_in_play(game)
        if self.direction not in grid.OFFSETS:
            return f"On hexes a step goes {listed(grid.OFFSETS, 'or')}."
        if not (hex := grid.step(fighter.hex, self.direction)):
            return f"The map ends {self.direction} of {fighter.hex}."
        return _cannot_reach(game, fight, fighter, hex)

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        _walk(table, fight, fighter, (grid_in_play(table.game).step(fighter.hex, self.direction),))


class Chase(TurnAction):
    """Move toward an opponent, until in range or out of movement."""

    verb = "chase"
    aliases = ("close in",)

    target: Annotated[AnyFighter, After("on")]

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        target = game.get(self.target, Fighter)
        if reason := _cannot_move(game, fight) or no_target(fighter, target):
            return reason
        if not self._route(game, fight, fighter):
            return f"{self.actor} need not or cannot get closer to {self.target}."
        return None

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        _walk(table, fight, fighter, self._route(table.game, fight, fighter))

    def as_option(self, game: RadsWorld) -> Command | None:
        return self if is_opponent(game, self.actor, self.target) else None

    def _route(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> Route:
        """As much of the way into range as this turn's movement allows."""
        grid, end = grid_in_play(game), game.fighters[self.target].hex
        range = fighter.range if type(fighter) is Extra else "melee"
        if grid.in_range(fighter.hex, end, range):
            return ()
        free, beside = free_hexes(game, fight, grid), grid.grown(grid.bit[end])
        # When others bar every way, queue up behind them.
        route = grid.route(fighter.hex, beside, free) or grid.route(fighter.hex, beside, grid.floor)
        route = route[: fight.spaces]
        for walked, hex in enumerate(route):
            if not grid.bit[hex] & free:
                return route[:walked]
            if range != "melee" and grid.in_range(hex, end, range):
                return route[: walked + 1]
        return route


class Withdraw(TurnAction):
    """Move as far from every opponent as this turn allows."""

    verb = "withdraw"

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        if reason := _cannot_move(game, fight):
            return reason
        return None if _retreat(game, fight, fighter) else f"{self.actor} can get no farther away."

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        _walk(table, fight, fighter, _retreat(table.game, fight, fighter))


def _retreat(game: RadsWorld, fight: Combat, fighter: Fighter) -> Route:
    """The way to a hex within reach that is farthest from every opponent, unless this is one."""
    grid = grid_in_play(game)
    free = free_hexes(game, fight, grid)
    ends = grid.within(fighter.hex, fight.spaces, free)
    if fighter.name in fight.fleeing:  # Whoever flees makes for the map's edge.
        ends = ends & grid.edge or ends
    best = grid.farthest(ends, grid.mask([it.hex for it in game.opponents(fight, fighter)]))
    return () if best & grid.bit[fighter.hex] else grid.route(fighter.hex, best, free)
