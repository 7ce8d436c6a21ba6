"""Checking a game beyond its chain: every face against its key, and every command run again."""

from collections import Counter
from itertools import zip_longest

import msgspec
from msgspec import Struct

from ..domain.dice import Dice, DiceRolled, commitment
from ..domain.events import Event
from ..domain.live_table import NO_FACES, Hand
from ..domain.refusal import Damaged, Refused
from ..domain.room import CharactersHanded, GameCreated, KeyCommitted, KeyRevealed, Room, SeatAdded
from ..projections.history import History
from ..projections.records import Record
from .deciding import decide
from .keys import Keyring
from .seats import check_seat, own_rolls
from .verbs import Redo, Undo

_SHORTEST_RECEIPT = 12
# What the session writes itself, with no command to run again.
_HOUSEKEEPING = (GameCreated, KeyCommitted, KeyRevealed, SeatAdded, CharactersHanded)


class Verification(Struct, frozen=True, kw_only=True):
    ok: bool
    problem: str | None = None
    record: int | None = None
    """The first record that is wrong."""
    records: int = 0
    head: str = ""
    proven: int = 0
    """Rolls recomputed from a revealed key, as anybody can."""
    unrevealed: int = 0
    hand_entered: int = 0
    overridden: int = 0
    rerun: bool = False
    """Whether the commands were run again, and gave the same events."""
    notes: tuple[str, ...] = ()


def failed(damage: Damaged) -> Verification:
    return Verification(ok=False, problem=str(damage), record=damage.record or None)


def verify(history: History, keyring: Keyring, whole: bool, receipt: str | None) -> Verification:
    """`whole` is for a reader who has the sealed parts."""
    rules, notes = history.rules, list[str]()
    same_rules = history.created.rules_version == rules.version
    if not whole:
        notes.append("Outcomes that rest on hidden numbers are unchecked.")
    elif not same_rules:
        notes.append(
            f"The game began under version {history.created.rules_version} of the rules and this "
            f"is version {rules.version}, so its commands were not run again."
        )
    if history.created.seeded:
        notes.append("The keys come from a seed: the game is reproducible, but guessable.")
    again, rolls = History(rules, history.created), Counter[str]()
    try:
        if receipt is not None:
            _check_receipt(history, receipt)
        for record in history.records:
            _check_commitments(again.room, record, keyring)
            _check_rolls(again, record, keyring, history.room, rolls)
            if whole and same_rules:
                _run_again(again, record)
            again.add(record)
        again.game  # noqa: B018 (the last record must fold too)
    except Damaged as damage:
        return failed(damage)
    return Verification(
        ok=True,
        records=len(history.records),
        head=history.head,
        proven=rolls["proven"],
        unrevealed=rolls["unrevealed"],
        hand_entered=rolls["hand"],
        overridden=rolls["override"],
        rerun=whole and same_rules,
        notes=tuple(notes),
    )


def _check_receipt(history: History, receipt: str) -> None:
    receipt = receipt.strip().lower()
    if len(receipt) < _SHORTEST_RECEIPT:
        raise Refused(f"A receipt is a head, or at least its first {_SHORTEST_RECEIPT} characters.")
    if not any(record.hash.startswith(receipt) for record in history.records):
        last = len(history.records)
        raise Damaged(f"No record up to {last} matches the receipt: the log was cut or rewritten.")


def check_keys(history: History, keyring: Keyring) -> None:
    for key, promised in history.room.commitments.items():
        _check_key(key, promised, keyring)


def _check_key(key: int, promised: str, keyring: Keyring, record: int = 0) -> None:
    secret = keyring.secret(key)
    if secret is not None and commitment(secret) != promised:
        raise Damaged(f"Key {key} is not the one that the log committed to.", record)


def _check_commitments(room: Room, record: Record, keyring: Keyring) -> None:
    for event in record.events:
        if isinstance(event, KeyCommitted):
            if event.key in room.commitments:
                raise Damaged(f"Record {record.n} commits to key {event.key} again.", record.n)
            _check_key(event.key, event.commitment, keyring, record.n)


def _check_rolls(
    before: History, record: Record, keyring: Keyring, final: Room, rolls: Counter[str]
) -> None:
    room = before.room
    counters = room.counters if record.kind == "aside" else before.game.counters
    next_roll: dict[str, int] = {}
    for roll, sealed in record.marked():
        if not isinstance(roll, DiceRolled):
            continue
        if roll.source != "drawn":
            rolls[roll.source] += 1
            continue
        what = f"In record {record.n}, {roll.who}'s roll for {roll.purpose}"
        key, n = room.secret_key if sealed else room.key, roll.n
        if n is None or n != next_roll.get(roll.stream, counters.get(roll.stream, 0)):
            raise Damaged(f"{what} skips or repeats a draw.", record.n)
        if roll.key != key:
            raise Damaged(f"{what} is not on the key then in use.", record.n)
        if key in room.revealed:
            raise Damaged(f"{what} is on a key that was already public.", record.n)
        next_roll[roll.stream] = n + 1
        if (secret := keyring.secret(key)) is not None:
            dice = Dice(key, secret, room.phrases)
            due = tuple(dice.face(roll.stream, n, j, size) for j, size in enumerate(roll.sides))
            if due != roll.faces:
                raise Damaged(f"{what} shows {roll.faces}, but key {key} gives {due}.", record.n)
        rolls["proven" if key in final.revealed else "unrevealed"] += 1


class _Recorded(Dice):
    """Gives a record's own faces back. They have been checked against the key, if it is known."""

    def __init__(self, key: int, record: Record) -> None:
        super().__init__(key, b"")
        rolls = [it for it in record.events if isinstance(it, DiceRolled) and it.key == key]
        self._faces = {(roll.stream, roll.n): roll.faces for roll in rolls}

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        faces = self._faces.get((stream, n), ())
        return faces[j] if j < len(faces) else super().face(stream, n, j, sides)


def _run_again(before: History, record: Record) -> None:
    room, sealed = before.room, record.sealed
    if record.kind in ("undo", "redo"):
        command = Undo() if record.kind == "undo" else Redo()
    elif record.command_json():
        command = None
    elif record.kind == "aside" and all(type(it) in _HOUSEKEEPING for it in record.events):
        return
    else:
        raise Damaged(f"Record {record.n} has no command.", record.n)
    dice = _Recorded(room.key, record), _Recorded(room.secret_key, record)
    hand = Hand(sealed.faces, sealed.source) if sealed else NO_FACES
    try:
        command = command or before.rules.decode_command(record.command_json())
        hand = hand._replace(only=own_rolls(room, record.seat, command))
        check_seat(before, record.seat, command, hand)
        draft = decide(before, record.seat, command, dice, hand)
    except Refused as refusal:
        raise Damaged(f"Record {record.n} would be refused: {refusal}", record.n) from None
    for recorded, due in zip_longest(record.events, draft.events):
        if recorded != due:
            differs = f"the log has {_shown(recorded)} where the rules give {_shown(due)}"
            raise Damaged(f"Record {record.n} differs when run again: {differs}.", record.n)
    kind = "action" if record.kind == "setup" else record.kind
    if (kind, record.to, sealed.at if sealed else ()) != (draft.kind, draft.to, (*draft.sealed,)):
        raise Damaged(f"Record {record.n} is not filed as its command would be.", record.n)


def _shown(event: Event | None) -> str:
    return msgspec.json.encode(event).decode() if event else "nothing"
