"""What would be different, or has become so, when recorded actions are played again."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct, structs

from ..domain.common.full_sheets import sheet_names
from ..domain.decisions import DICE
from ..domain.dice import DiceRolled
from ..domain.events import Event
from ..domain.game import Game
from ..domain.text.escaping import inert
from .why import shown

Fate = Literal["new", "replaced", "changed", "same", "dropped", "lost", "passed"]
"""`lost` no longer makes sense; `passed` is a turn for which the record has no action."""

_FATES: dict[Fate, str] = {
    "new": "New",
    "replaced": "Record {} becomes",
    "changed": "Record {} changes",
    "dropped": "Record {} is dropped",
    "lost": "Record {} no longer makes sense",
    "passed": "A turn with no action on record",
}
_STAND_INS = "New dice are stand-ins here, so what rests on them may come out otherwise."


class Revision(Struct, frozen=True):
    """One action."""

    fate: Fate
    record: int | None
    command: str
    was: tuple[str, ...] = ()
    now: tuple[str, ...] = ()
    reason: str = ""
    new_dice: bool = False


class Difference(Struct, frozen=True):
    """One line of a sheet, at the end."""

    who: str
    label: str
    was: str | None
    now: str | None


class Preview(Struct, frozen=True, kw_only=True):
    summary: str
    revisions: tuple[Revision, ...]
    differences: tuple[Difference, ...] = ()
    confirmed: bool = False
    digest: str
    """Of the game as it stands, like `head`: a preview changes neither."""
    head: str
    lines: tuple[str, ...] = ()
    """All of it in words."""


def outcome_of(events: Iterable[Event]) -> tuple[str, ...]:
    """The sentences of an action, apart from how its dice reached the table."""
    bare = (structs.replace(it, kept="") if type(it) is DiceRolled else it for it in events)
    told = (it.tell() for it in bare if getattr(it, "topic", "") != DICE)
    return tuple(inert(text) for text in told if text)


def differences(was: Game, now: Game) -> tuple[Difference, ...]:
    found: list[Difference] = []
    then, later = sheet_names(was), sheet_names(now)
    for who in dict.fromkeys(then + later):
        if who not in then or who not in later:
            there = ("yes", "no") if who in then else ("no", "yes")
            found.append(Difference(who, "in the game", *there))
            continue
        old, new = ({it.label: it.value for it in shown(game, who)} for game in (was, now))
        found += [
            Difference(who, label, old.get(label), new.get(label))
            for label in {**old, **new}
            if old.get(label) != new.get(label)
        ]
    return tuple(found)


def worded(preview: Preview) -> Preview:
    return structs.replace(preview, lines=tuple(map(inert, _lines(preview))))


def _lines(preview: Preview) -> Iterator[str]:
    yield preview.summary
    for it in preview.revisions:
        if it.fate != "same":
            yield f"{_FATES[it.fate].format(it.record)}: {it.command}"
            yield from (f"    {line}" for line in _compared(it.was, it.now))
            if it.reason:
                yield f"    {it.reason}"
    if preview.differences:
        yield "On the sheets:"
    for it in preview.differences:
        yield f"    {it.who}, {it.label}: {it.was or 'nothing'} → {it.now or 'nothing'}"
    if not preview.confirmed and any(it.new_dice for it in preview.revisions):
        yield _STAND_INS


def _compared(was: Sequence[str], now: Sequence[str]) -> Iterator[str]:
    for tag, start, end, new_start, new_end in SequenceMatcher(None, was, now).get_opcodes():
        if tag != "equal":
            yield from (f"- {line}" for line in was[start:end])
            yield from (f"+ {line}" for line in now[new_start:new_end])
