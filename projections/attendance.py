"""Who of the party was there for a stretch of play."""

from ..domain.aggregates import PARTY, Character
from ..domain.commands import Action
from ..domain.common.presence import CameBack, WentAway
from .chronicle import Chronicle, Happening, Participant
from .history import History
from .records import Record


class Attendance:
    """To be present is to be at the table while some character acts. So an `away` at the start
    of an evening, or a `back` at its end, makes nobody present."""

    def __init__(self, history: History, chronicle: Chronicle) -> None:
        self._history, self._chronicle = history, chronicle
        self._record: Record | None = None
        self._seen: dict[Participant, None] = {}
        self._came_or_went: set[Participant] = set()

    def see(self, happening: Happening) -> None:
        record = happening.record
        if happening.who and isinstance(happening.event, WentAway | CameBack):
            self._came_or_went.add(happening.who)
        if record is not self._record and record.is_play:
            self._record = record
            if isinstance(self._history.command(record), Action):
                self._seen.update(dict.fromkeys(self._here()))

    def present(self) -> list[Participant]:
        """Ask once the stretch is over. If nobody acted, it is whoever is here."""
        stayed = [it for it in self._here() if not (self._seen and it in self._came_or_went)]
        return list({it.name: it for it in (*self._seen, *stayed)}.values())

    def away(self) -> list[Participant]:
        absent = self._chronicle.game.absent.items()
        missing = [self._chronicle.person(who) for who, it in absent if not it.retired]
        present = self.present()
        return [it for it in (*missing, *self._here()) if it and it.in_party and it not in present]

    def _here(self) -> list[Participant]:
        cast = self._chronicle.game.each(Character)
        party = (self._chronicle.person(it.name) for it in cast if it.side == PARTY and not it.dead)
        return [it for it in party if it]
