"""Laying out a map, and putting everybody on it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from ..aggregates import PARTY
from ..commands import After, Command, Pick
from ..encounter import Recovered
from ..events import Change, Event
from ..refusal import AgainstTheRules, NotUnderstood
from ..sheet import Hex, HexMap, Piece
from ..table import Table
from ..text.names import plain
from .board import Board, Grid, Height, Width, grid_of
from .fighter import Fighter

if TYPE_CHECKING:
    from .game import Rads


def grid_in_play(game: Rads) -> Grid:
    if game.board is None:
        raise AgainstTheRules(
            "There is no map, so everybody is in range. The GM lays one out with: map 12 8"
        )
    return grid_of(game.board)


def hex_called(grid: Grid, typed: str) -> str:
    label = typed if typed in grid.bit else plain(typed).upper()
    if label not in grid.bit:
        last = next(reversed(grid.bit))
        raise NotUnderstood(f"There is no hex {typed!r}: the map runs from A1 to {last}.")
    return label


def _hexes(game: Rads, _: Mapping[str, Any]) -> Iterable[str]:
    return grid_in_play(game).bit


def _fighters(game: Rads, _: Mapping[str, Any]) -> Iterable[str]:
    return [name for name, it in game.named.items() if isinstance(it, Fighter)]


HexLabel = Annotated[str, Pick("hex", _hexes)]


def _occupants(game: Rads, besides: Fighter) -> dict[str, str]:
    return {
        it.hex: name
        for name, it in game.named.items()
        if isinstance(it, Fighter) and it.hex and not it.down and it is not besides
    }


def put(table: Table[Rads], fighter: Fighter, typed: str) -> None:
    grid = grid_in_play(table.game)
    label = hex_called(grid, typed)
    if label in grid.walls:
        raise AgainstTheRules(f"{label} is a wall.")
    if fighter.hidden:
        table.seal(Lurked(fighter.name, label))
    elif occupant := _occupants(table.game, fighter).get(label):
        raise AgainstTheRules(f"{occupant} already stands on {label}.")
    else:
        table.emit(Placed(fighter.name, label))


def put_near(table: Table[Rads], fighter: Fighter, label: str) -> None:
    grid = grid_in_play(table.game)
    free = grid.floor & ~grid.mask(_occupants(table.game, fighter))
    if not free:
        raise AgainstTheRules(f"The map has no room for {fighter.name}.")
    table.emit(Placed(fighter.name, grid.first(grid.nearest(free, grid.bit[label]))))


def deploy(table: Table[Rads], fighters: Iterable[Fighter]) -> None:
    """Give a hex to whoever has none of their own: the party in the west, Extras in the east."""
    board, taken = table.game.board, set[str]()
    if board is None:
        return
    for fighter in fighters:
        if not fighter.down and (not fighter.hex or fighter.hex in taken):
            column = "A" if fighter.side == PARTY else chr(ord("A") + board.width - 1)
            put_near(table, fighter, fighter.hex or f"{column}{(board.height + 1) // 2}")
        taken.add(fighter.hex)


@lru_cache(maxsize=16)
def _checked(board: Board) -> Board:
    bare = grid_of(Board(board.width, board.height))
    walls = dict.fromkeys(hex_called(bare, wall) for wall in board.walls)
    return Board(board.width, board.height, tuple(walls), board.squares)


def lay_out(table: Table[Rads], board: Board) -> None:
    table.emit(MapLaidOut(_checked(board)))


def deploy_the_fighting(table: Table[Rads]) -> None:
    deploy(table, [it for it in table.game.each(Fighter) if it.encounter])


def recover(table: Table[Rads], fighter: Fighter) -> None:
    """While they were down, somebody may have taken their hex, or the map may have changed."""
    table.emit(Recovered(fighter.name))
    others = [it for it in table.game.each(Fighter) if it.encounter and it is not fighter]
    deploy(table, [*others, fighter] if fighter.encounter else [])


def hex_map(game: Rads) -> HexMap | None:
    if game.board is None:
        return None
    grid = grid_of(game.board)
    hexes = tuple(Hex(label, q, r, label in grid.walls) for label, (q, r) in grid.axial.items())
    pieces = tuple(
        Piece(name, label, it.side, it.down)
        for name, it in game.named.items()
        if isinstance(it, Fighter) and (label := it.hex or getattr(it, "lair", ""))
    )
    return HexMap(hexes, pieces, "{who} move {hex}", "place {who} {hex}", game.board.squares)


class MapLaidOut(Event):
    """A new map, or none. Nobody stands on it yet."""

    board: Board | None

    def apply(self, game: Rads) -> None:
        game.board = self.board
        for it in game.named.values():
            if isinstance(it, Fighter):
                _stand(it, "")
        for name in game.active:
            game.named[name].dropped.clear()

    def tell(self) -> str:
        if self.board is None:
            return "The map is put away."
        spaces = "squares" if self.board.squares else "hexes"
        return f"A map is laid out, {self.board.width} {spaces} by {self.board.height}."


def _stand(fighter: Any, label: str) -> None:
    fighter.hex = label
    if fighter.side != PARTY:
        fighter.lair = ""


class Placed(Change):
    hex: str

    def apply(self, fighter: Fighter) -> None:
        _stand(fighter, self.hex)

    def tell(self) -> str:
        return f"{self.who} stands on {self.hex}."


class Lurked(Change):
    hex: str

    def apply(self, extra: Any) -> None:
        extra.lair = self.hex

    def tell(self) -> str:
        return f"{self.who} waits unseen on {self.hex}."


class Map(Command):
    """Lay out a map of hexes or squares. Those in a fight go on it: party west, Extras east."""

    verb = "map"

    width: Width
    height: Annotated[Height, After("by")]
    walls: tuple[str, ...] = ()
    squares: bool = False

    def run(self, table: Table[Rads]) -> None:
        lay_out(table, Board(self.width, self.height, self.walls, self.squares))
        deploy_the_fighting(table)


class ClearMap(Command):
    """Put the map away. Without one, everybody is in range."""

    verb = "clear map"

    def run(self, table: Table[Rads]) -> None:
        if table.game.board is None:
            raise AgainstTheRules("There is no map to put away.")
        table.emit(MapLaidOut(None))


class Place(Command):
    """Put anybody on a hex, at no cost in movement."""

    verb = "place"

    who: Annotated[str, Pick("character", _fighters)]
    hex: Annotated[HexLabel, After("on")]

    def run(self, table: Table[Rads]) -> None:
        game = table.game
        hidden = self.who in _fighters(game, {}) and self.is_secret(game)
        put(table, game.named[self.who] if hidden else game.get(self.who, Fighter), self.hex)

    def is_secret(self, game: Rads) -> bool:
        return self.who in game.named and game.named[self.who].hidden
