"""What every way of moving has in common. Nobody passes through a wall or a fighter."""

from msgspec import Struct

from ..basics.placing import NO_MAP, grid_in_play
from ..events.movement import Moved
from ..state.combat import Combat
from ..state.fighters import Fighter
from ..state.grid import Grid
from ..state.world import RadsTable, RadsWorld
from .acting import TurnAction, proceed
from .arms import pick_up

Route = tuple[str, ...]


class Ground(Struct, frozen=True):
    """The map as it lies before whoever is about to move."""

    game: RadsWorld
    fight: Combat
    mover: Fighter
    grid: Grid
    free: int

    def route_to(self, hexes: int) -> Route:
        return self.grid.route(self.mover.hex, hexes, self.free)

    def cannot_enter(self, hex: str) -> str | None:
        if self.grid.bit[hex] & self.free:
            return None
        for who in self.fight.on_their_feet():
            if self.game.fighters[who].hex == hex:
                return f"{who} already stands on {hex}."
        return f"{hex} is a wall."


def ground_before(game: RadsWorld, fight: Combat, mover: Fighter) -> Ground:
    grid, taken = grid_in_play(game), 0
    for who in fight.on_their_feet():
        taken |= grid.bit[game.fighters[who].hex]
    return Ground(game, fight, mover, grid, grid.floor & ~taken)


def cannot_move(game: RadsWorld, fight: Combat) -> str | None:
    if game.board is None:
        return NO_MAP
    return None if fight.spaces > 0 else f"{fight.acting} has no movement left this turn."


class Movement(TurnAction):
    """Needs a map and movement. A subclass gives any further `obstacle`, and its `route`."""

    def obstacle(self, ground: Ground, /) -> str | None:
        raise NotImplementedError

    def route(self, ground: Ground, /) -> Route:
        raise NotImplementedError

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        return cannot_move(game, fight) or self.obstacle(ground_before(game, fight, fighter))

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        table.emit(Moved(self.actor, self.route(ground_before(table.game, fight, fighter))))
        if fight.dropped:
            pick_up(table, fight, fighter)
        proceed(table, fight)
