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
from ..domain.text.names import listed
from .why import shown

Fate = Literal["new", "replaced", "changed", "same", "dropped", "lost", "passed", "uncertain"]
"""`lost` no longer makes sense; `passed` is a turn for which the record has no action.

An `uncertain` action has different fates as new dice fall.
"""

_FATES: dict[Fate, str] = {
    "new": "New",
    "replaced": "Record {} becomes",
    "changed": "Record {} changes",
    "dropped": "Record {} is dropped",
    "lost": "Record {} no longer makes sense",
    "passed": "A turn with no action on record",
    "uncertain": "Record {} may change",
}
_MOST_OUTCOMES = 8


class Chance(Struct, frozen=True):
    value: str
    chance: float
    """From 0 to 1."""

    def __str__(self) -> str:
        return f"{self.value} ({percent(self.chance)})"


class Revision(Struct, frozen=True):
    """One action."""

    fate: Fate
    record: int | None
    command: str
    was: tuple[str, ...] = ()
    now: tuple[str, ...] = ()
    """What is sure to happen."""
    reason: str = ""
    new_dice: bool = False
    maybe: tuple[Chance, ...] = ()
    """The likeliest of what rests on new dice, and all that happened before and still may."""
    chance: float = 1
    """The chance that the action goes otherwise than it did."""

    @property
    def gone(self) -> list[str]:
        """What happened, and is sure not to."""
        still = {*self.now, *(it.value for it in self.maybe)}
        return [line for line in self.was if line not in still]


class Difference(Struct, frozen=True):
    """One line of a sheet, at the end."""

    who: str
    label: str
    was: str | None
    now: str | None


class Uncertain(Struct, frozen=True):
    """One line of a sheet that rests on new dice, with its outcomes, the likeliest first."""

    who: str
    label: str
    was: str | None
    outcomes: tuple[Chance, ...]

    @property
    def told(self) -> str:
        told, rest = self.outcomes[:_MOST_OUTCOMES], self.outcomes[_MOST_OUTCOMES:]
        others = [Chance("something else", sum(it.chance for it in rest))] if rest else []
        return listed(map(str, [*told, *others]), "or")


class Preview(Struct, frozen=True, kw_only=True):
    summary: str
    revisions: tuple[Revision, ...]
    differences: tuple[Difference, ...] = ()
    """Those that are certain."""
    chances: tuple[Uncertain, ...] = ()
    trials: int = 0
    """How many throws of the new dice the chances were estimated from; 0 if they are exact."""
    confirmed: bool = False
    digest: str
    """Of the game as it stands, like `head`: a preview changes neither."""
    head: str
    lines: tuple[str, ...] = ()
    """All of it in words."""


def percent(chance: float) -> str:
    """Rounding never makes a chance look certain or impossible."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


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
            fate = _FATES[it.fate if it.record or it.fate == "new" else "passed"].format(it.record)
            chance = f" ({percent(it.chance)})" if it.chance < 1 else ""
            yield f"{fate}{chance}: {it.command}"
            undecided = {line.value for line in it.maybe}
            was = [line for line in it.was if line not in undecided]
            yield from (f"    {line}" for line in _compared(was, it.now))
            yield from (f"    ? {line}" for line in it.maybe)
            if it.reason:
                yield f"    {it.reason}"
            if it.new_dice and not preview.confirmed:
                yield "    It rolls new dice."
    if preview.differences:
        yield "On the sheets:"
    for it in preview.differences:
        yield f"    {it.who}, {it.label}: {it.was or 'nothing'} → {it.now or 'nothing'}"
    if preview.chances:
        yield "On the sheets, as the new dice fall:"
    for it in preview.chances:
        yield f"    {it.who}, {it.label}: {it.was or 'nothing'} → {it.told}"
    if preview.trials:
        yield f"Chances are estimated from {preview.trials} trials, so rare ones may be missed."


def _compared(was: Sequence[str], now: Sequence[str]) -> Iterator[str]:
    for tag, start, end, new_start, new_end in SequenceMatcher(None, was, now).get_opcodes():
        if tag != "equal":
            yield from (f"- {line}" for line in was[start:end])
            yield from (f"+ {line}" for line in now[new_start:new_end])
