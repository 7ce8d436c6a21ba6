"""From a filled form to the typed command, and back."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Annotated

import msgspec
from msgspec import Meta

from ....domain.commands import Command, Typed
from ....domain.refusal import NotUnderstood, Refused
from ....domain.text.decoding import explain, read_value, show_value
from ....domain.text.syntax import Slot, write
from .fields import AMOUNTS, Filled, fields_of, is_picked, label_of

_Repeats = Annotated[int, Meta(ge=1, le=100)]


def compose(kind: type[Command], filled: Filled) -> str:
    """The typed command, so that a form passes every check that typing does."""
    return write(command_in(kind, filled))


def command_in(kind: type[Command], filled: Filled) -> Command:
    """A refusal's `place` is the field at fault."""
    said: dict[str, object] = {}
    for slot in fields_of(kind):
        try:
            if (value := value_in(slot, filled)) is not None:
                said[slot.field] = value
            elif slot.required:
                verb = "Pick" if is_picked(slot) else "Fill in"
                raise NotUnderstood(f"{verb} the {slot.field.strip('_').replace('_', ' ')}.")
        except Refused as refusal:
            refusal.place = slot.field
            raise
    try:
        return msgspec.convert(said, kind)
    except msgspec.ValidationError as error:
        fault = explain(error)
        refusal = NotUnderstood(fault.problem[:1].upper() + fault.problem[1:])
        refusal.place = fault.place.partition("[")[0]
        raise refusal from None


def value_in(slot: Slot, filled: Filled) -> object | None:
    """None for a field that is left blank."""
    texts = [*_texts(slot, filled)]
    if Typed.REST not in slot.marks:
        texts = [it[1:-1] if it[0] == it[-1] == '"' else it for it in texts]
        if any('"' in it for it in texts):
            raise NotUnderstood("Leave out the quotation marks.")
    if slot.label and texts and len(texts) < len(slot.label.each):
        raise NotUnderstood(f"Fill in all {len(slot.label.each)} of these, or none.")
    values = [read_value(it, slot.kind, label_of(slot)) for it in texts]
    return (tuple(values) if slot.many else values[0]) if values else None


def _texts(slot: Slot, filled: Filled) -> Iterator[str]:
    names, amounts = filled.get(slot.field, ()), filled.get(slot.field + AMOUNTS, ())
    rows = [(a.strip(), b.strip()) for a, b in zip_longest(names, amounts, fillvalue="")]
    rows = [(name, amount) for name, amount in rows if name]
    if slot.listing and rows:
        yield ", ".join(" ".join(row).strip() for row in rows)
        return
    for name, amount in rows:
        if Typed.COUNTED in slot.marks:
            yield from [name] * read_value(amount or 1, _Repeats, "The count")
        elif slot.many and not is_picked(slot):
            parts = name.split(",") if slot.kind is str else name.replace(",", " ").split()
            yield from filter(None, map(str.strip, parts))
        else:
            yield name


def filled_from(command: Command) -> Filled:
    filled: dict[str, list[str]] = {}
    for slot in fields_of(type(command)):
        value = getattr(command, slot.field)
        if slot.required or value != slot.default:
            filled[slot.field] = [show_value(it) for it in (value if slot.many else (value,))]
    return filled
