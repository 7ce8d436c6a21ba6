"""A form for any command, derived from its declaration, and the text that a filled one says."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec import inspect, structs

from ...domain.aggregates import Aggregate, Character
from ...domain.commands import Action, Command, Pick, Typed
from ...domain.common.house import House
from ...domain.common.rulings import Set
from ...domain.game import Game
from ...domain.refusal import NotUnderstood, Refused
from ...domain.text.decoding import explain, read_value, show_value
from ...domain.text.syntax import Slot, slots, write

Filled = Mapping[str, Sequence[str]]
"""What stands in a form, by field."""

# A longer list is a catalogue: it is sorted, and nothing in it is picked beforehand.
_SHORT_LIST = 30


class Control(NamedTuple):
    slot: Slot
    label: str
    choices: list[str] | None
    """This is None for a value that is typed, not picked."""
    values: list[str]
    hint: str
    suggestions: list[str]
    captions: dict[str, str]
    """What the rules say of a choice, such as its price."""

    def captioned(self, choice: str) -> str:
        return " · ".join(filter(None, (choice, self.captions.get(choice))))

    @property
    def ticked(self) -> bool:
        return self.slot.many and self.choices is not None and len(self.choices) <= _SHORT_LIST

    @property
    def switch(self) -> bool:
        return self.slot.kind is bool

    @property
    def number(self) -> bool:
        return self.slot.kind in (int, float)


def controls(
    kind: type[Command], game: Game, held: Sequence[str] | None, filled: Filled
) -> list[Control]:
    """`held` is None for the GM. A field's choices may depend on the fields before it."""
    said: dict[str, object] = {}
    made: list[Control] = []
    for slot in _fields(kind, held):
        if held is not None and Typed.GM_ONLY in slot.marks:
            continue
        values = [value for value in filled.get(slot.field, ()) if value]
        choices, hint = _choices(kind, slot, game, said)
        if choices == [] and not slot.required:
            continue
        captions = {it: slot.caption.of(game, said, it) for it in choices or () if slot.caption}
        if choices is not None:
            values = [value for value in values if value in choices]
            if len(choices) > _SHORT_LIST:
                choices.sort(key=str.casefold)
            elif slot.required and not slot.many:
                values = values or choices[:1]
            if values:
                said[slot.field] = tuple(values) if slot.many else values[0]
        elif slot.kind is bool:
            said[slot.field] = bool(values)
        suggestions = sorted(slot.suggest.among(game), key=str.casefold) if slot.suggest else []
        made.append(Control(slot, _label(slot), choices, values, hint, suggestions, captions))
    return made


def begun(kind: type[Command], game: Game, held: Sequence[str] | None, filled: Filled) -> Filled:
    """A fresh form starts out as a legal option, so that nobody is set to attack themselves."""
    actors = filled.get("actor") or held
    if filled.keys() <= {"actor"} and issubclass(kind, Action):
        for option in game.options():
            if isinstance(option, kind) and (actors is None or option.actor in actors):
                return filled_from(option)
    return filled


def compose(kind: type[Command], filled: Filled) -> str:
    """The typed command, so that a form passes every check that typing does."""
    said: dict[str, object] = {}
    for slot in _fields(kind, None):
        typed = [value for value in filled.get(slot.field, ()) if value.strip()]
        if slot.many and not (slot.pick or slot.fixed):
            comma_only = slot.kind is str
            typed = [it for text in typed for it in _split(text, comma_only)]
        if any('"' in it for it in typed) and Typed.REST not in slot.marks:
            raise NotUnderstood(f"The {slot.field} cannot hold a quotation mark.")
        if values := [read_value(it, slot.kind, slot.field) for it in typed]:
            said[slot.field] = values if slot.many else values[0]
        elif slot.required:
            raise NotUnderstood(f"{kind.verb} needs its {slot.field.strip('_')}.")
    try:
        return write(msgspec.convert(said, kind))
    except msgspec.ValidationError as error:
        raise explain(error) from None


def filled_from(command: Command) -> Filled:
    filled: dict[str, list[str]] = {}
    for slot in _fields(type(command), None):
        value = getattr(command, slot.field)
        if slot.required or value != slot.default:
            filled[slot.field] = [show_value(it) for it in (value if slot.many else (value,))]
    return filled


def _label(slot: Slot) -> str:
    label = slot.word if slot.needs_word else slot.field.strip("_")
    if slot.kind is int and label == slot.field and len(label) == 2:
        return label.upper()  # Two letters are initials, such as HP.
    return "Who" if label == "actor" else label.replace("_", " ").replace("-", " ").capitalize()


def _split(text: str, comma_only: bool) -> list[str]:
    return list(
        filter(str.strip, text.split(",") if comma_only else text.replace(",", " ").split())
    )


def _fields(kind: type[Command], held: Sequence[str] | None) -> tuple[Slot, ...]:
    """An action's actor is a field like any other here, and whoever is up comes first."""
    if not issubclass(kind, Action):
        return slots(kind)

    def actors(game: Game, _: Mapping[str, object]) -> list[str]:
        names = dict.fromkeys((*game.up(), *(it.name for it in game.each(Character))))
        return [name for name in names if held is None or name in held]

    actor = Slot("actor", str, True, "", False, "", (), Pick("character", actors), frozenset())
    return (actor, *slots(kind))


def _choices(
    kind: type[Command], slot: Slot, game: Game, said: Mapping[str, object]
) -> tuple[list[str] | None, str]:
    """What can be picked, and what applies if the field is left alone."""
    usual = isinstance(slot.default, str | int | float) and slot.kind is not bool
    hint = str(slot.default) if usual else ""
    try:
        if slot.pick:
            return list(dict.fromkeys(slot.pick.among(game, said))), hint
        if slot.field == "value" and issubclass(kind, Set):
            aggregate, field = game.the(str(said["who"]), Aggregate), str(said["field"])
            return _values_of(aggregate.fields()[field]), f"now {show_value(aggregate.read(field))}"
        if slot.field == "value" and issubclass(kind, House):
            rule = {it.name: it for it in structs.fields(game.house)}[str(said["rule"])]
            return _values_of(rule.type), f"now {show_value(getattr(game.house, rule.name))}"
    except (KeyError, Refused):
        return [], hint  # What it depends on is not there: a character, say, or a map.
    return list(map(str, slot.fixed)) or None, hint


def _values_of(kind: object) -> list[str] | None:
    match inspect.type_info(kind):
        case inspect.BoolType():
            return ["on", "off"]
        case inspect.LiteralType(values=values):
            return list(map(str, values))
        case _:
            return None
