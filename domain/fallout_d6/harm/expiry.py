"""Effects run out: a stun wears off, a sting hurts again, and what overheats explodes."""

from collections.abc import Sequence
from typing import Final

from ...encounter import Recovered
from ..events.time import EffectEnded
from ..events.wounds import DamageTaken
from ..secrecy import emit_numbers
from ..state.car import Body
from ..state.effects import Effect, Span
from ..state.fighter import Fighter
from ..state.gear import DamageType
from ..state.wasteland import FalloutTable, Wasteland
from .blasts import explode
from .body_points import settle_levels
from .wounds import Blow, strike

_LINGERING: Final[dict[Effect, tuple[DamageType, str]]] = {
    "stung": ("physical", "sting"),
    "burning": ("energy", "fire"),
}


def scene_of(game: Wasteland, fight: str) -> list[Body]:
    """The bodies for which a fight's time passes, and whom a blast in it can reach."""
    return [it for it in game.bodies() if it.encounter in (fight, "")]


def run_out(table: FalloutTable, scene: Sequence[Body]) -> None:
    for body in scene:
        if body.effects:
            now = table.game.now(body)
            for effect, span in body.effects.copy().items():
                # One effect's end can bring on a death, which ends the others.
                if span.end <= now and body.effects.get(effect) is span:
                    table.emit(EffectEnded(body.name, effect))
                    _follow(table, scene, body, effect, span)


def _follow(
    table: FalloutTable, scene: Sequence[Body], body: Body, effect: Effect, span: Span
) -> None:
    if effect == "overheating" or not isinstance(body, Fighter):
        explode(table, scene, body)
    elif effect == "unconscious":
        table.emit(Recovered(body.name))
    elif effect in _LINGERING:
        kind, means = _LINGERING[effect]
        strike(table, body, Blow(span.amount, kind, dealer=span.dealer, means=means))
    elif effect == "dying":
        emit_numbers(table, body, DamageTaken(body.name, body.bp, 0))
        settle_levels(table, body)
    elif effect in ("stunned", "on the defensive") and not body.injury:
        settle_levels(table, body)
