"""Saving the sound beginning of a damaged game."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress

import msgspec
from msgspec import Raw, Struct

from ..domain.common.register import Register
from ..domain.common.retracting import Retracted
from ..domain.refusal import BadFile, Damaged
from ..domain.text.seats import GM
from ..projections.history import History
from ..projections.proofs import committed
from .diagnostics import report
from .log import Log, new_history
from .retracting import carried_over
from .store.codec import (
    UNREADABLE,
    Draft,
    Key,
    Line,
    PublicPart,
    chain,
    number_of,
    read_created,
    reader,
)
from .store.exports import Reordered, begins_as_an_export, read_export, salvage_export
from .store.files import Place, is_url, read_bytes, user_path
from .store.memory import MemoryStore
from .store.opening import is_export, open_store, postgres
from .store.pictures import Picture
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
    register = history.register
    keys = {
        it.key: it for it in found if isinstance(it, Key) and committed(register, it.key, it.secret)
    }
    pictures = [it for it in found if isinstance(it, Picture)]
    log = Log(MemoryStore(lines, keys.values(), pictures))
    _keep_retracted(log, (it for n in numbered if n > len(lines) for it in numbered[n]), bool(keys))
    if problem or any(isinstance(it, Key) and it.key not in register.commitments for it in found):
        _move_to_new_keys(log)
    lost = max(n for n, there in numbered.items() if there) - len(lines)
    with closing(log.save_as(target, moving=True)) as saved:
        report("recovered", game=saved.name, records=len(lines), lost=lost)
    return Recovery(
        records=len(lines),
        head=log.history.head,
        digest=history.game.digest(),
        time=history.records[-1].time,
        problem=problem or None,
        lost=lost,
        new_keys=log.history.register.key != register.key,
        keys_lost=_unknown(register, keys),
    )


def _keep_retracted(log: Log, lost: Iterable[Line], has_keys: bool) -> None:
    """Words stay retracted, even if the record that retracted them is among the lost."""
    records, retracted = log.history.records, set[int]()
    for line in lost:
        with suppress(*UNREADABLE):
            for event in msgspec.json.decode(line.public, type=PublicPart[Raw]).events:
                if b'"table.Retracted"' in bytes(event):
                    retracted.update(msgspec.json.decode(event, type=Retracted).records)
    if has_keys or any(it.sealed and not it.audience for it in records):
        # It is the GM's copy, which lacks no sealed part but those that were retracted.
        retracted.update(it.n for it in records if it.is_withheld)
    words = (it.n for it in records if it.n in retracted and it.is_words)
    if events := carried_over(words, log.history):
        log.append([Draft("aside", None, events)], (), "", GM, records[-1].time)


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


def _unknown(register: Register, keys: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(register.commitments.keys() - register.revealed.keys() - set(keys)))
