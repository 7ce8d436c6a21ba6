"""Legal actions as buttons: by who acts, then by verb, with one button for each target."""

from collections.abc import Iterable
from typing import NamedTuple

from ...domain.commands import Command
from ...domain.syntax import slots
from ...session.seats import Option


class Button(NamedTuple):
    label: str
    detail: str
    text: str


Buttons = dict[str, dict[str, list[Button]]]


def buttons(options: Iterable[Option]) -> Buttons:
    """In the order of the options, so the plainest choice comes first."""
    grouped: Buttons = {}
    for option in options:
        command = option.command
        label, *details = _arguments(command) or [""]
        verbs = grouped.setdefault(getattr(command, "actor", ""), {})
        verbs.setdefault(command.verb, []).append(Button(label, " ".join(details), option.text))
    return grouped


def _arguments(command: Command) -> list[str]:
    """As they are typed, but with names spelled as on the sheets."""
    words: list[str] = []
    for slot in slots(type(command)):
        value = getattr(command, slot.field)
        if slot.required or value != slot.default:
            shown = ", ".join(map(str, value)) if slot.many else str(value)
            # A bare number says nothing on a button.
            name = slot.word if slot.needs_word else slot.field * (slot.kind is int)
            words.append(slot.word if slot.kind is bool else f"{name} {shown}".strip())
    return words
