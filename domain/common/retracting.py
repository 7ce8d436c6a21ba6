"""Taking words back. Undo cannot, because they stand outside it."""

from ..events import TableEvent, table_tag
from ..text.names import listed
from ..text.seats import called
from .journal import PagePrepared, PageShown
from .outside_undo import OutsideUndo
from .register import Noted
from .whispers import Whispered

RETRACTABLE = (Noted, Whispered, PagePrepared, PageShown)
"""The events that are only somebody's words. No state rests on them."""


class Retracted(TableEvent):
    """Always public, so that every copy of the game knows what to leave out."""

    seat: str
    records: tuple[int, ...]

    def tell(self) -> str:
        which = f"record{'s' if len(self.records) > 1 else ''} {listed(map(str, self.records))}"
        return f"{called(self.seat)} retracts what was written in {which}."


class Retract(OutsideUndo, tag=table_tag):
    """Take back a note, a whisper or a page of the journal, by its number in the timeline. It
    leaves every view and every later export."""

    verb = "retract"

    record: int
