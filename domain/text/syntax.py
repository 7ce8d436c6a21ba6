"""A command's typed form, as derived from its declaration."""

from collections.abc import Iterator
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import structs

from ..commands import Action, After, Caption, Command, Label, Listing, Pick, Suggest, Typed


class Slot(NamedTuple):
    """One field of a command, as it is typed."""

    field: str
    kind: type
    """This is str, int, float or bool."""
    required: bool
    default: object
    many: bool
    word: str
    """What introduces an optional value, or may pad a required one."""
    fixed: tuple[str, ...]
    pick: Pick | None
    marks: frozenset[Typed]
    suggest: Suggest | None = None
    caption: Caption | None = None
    label: Label | None = None
    listing: Listing | None = None

    @property
    def needs_word(self) -> bool:
        return not (self.required or self.fixed or Typed.BARE in self.marks)


@cache
def slots(command: type[Command]) -> tuple[Slot, ...]:
    """The fields that follow the verb: all but an action's actor."""
    fields = structs.fields(command)
    return tuple(map(_slot, fields[1:] if issubclass(command, Action) else fields))


def _slot(field: structs.FieldInfo) -> Slot:
    kind, notes, many = field.type, list[Any](), False
    while (origin := get_origin(kind)) not in (None, Literal):
        inner = get_args(kind)
        if origin in (Union, UnionType):
            inner = [option for option in inner if option is not NoneType]
        elif origin is Annotated:
            notes += inner[1:]
        else:
            many = True
        kind = inner[0]
    fixed = get_args(kind)
    if fixed and isinstance(fixed[0], int):
        kind, fixed = int, ()  # A choice of numbers, such as a die's sides, is typed as a number.
    word = next((note.word for note in notes if isinstance(note, After)), "")
    return Slot(
        field=field.name,
        kind=str if fixed else kind,
        required=field.required,
        default=field.default,
        many=many,
        word=word or ("" if field.required else field.name.strip("_").replace("_", "-")),
        fixed=fixed,
        pick=next((note for note in notes if isinstance(note, Pick)), None),
        marks=frozenset(note for note in notes if isinstance(note, Typed)),
        suggest=next((note for note in notes if isinstance(note, Suggest)), None),
        caption=next((note for note in notes if isinstance(note, Caption)), None),
        label=next((note for note in notes if isinstance(note, Label)), None),
        listing=next((note for note in notes if isinstance(note, Listing)), None),
    )


def usage(command: type[Command]) -> str:
    """How a command is typed, such as '[WHO] attack TARGET [with WEAPON] [advantage]'."""
    words = ["[WHO]"] if issubclass(command, Action) else []
    words.append(command.verb)
    for slot in slots(command):
        value = "|".join(slot.fixed) or slot.field.strip("_").upper() + ("..." if slot.many else "")
        if slot.kind is bool:
            value = slot.word
        elif slot.needs_word:
            value = f"{slot.word} {value}"
        if Typed.BEFORE_COLON in slot.marks:
            value += ":"
        words.append(value if slot.required else f"[{value}]")
    return " ".join(words)


def summary(command: type[Command]) -> str:
    return " ".join((command.__doc__ or "").split())


def verb_of(command: Command) -> str:
    """As it is typed: a command that serves for all of a game's own verbs holds one in a field."""
    field = _verb_field(type(command))
    return getattr(command, field) if field else command.verb


@cache
def _verb_field(kind: type[Command]) -> str:
    return next((it.field for it in slots(kind) if Typed.VERB in it.marks), "")


def write(command: Command) -> str:
    """The text that reads back as this command."""
    words = [as_word(command.actor)] if isinstance(command, Action) else []
    verb, verb_field = verb_of(command), _verb_field(type(command))
    words.append(verb if verb == command.verb else as_word(verb))
    rest, listing = "", False
    for slot in slots(type(command)):
        value = getattr(command, slot.field)
        if (not slot.required and value == slot.default) or slot.field == verb_field:
            continue
        if slot.marks and Typed.REST in slot.marks:
            parted = slot.needs_word or (listing and slot.word)
            rest = f" {slot.word} {value}" if parted else f" {value}"
            continue
        if listing and slot.required and slot.word:
            words.append(slot.word)  # Or the value would read as one more of the list.
        listing = slot.many
        for word in _words(slot, value):
            # 'Raider' and then 2 must not read as 'Raider 2'.
            if word[:1].isdigit() and words[-1][-1:].isalpha() and _is_name(command, words[-1]):
                words[-1] = f'"{words[-1]}"'
            words.append(word)
    return " ".join(words) + rest


def _words(slot: Slot, value: Any) -> Iterator[str]:
    if slot.needs_word:
        yield slot.word
    if slot.kind is not bool:
        for item in value if slot.many else (value,):
            if slot.pick or slot.fixed:
                yield as_word(item)
            elif isinstance(item, str):
                several = slot.marks & {Typed.WORDS, Typed.BEFORE_COLON}
                yield item if item.isalnum() and not several else f'"{item}"'
            else:
                yield str(item)


def _is_name(command: Command, word: str) -> bool:
    picked = (getattr(command, slot.field) for slot in slots(type(command)) if slot.pick)
    return any(word == as_word(name) for name in picked if isinstance(name, str))


@lru_cache(maxsize=4096)
def as_word(name: str) -> str:
    """A name as one word, with no need of quotes in a shell."""
    return f'"{name}"' if any(mark in name for mark in ",=#:") else name.replace(" ", "-")
