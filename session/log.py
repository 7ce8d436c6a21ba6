"""A game's log as this process has read it: the GM's history and the players'."""

from collections.abc import Sequence

import msgspec

from ..domain.refusal import BadFile, Damaged
from ..domain.room import GM
from ..projections.history import History
from ..projections.records import Record
from ..projections.timeline import RollNumbers
from .codec import Draft, Key, Line, read_created, reader, write_line
from .keys import Keyring
from .rulesets import ruleset
from .store import Store


def write_lines(
    drafts: Sequence[Draft], n: int, head: str, id: str, seat: str, time: int
) -> list[Line]:
    """Chain the drafts on to record `n`, whose hash is `head`."""
    lines: list[Line] = []
    for number, draft in enumerate(drafts, n + 1):
        lines.append(write_line(draft, number, id, seat, time, lines[-1].hash if lines else head))
    return lines


class Log:
    def __init__(self, store: Store) -> None:
        self.store = store
        first = next(store.lines(0), None)
        if first is None:
            raise BadFile("There is no game in it.")
        created = read_created(first)
        self.rules = ruleset(created.rules)
        try:
            self.history = History(self.rules, created)
        except msgspec.ValidationError as error:
            raise Damaged(f"Record 1 has house rules unknown here: {error}.", 1) from None
        self.whole = True
        """False for a player's export, which lacks the sealed parts."""
        self._public = History(self.rules, created)
        self._rolls = {view: RollNumbers(view) for view in (self.history, self._public)}
        self._read = reader(self.rules).read
        self._keys: list[Key] = []
        self._by_id: dict[tuple[str, str], list[int]] = {}
        self._indexed = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Read what other writers have added."""
        history, read = self.history, self._read
        n, head = len(history.records), history.head
        for line in self.store.lines(n):
            n += 1
            self._add(read(line, n, head))
            head = line.hash

    def _add(self, record: Record) -> None:
        if record.has_seal and record.sealed is None:
            self.whole = False
        self.history.add(record)

    def view(self, seat: str) -> History:
        """All that a seat may see. Players' views are folded from public events alone."""
        if seat == GM:
            return self.history
        for record in self.history.records[len(self._public.records) :]:
            self._public.add(record.public())
        return self._public

    def rolls(self, seat: str) -> RollNumbers:
        return self._rolls[self.view(seat)]

    def keyring(self) -> Keyring:
        room = self.history.room
        if not self._keys or self._keys[-1].key != max(room.key, room.secret_key):
            self._keys = self.store.keys()
        return Keyring(room, self._keys)

    def written_by(self, seat: str, id: str) -> list[int]:
        """The records that a seat's command of this id wrote."""
        for record in self.history.records[self._indexed :]:
            self._by_id.setdefault((record.seat, record.id), []).append(record.n)
        self._indexed = len(self.history.records)
        return self._by_id.get((seat, id), [])

    def append(
        self, drafts: Sequence[Draft], keys: Sequence[Key], id: str, seat: str, time: int
    ) -> list[int]:
        """Write the drafts in one transaction, and return their numbers."""
        n, head = len(self.history.records), self.history.head
        lines = write_lines(drafts, n, head, id, seat, time)
        # Read back before storing: what cannot be opened again must not be written.
        heads = (head, *(line.hash for line in lines))
        records = [self._read(line, n + i + 1, heads[i]) for i, line in enumerate(lines)]
        self.store.append(n, lines, keys)
        for record in records:
            self._add(record)
        return [record.n for record in records]
