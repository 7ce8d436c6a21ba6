"""Characters and vehicles that come from another game, where the time was different."""

from msgspec import structs

from ...aggregates import Aggregate
from ..book.amounts import DAY
from ..state.backdrop import noted
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Car
from ..state.wasteland import Wasteland


def take_in(game: Wasteland, newcomer: Aggregate, then: int) -> None:
    """Whatever runs out has as long left as it had there."""
    later, days = game.clock - then, game.day - then // DAY
    who = newcomer.name
    if isinstance(newcomer, Car):
        newcomer.since += later
        game.on_the_move = noted(game.on_the_move, who, newcomer.moving)
    if isinstance(newcomer, Hero):
        game.irradiated = noted(game.irradiated, who, newcomer.zone > 0)
        if newcomer.exposed is not None:
            newcomer.exposed += later
    if isinstance(newcomer, Fighter):
        newcomer.daily = tuple([(what, day + days) for what, day in newcomer.daily])
        newcomer.hold(
            structs.replace(
                it, since=it.since + later, ends=None if it.ends is None else it.ends + later
            )
            for it in newcomer.statuses
        )
        game.take_note(who, newcomer.totals)
