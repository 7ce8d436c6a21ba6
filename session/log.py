"""A game's log as this process has read it: the GM's history and each seat's."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import chain

import msgspec

from ..domain.common.register import GameCreated
from ..domain.refusal import BadFile, Damaged, NotUnderstood, PastLimit
from ..domain.ruleset import Ruleset
from ..domain.text.seats import GM, SPECTATOR
from ..projections.audiences import Audiences
from ..projections.history import History
from ..projections.journal import journal
from ..projections.phrases import Mixer
from ..projections.proofs import committed
from ..projections.records import Record
from .keys import Keyring
from .rulesets import ruleset
from .store.codec import Draft, Key, Line, read_created, reader, write_line
from .store.files import Place
from .store.interface import Store
from .store.memory import MemoryStore
from .store.opening import create_store
from .store.pictures import MOST_PICTURES, Picture, pictures_for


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
        self._withheld: set[int] = set()
        self._audiences = Audiences(self.history)
        self._read = reader(self.rules).read
        self._keys: list[Key] = []
        self._mixer = Mixer(self.history.phrases)
        self._by_id: dict[tuple[str, str], list[int]] = {}
        self._indexed = 0
        self._take(chain([first], lines))
        self._homes = {store.home()}

    @property
    def whole(self) -> bool:
        """This is false for a player's export, which lacks sealed parts that were not retracted."""
        return self._withheld <= self.history.retracted

    def catch_up(self) -> None:
        """Read what other writers have added."""
        self._take(self.store.lines(len(self.history.records)))

    def snapshot(self, store: Store) -> "Log":
        """The log so far, for reading. It shares nothing that changes."""
        twin = copy(self)
        twin.store, twin.history = store, self.history.snapshot()
        twin._audiences = self._audiences.over(twin.history)
        twin._mixer = Mixer(twin.history.phrases)
        twin._withheld, twin._by_id, twin._indexed = {*self._withheld}, {}, 0
        return twin

    def follow(self, live: "Log") -> None:
        """Bring a snapshot up to the log that it was taken of."""
        self._add(live.history.records[len(self.history.records) :])

    def _take(self, lines: Iterable[Line]) -> None:
        self._add(self._read(lines, len(self.history.records), self.history.head))

    def _add(self, records: Iterable[Record]) -> None:
        history = self.history
        for record in records:
            if record.has_seal and record.is_withheld:
                self._withheld.add(record.n)
            history.add(record)

    def lines(self, to: int | None = None, seat: str = GM) -> list[Line]:
        """The stored records for a copy, each with its sealed part only if the seat still has it.

        They go up to record `to`, or as far as this process has read.
        """
        records = self.view(seat).records[:to]
        return [
            Line(line.hash, line.public) if record.is_withheld else line
            for record, line in zip(records, self.store.lines(0), strict=False)
        ]

    def pictures(self, lines: Iterable[Line]) -> Iterator[Picture]:
        return pictures_for(lines, self.store.picture)

    def in_memory(self, to: int | None = None, keys: Iterable[Key] = ()) -> MemoryStore:
        lines = self.lines(to)
        return MemoryStore(lines, keys, self.pictures(lines))

    def save_as(self, path: Place, moving: bool = False) -> Store:
        """Make a new game of it. One that is `moving` out of memory keeps its keys in use."""
        lines = self.lines()
        return create_store(path, lines, self.keyring().held(moving), list(self.pictures(lines)))

    def view(self, seat: str) -> History:
        """All that a seat may see. Players' states are folded from public events alone."""
        return self._audiences.history_of(seat)

    def read_ahead(self) -> None:
        self.written_by(GM, "")
        self.history.phrases.catch_up()
        for view in map(self.view, (GM, SPECTATOR, *self.history.register.seats)):
            view.require_sound()
            view.rolls.catch_up()
            journal(view)

    def require_whole(self) -> None:
        if not self.whole:
            raise BadFile("This copy holds only what players see. It can be read, not played.")

    def keyring(self) -> Keyring:
        register = self.history.register
        if not self._keys or self._keys[-1].key != max(register.key, register.secret_key):
            keys = self.store.keys()
            for key in keys:
                if key.key in register.commitments and not committed(register, key.key, key.secret):
                    raise Damaged(f"Key {key.key} is not the one that the log committed to.")
            self._keys = keys
        return Keyring(register, self._keys, mixer=self._mixer)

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
        keys = [msgspec.structs.replace(key, home=home) for key in keys]
        self.store.append(n, lines, keys, self._new_pictures(drafts))
        self._add(records)
        return [record.n for record in records]

    def _new_pictures(self, drafts: Sequence[Draft]) -> list[Picture]:
        given = {it.hash: it for it in (Picture(it.picture) for it in drafts if it.picture)}
        new = [it for hash, it in given.items() if not self.store.picture(hash)]
        if (
            new
            and len({it.picture for it in journal(self.history)} - {""} | {*given}) > MOST_PICTURES
        ):
            raise PastLimit(f"A game holds at most {MOST_PICTURES} pictures.")
        return new
