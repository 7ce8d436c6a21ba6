"""A game as a notification log of the eventsourcing library, for a host's own projections."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from itertools import islice

from eventsourcing.application import NotificationLog, Section
from eventsourcing.persistence import Notification

from ..projections.history import History
from ..projections.records import Record
from .store.codec import encode


class GameNotificationLog(NotificationLog):
    """There is one notification for each record, with its number, as one seat may see it."""

    def __init__(self, history: Callable[[], AbstractContextManager[History]]) -> None:
        self._history = history

    def select(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        first = max(1, (start or 0) + (not inclusive_of_start))
        with self._history() as history:
            records = history.records
            last = len(records) if stop is None else min(stop, len(records))
            in_range = (records[n - 1] for n in range(first, last + 1))
            chosen = (it for it in in_range if not topics or it.kind in topics)
            return [_notification(it, records[0].hash) for it in islice(chosen, max(limit, 0))]

    def __getitem__(self, section_id: str) -> Section:
        """A section's id is its first and last number, as in "1,10"."""
        first, last = map(int, section_id.split(","))
        size = last - max(first, 1) + 1
        items = self.select(first, size)
        if not items:
            return Section(None, items, None)
        end = items[-1].id
        following = f"{end + 1},{end + size}" if len(items) == size else None
        return Section(f"{items[0].id},{end}", items, following)


def _notification(record: Record, game: str) -> Notification:
    state = {
        "id": record.id,
        "seat": record.seat,
        "time": record.time,
        "to": record.to,
        "events": record.events,
        "hash": record.hash,
    }
    return Notification(
        id=record.n,
        originator_id=game,
        originator_version=record.n,
        topic=record.kind,
        state=encode(state),
    )
