"""Fighters and vehicles that come from another game, where the time was different."""

from msgspec import structs

from ..state.car import Body
from ..state.effects import DAY
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland


def take_in(game: Wasteland, body: Body, then: int) -> None:
    """Whatever runs out has as long left as it had there."""
    later, days = game.clock - then, game.clock // DAY - then // DAY
    body.treated = {treatment: day + days for treatment, day in body.treated.items()}
    body.effects = {
        effect: structs.replace(span, start=span.start + later, end=span.end + later)
        for effect, span in body.effects.items()
    }
    if isinstance(body, Fighter):
        body.died_at += later * body.dead
        body.sum_up_gear()
        body.sum_up_condition()
