"""Sheets, and the state of the table at a glance."""

from msgspec import Struct, structs

from ..domain.aggregates import Aggregate
from ..domain.decisions import DecisionRequested
from ..domain.game import Game
from ..domain.names import resolve
from ..domain.sheet import Sheet
from .history import History


def sheet(game: Game, who: str) -> Sheet:
    return _draw(game, game.named[resolve(who, game.named, "sheet for")])


def sheets(game: Game) -> list[Sheet]:
    return [_draw(game, aggregate) for aggregate in game.named.values()]


def _draw(game: Game, aggregate: Aggregate) -> Sheet:
    drawn = aggregate.sheet(game)
    if aggregate.hidden:
        return structs.replace(drawn, conditions=("hidden", *drawn.conditions))
    return drawn


class Turn(Struct, frozen=True):
    encounter: str
    round: int
    up: tuple[str, ...]


class Status(Struct, frozen=True):
    rules: str
    title: str
    records: int
    digest: str
    """The same whenever the state that this seat sees is the same."""
    head: str
    """The last record's hash. A player who keeps it has a receipt."""
    turns: tuple[Turn, ...]
    decision: DecisionRequested | None
    seats: dict[str, list[str]]
    can_undo: bool
    can_redo: bool


def status(history: History) -> Status:
    game, room = history.game, history.room
    encounters = [game.named[name] for name in game.active]
    return Status(
        rules=history.rules.id,
        title=history.created.title,
        records=len(history.records),
        digest=game.digest(),
        head=history.head,
        turns=tuple(Turn(it.name, it.round, tuple(it.up())) for it in encounters),
        decision=game.decision,
        seats={seat: room.held_by(seat) for seat in room.seats},
        can_undo=history.can_undo,
        can_redo=bool(history.redoable),
    )
