"""The rules know no real clock, so the GM's prompt and the GM's page keep it for them."""

from time import monotonic

from ..session import Session


class ReminderTimer:
    """Runs from when it is made, and starts again whenever anybody gives the reminder's command."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._since, self._read = monotonic(), session.status().records

    def times_due(self) -> int:
        """How often the reminder has come due since then."""
        reminder, now = self._session.rules.reminder, monotonic()
        if reminder is None:
            return 0
        with self._session.history() as history:
            new = history.records[self._read :]
            self._read += len(new)
            if any(it and it.verb == reminder.verb for it in map(history.command, new)):
                self._since = now
        return int((now - self._since) / 60 / reminder.minutes)
