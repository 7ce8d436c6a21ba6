"""Checking a game beyond its chain: every face against its key, and every command run again."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from operator import attrgetter

import msgspec
from msgspec import Struct

from ..domain.common.amendments import Amended, CountersCarried
from ..domain.common.room import (
    ActionRedone,
    ActionUndone,
    CharactersHanded,
    Forked,
    GameCreated,
    KeyCommitted,
    KeyRevealed,
    Room,
    SeatAdded,
)
from ..domain.dice import DiceRolled, commitment
from ..domain.events import Event, apply_to
from ..domain.refusal import Damaged, Refused
from ..projections.draws import KnownDice
from ..projections.history import MISFITS, History
from ..projections.records import Record
from ..projections.rolls import NumberedRoll
from .amend.replanning import amendment, plan_again
from .amend.retaking import hand_of, recorded
from .deciding import decide
from .keys import Keyring
from .seats import check_seat, own_rolls, require_gm
from .store.codec import Draft
from .verbs import Redo, Undo

_RECEIPT = re.compile(r"(?:([0-9]{1,12}):)?([0-9a-f]{12,64})")
# What the session writes itself, with no command to run again.
_HOUSEKEEPING = (GameCreated, KeyCommitted, KeyRevealed, SeatAdded, CharactersHanded, Forked)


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
    known = KnownDice(history, keyring.secret)
    try:
        amended_to = 0
        for record in history.records:
            _check_commitments(again.room, record, keyring)
            _check_return(again, record)
            records = [record] if record.n > amended_to else []
            if record.has(Amended):
                _check_amendment(history, again, record)
                records = amendment(history, record.n)
                amended_to = records[-1].n
            for proof in _check_rolls(history, again, record, known, record.n <= amended_to):
                rolls[proof] += 1
            if records and whole and same_rules:
                _run_again(again, records)
            again.add(record)
        again.require_sound()
        # Last, since a revealed key names the very record that was forged.
        if receipt is not None:
            _check_receipt(history, receipt)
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
    found = _RECEIPT.fullmatch(receipt.strip().lower())
    if not found:
        raise Refused(
            "A receipt is a head, or at least its first 12 characters, "
            "with or without its record's number: 54:9f2c41d07be3."
        )
    n, last = int(found[1] or 0), len(history.records)
    if n > last:
        cut = f"Record {last + 1} is missing: the receipt is for record {n}, so the log was cut."
        raise Damaged(cut, last + 1)
    if n and not history.record(n).hash.startswith(found[2]):
        raise Damaged(f"Record {n} does not match the receipt: the log was rewritten up to it.", n)
    if not any(record.hash.startswith(found[2]) for record in history.records):
        problem = f"No record up to {last} matches the receipt: the log was cut or rewritten."
        raise Damaged(problem, last + 1)


def check_keys(history: History, keyring: Keyring) -> None:
    for key, promised in history.room.commitments.items():
        _check_key(key, promised, keyring)


def _check_key(key: int, promised: str, keyring: Keyring, record: int = 0) -> None:
    secret = keyring.secret(key)
    if secret is not None and commitment(secret) != promised:
        raise Damaged(f"Key {key} is not the one that the log committed to.", record)


def _check_commitments(room: Room, record: Record, keyring: Keyring) -> None:
    for event in record.events:
        if type(event) is KeyCommitted:
            if event.key in room.commitments:
                raise Damaged(f"Record {record.n} commits to key {event.key} again.", record.n)
            _check_key(event.key, event.commitment, keyring, record.n)


def _check_return(before: History, record: Record) -> None:
    """Only an undo, a redo, an amendment and a fork go back, and each says so in public."""
    told, to = [*map(type, record.public().events)], record.to
    if record.kind == "undo":
        fits = told == [ActionUndone] and before.can_undo and to == before.before(before.tip)
    elif record.kind == "redo":
        fits = told == [ActionRedone] and [to] == [tip for tip, _ in before.redoable[-1:]]
    elif to is None:
        fits = Amended not in told and not record.has(CountersCarried)
    elif record.kind == "action":
        fits = told == [Amended, CountersCarried]
    else:
        fits = record.kind == "aside" and told[:1] == [Forked]
    if not fits:
        raise Damaged(f"Record {record.n} goes back in the game as no command does.", record.n)


def _check_amendment(history: History, before: History, record: Record) -> None:
    """No stream moves, and each kept roll is one that stood, kept once."""
    records, game = amendment(history, record.n), before.state(record.to or 0)
    for event in record.events:
        apply_to(game, event)
    if game.counters != before.game.counters:
        raise Damaged(f"The amendment in record {record.n} skips or repeats draws.", record.n)
    left = takewhile((record.to or 0).__lt__, before.line())
    rolls = [roll for n in left for roll in before.rolls.of(before.record(n))]
    stood = {roll.dice.kept or roll.number for roll in rolls}
    for roll in (it for record in records for it in history.rolls.of(record) if it.dice.kept):
        if roll.dice.kept not in stood:
            problem = f"Record {roll.record} keeps roll {roll.dice.kept}, which did not stand."
            raise Damaged(problem, roll.record)
        stood.remove(roll.dice.kept)


def _check_rolls(
    history: History, before: History, record: Record, known: KnownDice, amending: bool
) -> Iterator[str]:
    """Yields how far each roll is proven."""
    room = before.room
    counters = before.game.counters if record.is_play else room.counters
    next_roll: dict[str, int] = {}
    for roll in history.rolls.of(record):
        it, stream = roll.dice, roll.dice.stream
        if it.kept:
            if not (amending and _is_copy(it, history.rolls.original(roll).dice)):
                raise _false(roll, f"is not roll {it.kept}, which it cites")
        elif it.source != "drawn":
            if (it.key, it.n) != (None, None):
                raise _false(roll, "uses up a draw without showing it")
        elif it.n is None or it.n != next_roll.get(stream, counters.get(stream, 0)):
            raise _false(roll, "skips or repeats a draw")
        elif it.key != (room.secret_key if roll.secret else room.key):
            raise _false(roll, "is not on the key then in use")
        elif it.key in room.revealed:
            raise _false(roll, "is on a key that was already public")
        else:
            next_roll[stream] = it.n + 1
        if it.key is None or it.n is None:
            yield it.source
        elif (due := known.faces(roll)) not in (None, it.faces):
            raise _false(roll, f"shows {it.faces}, but key {it.key} gives {due}")
        else:
            yield "proven" if it.key in history.room.revealed else "unrevealed"


def _false(roll: NumberedRoll, problem: str) -> Damaged:
    what = f"{roll.dice.who}'s roll for {roll.dice.purpose} (roll {roll.number})"
    return Damaged(f"In record {roll.record}, {what} {problem}.", roll.record)


def _is_copy(kept: DiceRolled, first: DiceRolled) -> bool:
    """Only a drawn roll can have gained a die, or changed one for another size."""
    dice = zip(kept.sides, kept.faces, first.sides, first.faces, strict=False)
    same = all(face == was for size, face, old, was in dice if size == old)
    fits = kept.n is not None or kept.sides == first.sides[: len(kept.sides)]
    draw = attrgetter("stream", "key", "n", "source")
    return same and fits and draw(kept) == draw(first)


def _run_again(before: History, records: Sequence[Record]) -> None:
    """One record, or all those of an amendment."""
    try:
        drafts = _drafts(before, records)
    except (Refused, *MISFITS) as refusal:
        n = records[0].n
        raise Damaged(f"Record {n} would be refused: {refusal}", n) from None
    if drafts and len(drafts) != len(records):
        n = records[0].n
        raise Damaged(f"The amendment in record {n} lacks an action, or has one too many.", n)
    for record, draft in zip(records, drafts, strict=False):
        for logged, due in zip_longest(record.events, draft.events):
            if logged != due:
                differs = f"the log has {_shown(logged)} where the rules give {_shown(due)}"
                raise Damaged(f"Record {record.n} differs when run again: {differs}.", record.n)
        kind = "action" if record.kind == "setup" else record.kind
        sealed = record.sealed.at if record.sealed else ()
        if (kind, record.to, sealed) != (draft.kind, draft.to, (*draft.sealed,)):
            raise Damaged(f"Record {record.n} is not filed as its command would be.", record.n)


def _drafts(before: History, records: Sequence[Record]) -> list[Draft]:
    record = records[0]
    if record.has(Amended):
        require_gm(record.seat, "amend the game")
        return plan_again(before, records, before.tip).drafts
    if record.kind in ("undo", "redo"):
        command = Undo() if record.kind == "undo" else Redo()
    elif record.command_json():
        command = before.rules.decode_command(record.command_json())
    elif record.kind == "aside" and all(type(it) in _HOUSEKEEPING for it in record.events):
        return []
    else:
        raise Refused("It has no command.")
    hand = hand_of(record)._replace(only=own_rolls(before.room, record.seat, command))
    check_seat(before, record.seat, command, hand)
    return [decide(before, record.seat, command, recorded(records).dice, hand)]


def _shown(event: Event | None) -> str:
    return msgspec.json.encode(event).decode() if event else "nothing"
