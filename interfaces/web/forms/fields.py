"""The fields of a command's form, and what each could hold."""

from collections.abc import Mapping, Sequence
from typing import Final

from ....domain.aggregates import Character
from ....domain.commands import Action, Command, Pick, Typed
from ....domain.game import Game
from ....domain.refusal import Refused
from ....domain.text.syntax import Slot, slots

Filled = Mapping[str, Sequence[str]]
"""What stands in a form, by field."""
Said = Mapping[str, object]
"""The values of a command's fields, as far as they are known."""

AMOUNTS: Final = ".amount"
"""After a field's name, it names the counts or ranks that stand beside the field's values."""


def fields_of(kind: type[Command], held: Sequence[str] | None = None) -> list[Slot]:
    """`held` is None for the GM. An action's actor is a field too, and whoever is up is first."""

    def actors(game: Game, _: Said) -> list[str]:
        names = dict.fromkeys((*game.up(), *(it.name for it in game.each(Character))))
        return [name for name in names if held is None or name in held]

    actor = Slot("actor", str, True, "", False, "", (), Pick("character", actors), frozenset())
    own = [it for it in slots(kind) if held is None or Typed.GM_ONLY not in it.marks]
    return [actor, *own] if issubclass(kind, Action) else own


def is_picked(slot: Slot) -> bool:
    return bool(slot.pick or slot.fixed)


def declared_choices(slot: Slot, game: Game, said: Said) -> list[str]:
    """All that the field's declaration allows, whether or not the rules do just now."""
    try:
        return list(dict.fromkeys(slot.pick.among(game, said) if slot.pick else slot.fixed))
    except (KeyError, Refused):
        return []  # What it depends on is not there: a character, say, or a map.


def stand_in(slot: Slot) -> object:
    """A value for a required field that has yet to be typed, so that the command can be tried."""
    return (slot.kind(1),) if slot.many else slot.kind(1)


def label_of(slot: Slot) -> str:
    if slot.label:
        return slot.label.text
    label = slot.word if slot.needs_word else slot.field.strip("_")
    if slot.kind is int and label == slot.field and len(label) == 2:
        return label.upper()  # Two letters are initials, such as HP.
    return "Who" if label == "actor" else label.replace("_", " ").replace("-", " ").capitalize()
