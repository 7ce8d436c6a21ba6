"""Moving on the map, before and after the action. Nobody passes through a wall or a fighter."""

from collections.abc import Iterator
from typing import Annotated, Any

from ..commands import Action, After, any_of
from ..events import Event
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.names import counted, listed
from .arms import pick_up
from .board import Direction, Grid
from .combat import Combat, opponent, take_turn
from .extra import Extra
from .fighter import Fighter
from .free_rad import FreeRad
from .placing import HexLabel, grid_in_play, hex_called
from .terms import Range

Path = tuple[str, ...]


class Moved(Event):
    who: str
    path: Path

    def apply(self, game: Any) -> None:
        fighter: Fighter = game.named[self.who]
        fight: Combat = game.named[fighter.encounter]
        fighter.hex = self.path[-1]
        fight.spaces -= len(self.path)
        fight.opening = False

    def tell(self) -> str:
        return f"{self.who} moves {counted(len(self.path), 'space')} to {self.path[-1]}."


def free_hexes(game: Any, fight: Combat, grid: Grid) -> int:
    taken, bit, named = 0, grid.bit, game.named
    for who in fight.party + fight.foes:
        taken |= bit[named[who].hex]
    return grid.floor & ~taken


def _range(fighter: Fighter) -> Range:
    """How near a chase goes."""
    return fighter.range if type(fighter) is Extra else "melee"


def path_toward(grid: Grid, free: int, spaces: int, fighter: Fighter, target: Fighter) -> Path:
    """As much of the way into range as so many spaces allow."""
    range, beside = _range(fighter), grid.grown(grid.bit[target.hex])
    if grid.in_range(fighter.hex, target.hex, range):
        return ()
    # When others bar every way, queue up behind them.
    path = grid.route(fighter.hex, beside, free) or grid.route(fighter.hex, beside, grid.floor)
    for walked, hex in enumerate(path[:spaces]):
        if not grid.bit[hex] & free:
            return path[:walked]
        if range != "melee" and grid.in_range(hex, target.hex, range):
            return path[: walked + 1]
    return path[:spaces]


def chases(game: Any, fight: Combat, grid: Grid, free: int, fighter: Fighter) -> Iterator["Chase"]:
    """One for each opponent with a `path_toward`, the nearest first. One search serves them all."""
    here, range = fighter.hex, _range(fighter)
    targets: list[tuple[int, int, Fighter]] = []
    for n, who in enumerate(fight.opponents(fighter)):
        target = game.named[who]
        if not grid.in_range(here, target.hex, range):
            targets.append((grid.distance(here, target.hex), n, target))
    targets.sort()
    reached = grid.bit[here]
    for _, _, target in targets:
        if beside := grid.grown(grid.bit[target.hex]) & free:
            reached = grid.spread(reached, beside, free)
        if reached & beside or path_toward(grid, free, 1, fighter, target):
            yield Chase(fighter.name, target.name)


def refuge(game: Any, fight: Combat, grid: Grid, free: int, fighter: Fighter) -> int:
    """The hexes within reach that are farthest from every opponent, unless this is one of them."""
    ends = grid.within(fighter.hex, fight.spaces, free)
    if fighter.name in fight.fleeing:  # Whoever flees makes for the map's edge.
        ends = ends & grid.edge or ends
    best = grid.farthest(ends, grid.mask([game.named[it].hex for it in fight.opponents(fighter)]))
    return 0 if best & grid.bit[fighter.hex] else best


def _set_out(game: Any, who: str) -> tuple[Fighter, Combat, Grid]:
    grid, (fighter, fight) = grid_in_play(game), take_turn(game, who)
    if fight.spaces <= 0:
        raise AgainstTheRules(f"{who} has no movement left this turn.")
    return fighter, fight, grid


def _walk(table: Table[Any], fight: Combat, fighter: Fighter, path: Path) -> None:
    table.emit(Moved(fighter.name, path))
    if fight.dropped and isinstance(fighter, FreeRad):
        pick_up(table, fight, fighter)
    fight.proceed(table)


def _walk_to(table: Table[Any], fight: Combat, grid: Grid, fighter: Fighter, hex: str) -> None:
    free = free_hexes(table.game, fight, grid)
    if hex in grid.walls:
        raise AgainstTheRules(f"{hex} is a wall.")
    if not grid.bit[hex] & free:
        who = next(it for it in fight.party + fight.foes if table.game.named[it].hex == hex)
        raise AgainstTheRules(f"{who} already stands on {hex}.")
    path = grid.route(fighter.hex, grid.bit[hex], free)
    if not path:
        raise AgainstTheRules(f"Walls and fighters bar every way to {hex}.")
    if len(path) > fight.spaces:
        raise AgainstTheRules(
            f"The way to {hex} is {len(path)} spaces, and {fighter.name} has {fight.spaces} left."
        )
    _walk(table, fight, fighter, path)


class Move(Action):
    """Move to a hex by the shortest way."""

    verb = "move"

    hex: Annotated[HexLabel, After("to")]

    def run(self, table: Table[Any]) -> None:
        fighter, fight, grid = _set_out(table.game, self.actor)
        _walk_to(table, fight, grid, fighter, hex_called(grid, self.hex))


class Step(Action):
    """Move one hex."""

    verb = "step"

    direction: Direction

    def run(self, table: Table[Any]) -> None:
        fighter, fight, grid = _set_out(table.game, self.actor)
        if self.direction not in grid.OFFSETS:
            raise AgainstTheRules(f"On hexes a step goes {listed(grid.OFFSETS, 'or')}.")
        hex = grid.step(fighter.hex, self.direction)
        if not hex:
            raise AgainstTheRules(f"The map ends {self.direction} of {fighter.hex}.")
        _walk_to(table, fight, grid, fighter, hex)


class Chase(Action):
    """Move toward an opponent, until in range or out of movement."""

    verb = "chase"
    aliases = ("close in",)

    target: Annotated[str, any_of(Fighter, "target"), After("on")]

    def run(self, table: Table[Any]) -> None:
        game = table.game
        fighter, fight, grid = _set_out(game, self.actor)
        target = opponent(game, fight, fighter, self.target)
        path = path_toward(grid, free_hexes(game, fight, grid), fight.spaces, fighter, target)
        if not path:
            raise AgainstTheRules(f"{self.actor} need not or cannot get closer to {self.target}.")
        _walk(table, fight, fighter, path)


class Withdraw(Action):
    """Move as far from every opponent as this turn allows."""

    verb = "withdraw"

    def run(self, table: Table[Any]) -> None:
        fighter, fight, grid = _set_out(table.game, self.actor)
        free = free_hexes(table.game, fight, grid)
        path = grid.route(fighter.hex, refuge(table.game, fight, grid, free, fighter), free)
        if not path:
            raise AgainstTheRules(f"{self.actor} can get no farther away.")
        _walk(table, fight, fighter, path)
