"""The tool that reads the journal. Writing in it, and whispering, are commands for `act`."""

from typing import Annotated

from msgspec import Meta, structs

from ...projections.journal import pages_about
from .seat import ModelSeat
from .tool import Reply, Tool


class JournalTool(Tool, frozen=True):
    """List the pages that you have prepared or been shown, or read one, with its picture.

    With `act`: "draft place Old Mill: TEXT", "show Old Mill to SEAT", "whisper SEAT TEXT",
    "secret roll DICE", and "retract RECORD".
    """

    title: Annotated[str, Meta(description="A page's title or record, or a kind.")] = ""

    def call(self, seat: ModelSeat) -> Reply:
        pages = seat.session.journal(seat=seat.name)
        if self.title.strip():
            pages = pages_about(pages, self.title)
        else:
            pages = [structs.replace(it, text="") for it in pages]
        lines = [
            line
            for it in pages
            for line in (f"{it.record:>4}  {it.title}  [{it.marks()}]", *it.text.splitlines())
        ]
        picture = None
        if self.title.strip() and len(pages) == 1 and pages[0].picture:
            picture = seat.session.picture(pages[0].picture, seat=seat.name)
        return Reply(lines or ["The journal is empty."], {"pages": pages}, picture)
