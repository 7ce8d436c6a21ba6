"""The timeline as the page draws it, with the faces of its dice."""

from functools import lru_cache
from itertools import islice

from markupsafe import Markup

from ...domain.common.room import KeyCommitted, Noted
from ...domain.dice import DiceRolled
from ...domain.encounter import Downed, EncounterEnded, EncounterStarted, RoundBegan
from ...domain.events import Event, Verdict
from ...projections.history import History
from ...projections.records import Record
from ...projections.timeline import TimelineEntry, latest_first
from .rendering import render

_TONES: dict[type[Event], str] = {
    EncounterStarted: "heading",
    EncounterEnded: "heading",
    RoundBegan: "heading",
    Downed: "grave",
    Noted: "note",
    KeyCommitted: "quiet",
    Verdict: "verdict",
}


def latest(view: History, many: int, amend: bool) -> dict[int, str]:
    """The last entries by record, undone ones among them."""
    entries = list(islice(latest_first(view, undone=True), many))
    return {it.n: str(draw_entry(it, view.record(it.n), True, amend)) for it in reversed(entries)}


def draw_entry(
    entry: TimelineEntry, record: Record, tap: bool = False, amend: bool = False
) -> Markup:
    """With `tap` a roll opens its audit, and with `amend` an action can be amended."""
    told = [event for event in record.events if event.tell()]
    dice = tuple([event if isinstance(event, DiceRolled) else None for event in told])
    tones = tuple([_tone(event) for event in told])
    stands = record.kind in ("action", "more") and record.to is None and not entry.undone
    return _draw(entry, dice, tones, tap, amend and stands)


def _tone(event: Event) -> str:
    return next((tone for kind, tone in _TONES.items() if isinstance(event, kind)), "")


@lru_cache(maxsize=4096)
def _draw(
    entry: TimelineEntry,
    dice: tuple[DiceRolled | None, ...],
    tones: tuple[str, ...],
    tap: bool,
    amend: bool,
) -> Markup:
    lines = zip(entry.sentences, dice, tones, strict=True)
    return render("entry", entry=entry, lines=lines, tap=tap, amend=amend)
