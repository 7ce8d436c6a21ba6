"""The form of an encounter, derived from the keys that the system's files may hold.

The page keeps the encounter as the tables of a file. A box edits one key, and keys that have no
box, such as a map, stay as they are.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from msgspec import NODEFAULT, inspect

from ....domain.common.bestiary import ENEMIES, entry_keys
from ....domain.game import Game
from ....domain.refusal import NotUnderstood, Refused
from ....domain.scenario import Scenario
from ....domain.text.decoding import alternatives
from ....domain.text.names import listed, meant
from ....domain.text.syntax import slots
from ....domain.values.file_tables import PreparedEncounter

Tables = dict[str, Any]
BoxKind = Literal["text", "number", "either", "switch", "choice", "pairs"]

# The lists that have boxes, each with the command whose fields say what a box might hold.
_LISTS = {ENEMIES: "add", "challenges": "challenge", "hazards": "hazard", "treasure": ""}
_COUNT = "count"


class Box(NamedTuple):
    key: str
    path: tuple[str | int, ...]
    kind: BoxKind
    value: Any
    usual: Any
    """What holds if it is left empty."""
    required: bool
    choices: tuple[Any, ...] = ()
    """For a box that takes any text, these are suggestions."""
    least: int | None = None
    most: int | None = None


class EntryForm(NamedTuple):
    chief: list[Box]
    """What it must have, and how many."""
    details: list[Box]


class EncounterForm(NamedTuple):
    boxes: list[Box]
    lists: dict[str, list[EntryForm]]
    kept: list[str]
    """The keys that have no box."""


def as_draft(game: Game, encounter: PreparedEncounter) -> Tables:
    """A file may spell its keys in any way, and the boxes know one."""
    draft = _respelled(encounter.tables, game.SCENARIO.file_keys())
    for heading in draft.keys() & _LISTS:
        draft[heading] = [_respelled(it, entry_keys(game, heading)) for it in draft[heading]]
    return {"name": encounter.name, **draft} | (
        {"after": encounter.after} if encounter.after else {}
    )


def _respelled(table: Tables, keys: Iterable[inspect.Field]) -> Tables:
    names = [it.encode_name for it in keys]
    return {meant(key, names) or key: value for key, value in table.items()}


def encounter_form(game: Game, draft: Tables) -> EncounterForm:
    common = {*Scenario.__struct_fields__} - {"surprise"}
    keys = [it for it in game.SCENARIO.file_keys() if it.name not in common]
    boxes = [it for it in _boxes(keys, draft, ()) if it.kind != "pairs"]
    lists = {it: [*_entry_forms(game, draft, it)] for it in _LISTS if entry_keys(game, it)}
    drawn = {"name", "description", "read_aloud", *lists, *(it.key for it in boxes)}
    return EncounterForm(boxes, lists, [key for key in draft if key not in drawn])


def require_filled(form: EncounterForm) -> None:
    for heading, entries in form.lists.items():
        for n, entry in enumerate(entries, 1):
            if empty := [it.key for it in entry.chief if it.required and it.value is None]:
                raise NotUnderstood(f"{heading.title()} {n}: fill in its {listed(empty)}.")


def _suggestions(game: Game, verb: str) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for slot in slots(command) if (command := game.RULES.verbs.get(verb)) else ():
        if slot.suggest:
            found[slot.field] = (*slot.suggest.among(game),)
        elif slot.pick:
            # Its choices may rest on another field, or on a map that is not there.
            with suppress(KeyError, Refused):
                found[slot.field] = (*slot.pick.among(game, {}),)
    return found


def _entry_forms(game: Game, draft: Tables, heading: str) -> Iterator[EntryForm]:
    suggested = _suggestions(game, _LISTS[heading])
    for n, entry in enumerate(draft.get(heading, ())):
        form, boxes = EntryForm([], []), _boxes(entry_keys(game, heading), entry, (heading, n))
        for box in sorted(boxes, key=lambda it: it.kind == "switch"):
            place = form.chief if box.required or box.key == _COUNT else form.details
            place.append(box._replace(choices=box.choices or suggested.get(box.key, ())))
        yield form


def _boxes(
    keys: Iterable[inspect.Field], table: Tables, path: tuple[str | int, ...]
) -> Iterator[Box]:
    for key in keys:
        name, usual = key.encode_name, None if key.default is NODEFAULT else key.default
        box = Box(name, (*path, name), "text", table.get(name), usual, key.required)
        match _kinds(key.type):
            case [inspect.StrType()]:
                yield box
            case [inspect.BoolType()]:
                yield box._replace(kind="switch")
            case [inspect.IntType(ge=least, le=most)]:
                yield box._replace(kind="number", least=least, most=most)
            case [inspect.LiteralType(values=values)]:
                chosen = box.value and meant(str(box.value), [str(it) for it in values])
                yield box._replace(kind="choice", choices=values, value=chosen)
            case [inspect.DictType(value_type=values)] if _is_typed(_kinds(values)):
                yield box._replace(kind="pairs")
            case [inspect.StructType(fields=inner)] if path:
                for it in _boxes(inner, table.get(name) or {}, box.path):
                    yield it._replace(key=f"{name}: {it.key}", required=False)
            case kinds if _is_typed(kinds):
                yield box._replace(kind="either")
            case _:
                pass


def _kinds(kind: inspect.Type) -> list[inspect.Type]:
    """What a key may hold, besides nothing."""
    return [it for it in alternatives(kind) if not isinstance(it, inspect.NoneType)]


def _is_typed(kinds: list[inspect.Type]) -> bool:
    """Whether a number or a few words can be its value."""
    return any(isinstance(it, inspect.IntType | inspect.StrType) for it in kinds)
