"""Crippled locations: which one, what happens at once, and the cure."""

from ..dice.wild import roll_plain
from ..events.healing import LocationCured
from ..events.time import EffectBegan, EffectEnded
from ..events.wounds import Fell, LocationCrippled, WeaponDropped
from ..state.anatomy import RANDOM, Part, of_kind
from ..state.codes import Code
from ..state.effects import ROUND, Span
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable
from .body_points import start_countdown


def random_part(table: FalloutTable, fighter: Fighter, behind: bool) -> Part:
    kind = RANDOM[roll_plain(table, fighter.name, "hit location", 2)]
    if behind and kind == "senses":
        for part in fighter.parts:
            if part.kind in ("inhibitor", "core"):
                return part
    parts = of_kind(fighter.parts, kind)
    if len(parts) == 1:
        return parts[0]
    sides = len(parts) if 6 % len(parts) else 6
    return parts[(table.die(fighter.name, "side", sides) - 1) % len(parts)]


def cripple(table: FalloutTable, fighter: Fighter, part: Part) -> None:
    who, count = fighter.name, fighter.crippled.count(part.name) + 1
    if count > 2:
        return
    table.emit(LocationCrippled(who, part.name, count))
    game = table.game
    now = game.now(fighter)
    if part.kind == "torso":
        span = fighter.effects.get("winded") or Span(now + ROUND, now + ROUND)
        table.emit(EffectBegan(who, "winded", span.start, span.end + ROUND))
    elif part.kind == "arm" and fighter.held:
        table.emit(WeaponDropped(who, fighter.held))
    elif part.flies and not fighter.grounded:
        table.emit(Fell(who))
    elif part.kind in ("senses", "sensor"):
        # The round of blindness is the one that holds the victim's next turn.
        acted = (fight := game.fight_of(fighter)) and who not in fight.waiting
        table.emit(EffectBegan(who, "blind", now, now + ROUND * (2 if acted else 1)))
    elif part.kind == "core" and "overheating" not in fighter.effects:
        start_countdown(table, fighter, Code(1, 2))


def cure(table: FalloutTable, fighter: Fighter, location: str) -> None:
    table.emit(LocationCured(fighter.name, location))
    end_what_is_cured(table, fighter)


def end_what_is_cured(table: FalloutTable, fighter: Fighter) -> None:
    """Blindness and a lost breath end with the crippling that brought them."""
    hampered = fighter.condition.crippled
    if "blind" in fighter.effects and "senses" not in hampered and "sensor" not in hampered:
        table.emit(EffectEnded(fighter.name, "blind"))
    if "winded" in fighter.effects and "torso" not in hampered:
        table.emit(EffectEnded(fighter.name, "winded"))


def curable(fighter: Fighter) -> list[str]:
    """A fusion core is no part of the body, and no medicine mends it."""
    return [it.name for it in fighter.parts if it.name in fighter.crippled and it.kind != "core"]


def crippled_called(patient: Fighter, name: str) -> str | None:
    """The Crippled location meant, if there is one: 'arm' is whichever arm needs it."""
    part, hurt = patient.part_called(name), curable(patient)
    meant = (part, *patient.parts) if part.name != name else (part,)
    return next((it.name for it in meant if it.kind == part.kind and it.name in hurt), None)


def cannot_cure(patient: Fighter, name: str) -> str | None:
    if crippled_called(patient, name):
        return None
    return f"{patient.name} has no Crippled {name} that this can cure."
