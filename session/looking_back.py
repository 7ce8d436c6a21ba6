"""The part of a Session that tells the past: its chapters, its story and its numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from ..domain.refusal import BadFile, NotUnderstood
from ..domain.text.seats import GM, SPECTATOR
from ..projections.journal import JournalPage, journal, whispers
from ..projections.timeline import TimelineEntry
from .open_game import OpenGame
from .seats import require_gm
from .store.pictures import Picture

if TYPE_CHECKING:
    from ..projections.chapters import Chapter
    from ..projections.parts import Which
    from ..projections.replay import Replay
    from ..projections.search import Hit
    from ..projections.stats import Stats

_FEW = 500
"""Up to this many entries are told under the lock, which is quicker than making a snapshot."""


class Historian(OpenGame):
    """`which` narrows a method to a `chapter`, a `sitting`, or the time `since` and `until`."""

    def chapters(self, *, seat: str = GM) -> list[Chapter]:
        """The sittings, titled scenes and encounters, in order."""
        from ..projections.chapters import chapters

        with self.snapshot(seat=seat) as view:
            return chapters(view)

    def timeline(
        self,
        *,
        undone: bool = False,
        last: int | None = None,
        who: str | None = None,
        kind: str | None = None,
        round: int | None = None,
        seat: str = GM,
        **which: Unpack[Which],
    ) -> list[TimelineEntry]:
        """With no filter, the `last` so many entries cost the same however long the game is."""
        from ..projections.filters import Filter, select
        from ..projections.parts import is_whole

        wanted = Filter(who, kind, round)
        quick = last is not None and last <= _FEW and wanted == Filter() and is_whole(which)
        with (self.history if quick else self.snapshot)(seat=seat) as view:
            return select(view, wanted, which, undone, last)

    def replay(self, *, undone: bool = False, seat: str = GM, **which: Unpack[Which]) -> Replay:
        from ..projections.replay import Replay

        with self.snapshot(seat=seat) as view:
            return Replay(view, undone, which)

    def recap(
        self,
        *,
        blow_by_blow: bool = False,
        secrets: bool = False,
        seat: str = GM,
        **which: Unpack[Which],
    ) -> str:
        """Write the story in Markdown, to hand round. It holds no `secrets` unless asked to."""
        from ..projections.recap.blow_by_blow import blow_by_blow as every_blow
        from ..projections.recap.passages import as_markdown
        from ..projections.recap.prose import prose

        with self.snapshot(seat=self.reader_for(seat, secrets)) as view:
            return every_blow(view, which) if blow_by_blow else as_markdown(prose(view, which))

    def search(
        self,
        text: str = "",
        *,
        who: str | None = None,
        kind: str | None = None,
        seat: str = GM,
        **which: Unpack[Which],
    ) -> list[Hit]:
        """Every sentence that stands and holds all of these words, in the story's order."""
        from ..projections.search import search

        with self.snapshot(seat=seat) as view:
            return search(view, text, who, kind, which)

    def stats(self, *, seat: str = GM, **which: Unpack[Which]) -> Stats:
        """Damage, defeats, criticals, falls, attendance and luck."""
        from ..projections.stats import stats

        with self.snapshot(seat=seat) as view:
            return stats(view, which)

    def whispers(self, *, seat: str = GM) -> list[TimelineEntry]:
        """The whispers, secret notes and secret free rolls that this seat has made or heard."""
        with self.history(seat=seat) as view:
            return whispers(view)

    def journal(self, *, seat: str = GM) -> list[JournalPage]:
        """The pages that this seat has prepared or been shown. The GM has every one."""
        with self.history(seat=seat) as view:
            return journal(view)

    def picture(self, hash: str, *, seat: str = GM) -> Picture:
        """The picture of a page in this seat's journal."""
        with self._reading(seat) as (log, seat):
            if not (hash and any(it.picture == hash for it in journal(log.view(seat)))):
                raise NotUnderstood("No page of your journal has that picture.")
            if not (found := log.store.picture(hash)):
                raise BadFile(
                    "This copy of the game has lost that picture. The GM can add it again."
                )
            return found

    def reader_for(self, seat: str, secrets: bool) -> str:
        """Whose view a thing to hand round is made from: the table's, or on request the GM's."""
        seat = self.seat(seat)
        if secrets:
            require_gm(seat, "see the secrets")
        return GM if secrets else SPECTATOR
