"""Saving the sound beginning of a damaged game."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress

from msgspec import Struct

from ..domain.common.room import Room
from ..domain.refusal import BadFile, Damaged
from ..domain.text.seats import GM
from ..projections.draws import committed
from ..projections.history import History
from .diagnostics import report
from .log import Log, new_history
from .store.codec import Draft, Key, Line, chain, number_of, read_created, reader
from .store.exports import Reordered, begins_as_an_export, read_export, salvage_export
from .store.files import Place, is_url, read_bytes, user_path
from .store.memory import MemoryStore
from .store.opening import create_store, is_export, open_store, postgres
from .store.rows import Stored
from .store.sqlite_salvage import salvage


class Recovery(Struct, frozen=True, kw_only=True):
    records: int
    """How many were saved, from the first on."""
    head: str
    digest: str
    time: int
    """When the last saved record was written."""
    problem: str | None
    """What was wrong with the original, if anything."""
    lost: int
    """How many later records there were, at least. A cut leaves no trace of what came after."""
    new_keys: bool
    """Whether a reveal and a change of keys were added after the saved records."""
    keys_lost: tuple[int, ...]
    """Rolls under these keys stay unproven. Play goes on under new ones."""


def recover(source: Place, target: Place) -> Recovery:
    export = _holds_an_export(source)
    problem = _problem(source, export)
    found = list(salvage_export(user_path(source)) if export else _salvage(source))
    numbered: dict[int, list[Line]] = defaultdict(list)
    for line in found:
        if isinstance(line, Line):
            numbered[number_of(line)].append(line)
    first = next((it for it in numbered[1] if chain("", it.public) == it.hash), None)
    if first is None:
        raise BadFile(f"Nothing can be saved without a sound first record. {problem}")
    history, lines = _sound_beginning(first, numbered)
    if not lines:
        raise BadFile(f"Nothing can be saved. {problem}")
    room = history.room
    keys = {
        it.key: it for it in found if isinstance(it, Key) and committed(room, it.key, it.secret)
    }
    log = Log(MemoryStore(lines, list(keys.values())))
    if problem or any(isinstance(it, Key) and it.key not in room.commitments for it in found):
        _move_to_new_keys(log)
    lost = max(n for n, there in numbered.items() if there) - len(lines)
    with closing(create_store(target, list(log.lines()), log.keyring().held(moving=True))) as saved:
        report("recovered", game=saved.name, records=len(lines), lost=lost)
    return Recovery(
        records=len(lines),
        head=log.history.head,
        digest=history.game.digest(),
        time=history.records[-1].time,
        problem=problem or None,
        lost=lost,
        new_keys=log.history.head != history.head,
        keys_lost=_unknown(room, keys),
    )


def _move_to_new_keys(log: Log) -> None:
    """A lost record may have revealed a key, and then players could foresee its rolls."""
    keyring = log.keyring()
    if keyring.complete():
        draft = Draft("aside", None, [*keyring.reveal(False), keyring.commit(True)])
        log.append([draft], keyring.made, "", GM, log.history.records[-1].time)


def _holds_an_export(source: Place) -> bool:
    """Like `import`, recovery takes an export under any name."""
    if is_url(source):
        return False
    return is_export(source) or begins_as_an_export(user_path(source))


def _problem(source: Place, export: bool) -> str:
    """Say why the game does not open. Trying also takes back a half-written command."""
    try:
        store = MemoryStore(*read_export(user_path(source))) if export else open_store(source)
        with closing(store):
            log = Log(store)
            log.keyring()
            log.history.require_sound()
    except Reordered:
        # Its records may all be sound, so none of them may be dropped.
        raise
    except BadFile as refusal:
        return str(refusal)
    return ""


def _salvage(source: Place) -> Iterable[Stored]:
    if is_url(source):
        with closing(postgres().open(str(source))) as store:
            return list(store.salvage())
    return salvage(read_bytes(user_path(source)))


def _sound_beginning(first: Line, numbered: dict[int, list[Line]]) -> tuple[History, list[Line]]:
    """Follow the chain for as long as a record can be found that fits it, and fits the game."""
    history, lines = new_history(read_created(first)), list[Line]()
    read = reader(history.rules).read
    while True:
        n = len(lines) + 1
        for line in numbered[n]:
            with suppress(Damaged):
                (record,) = read([line], n - 1, history.head)
                break
        else:
            return history, lines
        try:
            history.add(record)
            history.require_sound()
        except Damaged:
            # The misfit has left its mark on the state, so go again without it.
            numbered = defaultdict(list, {i: [line] for i, line in enumerate(lines, 1)})
            return _sound_beginning(first, numbered)
        lines.append(line)


def _unknown(room: Room, keys: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(room.commitments.keys() - room.revealed.keys() - set(keys)))
