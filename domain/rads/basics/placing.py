"""Laying out a map, and putting everybody on it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final

from ...aggregates import PARTY
from ...commands import After, Command, Pick
from ...refusal import AgainstTheRules, NotUnderstood
from ...scenario import Step, emitting, sealing
from ...text.names import plain
from ..events.movement import Lurked, MapLaidOut, Placed
from ..state.fighters import Fighter
from ..state.grid import BattleMap, Grid, Height, Width, grid_of
from ..state.world import RadsTable, RadsWorld

NO_MAP: Final = "There is no map, so everybody is in range. The GM can lay out a map."


def grid_in_play(game: RadsWorld) -> Grid:
    if game.board is None:
        raise AgainstTheRules(NO_MAP)
    return grid_of(game.board)


def hex_called(grid: Grid, typed: str) -> str:
    label = typed if typed in grid.bit else plain(typed).upper()
    if label not in grid.bit:
        last = next(reversed(grid.bit))
        raise NotUnderstood(f"There is no hex {typed!r}: the map runs from A1 to {last}.")
    return label


def _hexes(game: RadsWorld, _: Mapping[str, Any]) -> Iterable[str]:
    return grid_in_play(game).bit


def _fighters(game: RadsWorld, _: Mapping[str, Any]) -> Iterable[str]:
    return [name for name, it in game.named.items() if isinstance(it, Fighter)]


HexLabel = Annotated[str, Pick("hex", _hexes)]


def _occupants(game: RadsWorld, besides: Fighter) -> dict[str, str]:
    return {
        it.hex: name
        for name, it in game.named.items()
        if isinstance(it, Fighter) and it.hex and not it.down and it is not besides
    }


def cannot_stand(game: RadsWorld, fighter: Fighter, label: str, hidden: bool = False) -> str | None:
    """The reason against somebody's being on this hex, or nothing. The hidden take no room."""
    if label in grid_in_play(game).walls:
        return f"{label} is a wall."
    if not hidden and (occupant := _occupants(game, fighter).get(label)):
        return f"{occupant} already stands on {label}."
    return None


def standing_on(game: RadsWorld, who: str, typed: str, hidden: bool = False) -> Step:
    """The step that puts a newcomer on the hex that a file or a command names."""
    label = hex_called(grid_in_play(game), typed)
    if reason := cannot_stand(game, game.fighters[who], label, hidden):
        raise AgainstTheRules(reason)
    return sealing(Lurked(who, label)) if hidden else emitting(Placed(who, label))


def placed_near(game: RadsWorld, fighter: Fighter, typed: str) -> Placed:
    grid = grid_in_play(game)
    free = grid.floor & ~grid.mask(_occupants(game, fighter))
    if not free:
        raise AgainstTheRules(f"The map has no room for {fighter.name}.")
    return Placed(fighter.name, grid.first(grid.nearest(free, grid.bit[hex_called(grid, typed)])))


def deploy(table: RadsTable, fighters: Iterable[Fighter]) -> None:
    """Give a hex to whoever has none of their own: the party in the west, others in the east."""
    board, taken = table.game.board, set[str]()
    if board is None:
        return
    for fighter in fighters:
        if not fighter.down and (not fighter.hex or fighter.hex in taken):
            column = "A" if fighter.side == PARTY else chr(ord("A") + board.width - 1)
            near = fighter.hex or f"{column}{(board.height + 1) // 2}"
            table.emit(placed_near(table.game, fighter, near))
        taken.add(fighter.hex)


def make_room(table: RadsTable, fighter: Fighter) -> None:
    """For one who joins a fight or gets up again. Whoever has taken their hex keeps it."""
    others = [it for it in table.game.each(Fighter) if it.encounter and it is not fighter]
    deploy(table, [*others, fighter])


def laid_out(board: BattleMap) -> MapLaidOut:
    bare = grid_of(BattleMap(board.width, board.height))
    walls = dict.fromkeys(hex_called(bare, wall) for wall in board.walls)
    return MapLaidOut(BattleMap(board.width, board.height, tuple(walls), board.squares))


def deploy_the_fighting(table: RadsTable) -> None:
    deploy(table, [it for it in table.game.each(Fighter) if it.encounter])


class Map(Command):
    """Lay out a map of hexes or squares. Those in a fight go on it: party west, others east."""

    verb = "map"
    routine = True

    width: Width
    height: Annotated[Height, After("by")]
    walls: tuple[str, ...] = ()
    squares: bool = False

    def run(self, table: RadsTable) -> None:
        table.emit(laid_out(BattleMap(self.width, self.height, self.walls, self.squares)))
        deploy_the_fighting(table)


class ClearMap(Command):
    """Put the map away. Without one, everybody is in range."""

    verb = "clear map"
    routine = True

    def check(self, game: RadsWorld) -> str | None:
        return None if game.board else "There is no map to put away."

    def run(self, table: RadsTable) -> None:
        table.emit(MapLaidOut(None))


class Place(Command):
    """Put anybody on a hex, at no cost in movement."""

    verb = "place"
    routine = True

    who: Annotated[str, Pick("character", _fighters)]
    hex: Annotated[HexLabel, After("on")]

    def check(self, game: RadsWorld) -> str | None:
        fighter = game.find(self.who, Fighter) or game.get(self.who, Fighter)
        return cannot_stand(game, fighter, hex_called(grid_in_play(game), self.hex), fighter.hidden)

    def run(self, table: RadsTable) -> None:
        standing_on(table.game, self.who, self.hex, self.is_secret(table.game))(table)

    def is_secret(self, game: RadsWorld) -> bool:
        fighter = game.find(self.who, Fighter)
        return fighter is not None and fighter.hidden
