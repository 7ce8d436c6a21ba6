"""The timeline as the page draws it, with the faces of its dice."""

from functools import cache, lru_cache

from markupsafe import Markup

from ...domain.common.journal import PagePrepared, PageShown
from ...domain.common.register import KeyCommitted, Noted
from ...domain.common.retracting import Retracted
from ...domain.common.whispers import Whispered
from ...domain.dice import DiceRolled
from ...domain.encounter import Downed, EncounterEnded, EncounterStarted, RoundBegan
from ...domain.events import Event, Verdict
from ...domain.text.seats import GM, SPECTATOR
from ...projections.history import History
from ...projections.journal import JournalPage, page_in
from ...projections.records import Record
from ...projections.timeline import TimelineEntry, entry_for
from .rendering import render

_TONES: dict[type[Event], str] = {
    EncounterStarted: "heading",
    EncounterEnded: "heading",
    RoundBegan: "heading",
    Downed: "grave",
    Noted: "note",
    Whispered: "note whisper",
    PageShown: "note",
    PagePrepared: "quiet",
    Retracted: "quiet",
    KeyCommitted: "quiet",
    Verdict: "verdict",
}


class _Drawn(dict[str, dict[int, tuple[Record, bool, str]]]):
    """For each seat, the records that it was last shown: whether each was undone, and its HTML."""


def latest(view: History, many: int, seat: str) -> dict[int, str]:
    """The last entries by record, undone ones among them. Only what has changed is drawn anew."""
    drawn, branch = view.index(_Drawn), view.branch()
    before, now, live = drawn.get(seat, {}), dict[int, tuple[Record, bool, str]](), next(branch, 0)
    shown: dict[int, str] = {}
    for record in reversed(view.records):
        undone = record.is_play and record.n != live
        live = next(branch, 0) if record.n == live else live
        was, was_undone, html = before.get(record.n, (None, False, ""))
        if was is not record or was_undone != undone:
            entry = entry_for(view, record, undone, True, None)
            html = str(draw_entry(entry, record, True, seat)) if entry else ""
        now[record.n] = record, undone, html
        if html:
            shown[record.n] = html
        if len(shown) == many:
            break
    drawn[seat] = now
    return dict(reversed(shown.items()))


def draw_entry(
    entry: TimelineEntry, record: Record, tap: bool = False, seat: str = SPECTATOR
) -> Markup:
    """With `tap` a roll opens its audit, and `seat` is offered to amend or retract it."""
    told = [event for event in record.own_events if event.tell()]
    dice = tuple([event if isinstance(event, DiceRolled) else None for event in told])
    tones = tuple([_tone(type(event)) for event in told])
    stands = record.kind in ("action", "more") and record.to is None and not entry.undone
    retract = record.is_words and seat in (GM, record.seat)
    return _draw(entry, dice, tones, tap, seat == GM and stands, retract, page_in(record))


@cache
def _tone(event: type[Event]) -> str:
    return next((tone for kind, tone in _TONES.items() if issubclass(event, kind)), "")


@lru_cache(maxsize=4096)
def _draw(
    entry: TimelineEntry,
    dice: tuple[DiceRolled | None, ...],
    tones: tuple[str, ...],
    tap: bool,
    amend: bool,
    retract: bool,
    page: JournalPage | None,
) -> Markup:
    lines = zip(entry.sentences, dice, tones, strict=True)
    return render(
        "entry", entry=entry, lines=lines, tap=tap, amend=amend, retract=retract, page=page
    )
