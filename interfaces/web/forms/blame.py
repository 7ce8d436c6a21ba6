"""Which field of a form a refusal is about, so that it can be shown there."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from ....domain.commands import Command
from ....domain.dice import Dice
from ....domain.game import Game
from ....domain.refusal import MISFITS, Refused
from ....domain.table import Table
from .fields import declared_choices, fields_of, is_picked, stand_in


def field_at_fault(command: Command, game: Game) -> str:
    """The field whose change cures the refusal, or else alters it. Empty if there is none."""
    if not (reason := _refusal(command, game)):
        return ""
    outcomes = {field: _refusal(other, game) for field, other in _changed(command, game)}
    cures = (field for field, it in outcomes.items() if it is None)
    return next(cures, "") or next((field for field, it in outcomes.items() if it != reason), "")


def _changed(command: Command, game: Game) -> Iterator[tuple[str, Command]]:
    """The command with each field in turn given its default or another value, the last first."""
    said: dict[str, Any] = structs.asdict(command)
    for slot in reversed(fields_of(type(command))):
        others = [stand_in(slot)] if slot.required else [slot.default]
        if slot.required and is_picked(slot):
            choices = declared_choices(slot, game, said)
            others = [(it,) if slot.many else it for it in choices]
        for other in [it for it in others if it != said[slot.field]][:1]:
            yield slot.field, structs.replace(command, **{slot.field: other})


def _refusal(command: Command, game: Game) -> str | None:
    """Why the command is refused, if it is.

    It is tried on a copy of the seat's own view and on other dice, so it betrays nothing.
    """
    try:
        command.play(Table(game.copy(), *Dice.seeded("")))
    except Refused as refusal:
        return str(refusal)
    except MISFITS:
        pass  # A player's view lacks the secrets that the rules need further on.
    return None
