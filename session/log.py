"""A game's log as this process has read it: the GM's history and the players'."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import msgspec

from ..domain.common.room import GameCreated
from ..domain.refusal import BadFile, Damaged, NotUnderstood
from ..domain.ruleset import Ruleset
from ..domain.text.seats import GM
from ..projections.draws import committed
from ..projections.history import History
from .keys import Keyring
from .rulesets import ruleset
from .store.codec import Draft, Key, Line, read_created, reader, write_line
from .store.interface import Store


def write_lines(
    drafts: Sequence[Draft], n: int, head: str, id: str, seat: str, time: int, rules: Ruleset
) -> list[Line]:
    """Chain the drafts on to record `n`, whose hash is `head`."""
    lines: list[Line] = []
    for number, draft in enumerate(drafts, n + 1):
        previous = lines[-1].hash if lines else head
        lines.append(write_line(draft, number, id, seat, time, previous, rules))
    return lines


def new_history(created: GameCreated) -> History:
    try:
        return History(ruleset(created.rules), created)
    except NotUnderstood as refusal:
        raise BadFile(str(refusal)) from None
    except msgspec.ValidationError as error:
        raise Damaged(f"Record 1 has house rules unknown here: {error}.", 1) from None


class Log:
    def __init__(self, store: Store) -> None:
        self.store = store
        lines = store.lines(0)
        first = next(lines, None)
        if first is None:
            raise Damaged("There is no record in it.", 1)
        created = read_created(first)
        self.history = new_history(created)
        self.rules = self.history.rules
        self.whole = True
        """This is false for a player's export, which lacks the sealed parts."""
        self._public = History(self.rules, created)
        self._read = reader(self.rules).read
        self._keys: list[Key] = []
        self._by_id: dict[tuple[str, str], list[int]] = {}
        self._indexed = 0
        self._take(chain([first], lines))
        self._homes = {store.home()}

    def catch_up(self) -> None:
        """Read what other writers have added."""
        self._take(self.store.lines(len(self.history.records)))

    def _take(self, lines: Iterable[Line]) -> None:
        history = self.history
        for record in self._read(lines, len(history.records), history.head):
            if record.has_seal and record.sealed is None:
                self.whole = False
            history.add(record)

    def lines(self, to: int | None = None) -> Iterator[Line]:
        """The records as they are stored, up to record `to` or as far as this process has read."""
        return islice(self.store.lines(0), len(self.history.records) if to is None else to)

    def view(self, seat: str) -> History:
        """All that a seat may see. Players' views are folded from public events alone."""
        if seat == GM:
            return self.history
        for record in self.history.records[len(self._public.records) :]:
            self._public.add(record.public())
        return self._public

    def require_whole(self) -> None:
        if not self.whole:
            raise BadFile("This copy holds only what players see. It can be read, not played.")

    def keyring(self) -> Keyring:
        room = self.history.room
        if not self._keys or self._keys[-1].key != max(room.key, room.secret_key):
            keys = self.store.keys()
            for key in keys:
                if key.key in room.commitments and not committed(room, key.key, key.secret):
                    raise Damaged(f"Key {key.key} is not the one that the log committed to.")
            self._keys = keys
        return Keyring(room, self._keys, phrases=self.history.phrases)

    def may_roll(self, keyring: Keyring) -> bool:
        """An identical file that is swapped in under an open game is still that game's home."""
        self._homes.add(self.store.home())
        return keyring.may_roll(self._homes)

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
        lines = write_lines(drafts, n, head, id, seat, time, self.rules)
        # The lines are read back first, because what cannot be opened again must not be written.
        records = list(self._read(lines, n, head))
        if keys:
            self.keyring().warn_other_copies(event for it in drafts for event in it.events)
        home = self.store.home() if keys else ""
        self.store.append(n, lines, [msgspec.structs.replace(key, home=home) for key in keys])
        for record in records:
            self.history.add(record)
        return [record.n for record in records]
