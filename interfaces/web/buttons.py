"""Commands as buttons for what is legal now."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from ...domain.commands import Command, Cue, Typed, actor_of
from ...domain.game import Game
from ...domain.text.syntax import Slot, slots, verb_of, write
from ...session.seats import Option
from .forms.trying import reason_against

_MOST_VARIANTS = 4
_MOST_TARGETS = 12


class Button(NamedTuple):
    target: str
    """The values that the command requires, in words."""
    how: str
    """Its optional values, in words."""
    text: str


class ButtonRow(NamedTuple):
    """One verb with its targets. Where there are many ways to do it, the plainest are in front."""

    verb: str
    legend: str
    front: list[Button]
    folded: list[Button]
    has_more: bool
    """Whether its form can say more than a target."""


class ActorButtons(NamedTuple):
    rows: list[ButtonRow]
    plain: list[tuple[str, Button]]
    """Verbs with no target to choose."""


def actions(options: Iterable[Option]) -> dict[str, ActorButtons]:
    """Group the options by who acts. Their order is kept, so the plainest comes first."""
    grouped: dict[tuple[str, str, type[Command]], list[Button]] = {}
    for option in options:
        command = option.command
        group = actor_of(command), verb_of(command), type(command)
        grouped.setdefault(group, []).append(_button(command, option.text))
    by_actor: dict[str, ActorButtons] = {}
    for (actor, verb, kind), buttons in grouped.items():
        rows, plain = by_actor.setdefault(actor, ActorButtons([], []))
        if (buttons[0].target and (buttons[1:] or not (rows or plain))) or buttons[_MOST_VARIANTS:]:
            rows.append(_row(verb, kind, buttons, first=not rows))
        else:
            plain += [(verb, it) for it in buttons]
    return by_actor


class OfferedCue(NamedTuple):
    text: str
    ready: list[tuple[str, Button]]
    forms: list[str]


def offered(cue: Cue, game: Game) -> OfferedCue:
    legal = [it for it in cue.ready if not reason_against(it, game)]
    ready = [(it.verb, _button(it, write(it))) for it in legal]
    return OfferedCue(cue.text, ready, [it.verb for it in cue.forms])


def _row(verb: str, kind: type[Command], buttons: list[Button], first: bool) -> ButtonRow:
    by_target: dict[str, list[Button]] = {}
    for button in buttons:
        by_target.setdefault(button.target, []).append(button)
    front = buttons
    if buttons[_MOST_VARIANTS:] and buttons[0].target:
        front = [min(ways, key=lambda it: bool(it.how)) for ways in by_target.values()]
    # Only the first verb lists a crowd, or the rest of the turn would be off a phone's screen.
    front = front[:_MOST_TARGETS] if first or len(front) <= _MOST_VARIANTS else []
    folded = [it for ways in by_target.values() for it in ways if it not in front]
    needed = [slot.field.strip("_") for slot in slots(kind) if slot.required]
    legend = " · ".join(needed) if needed[1:] else ""
    has_more = verb == kind.verb and len(needed) < len(slots(kind))
    return ButtonRow(verb, legend, front, folded, has_more)


def _button(command: Command, text: str) -> Button:
    given = [(slot, getattr(command, slot.field)) for slot in slots(type(command))]
    if any(Typed.VERB in slot.marks for slot, _ in given):
        return Button(" · ".join(str(value) for _, value in given[1:] if value), "", text)
    target = " · ".join(_words(slot, value) for slot, value in given if slot.required)
    how = (_words(it, value) for it, value in given if not it.required and value != it.default)
    return Button(target, " ".join(how), text)


def _words(slot: Slot, value: object) -> str:
    """Word a value for a button. A name is spelled as on its sheet, and a number is labelled."""
    if slot.kind is bool:
        return slot.word
    shown = ", ".join(map(str, cast(Iterable[object], value))) if slot.many else str(value)
    if slot.needs_word:
        return f"{slot.word} {shown}".strip()
    return f"{slot.field} {shown}" if slot.kind is int else shown.strip()
