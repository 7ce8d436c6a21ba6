"""Checking a game beyond its chain: every face against its key, and every command run again."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from operator import attrgetter

from msgspec import Struct

from ..domain.common.amendments import Amended, CountersCarried
from ..domain.common.register import (
    ActionRedone,
    ActionUndone,
    Forked,
    FreeRollTotalled,
    KeyCommitted,
    Register,
)
from ..domain.common.whispers import RollWhispered
from ..domain.decisions import StandingAnswerSet
from ..domain.dice import DiceRolled, commitment
from ..domain.refusal import Damaged, Refused
from ..domain.text.names import counted, listed
from ..projections.history import History
from ..projections.proofs import KnownDice, Proof
from ..projections.records import Record
from ..projections.rolls import NumberedRoll
from .amend.replanning import amendment
from .keys import Keyring
from .rerunning import run_again

_RECEIPT = re.compile(r"(?:([0-9]{1,12}):)?([0-9a-f]{12,64})")


class Verification(Struct, frozen=True, kw_only=True):
    ok: bool
    summary: str = ""
    """The result in one line, with whatever could not be run again."""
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
    """Whether every command was run again, and gave the same events."""
    commands_run: int = 0
    commands_not_run: int = 0
    """Those that were played under another version of the rules."""
    notes: tuple[str, ...] = ()


def failed(damage: Damaged) -> Verification:
    summary, record = f"FAILED. {damage}", damage.record or None
    return Verification(ok=False, summary=summary, problem=str(damage), record=record)


def verify(history: History, keyring: Keyring, whole: bool, receipt: str | None) -> Verification:
    """Commands are run again only if the history is `whole`, with its sealed parts."""
    again, rolls = History(history.rules, history.created), Counter[Proof]()
    known = KnownDice(history, keyring.secret)
    ran, other_rules = 0, Counter[int]()
    try:
        amended_to = 0
        for record in history.records:
            _check_format(again, record)
            _check_commitments(again.register, record, keyring)
            _check_return(again, record)
            _check_audience(record)
            records = [record] if record.n > amended_to else []
            if record.has(Amended):
                _check_amendment(history, again, record)
                records = amendment(history, record.n)
                amended_to = records[-1].n
            rolls.update(_check_rolls(history, again, record, known, record.n <= amended_to))
            if records and whole:
                version = history.rules_version(record)
                if version == history.rules.version or not _rests_on_the_rules(record):
                    ran += run_again(again, records)
                else:
                    other_rules[version] += 1
            again.add(record)
        again.require_sound()
        # This comes last, since a revealed key names the very record that was forged.
        if receipt is not None:
            _check_receipt(history, receipt)
    except Damaged as damage:
        return failed(damage)
    notes = [] if whole else ["Outcomes that rest on hidden numbers are unchecked."]
    if history.created.seeded:
        notes.append("The keys come from a seed: the game is reproducible, but guessable.")
    chain = f"The chain of {counted(len(history.records), 'record')} is whole"
    return Verification(
        ok=True,
        summary=chain + _how_far_run(history.rules.version, whole, ran, other_rules),
        records=len(history.records),
        head=history.head,
        proven=rolls["proven"],
        unrevealed=rolls["unrevealed"],
        hand_entered=rolls["hand-entered"],
        overridden=rolls["overridden"],
        rerun=whole and not other_rules,
        commands_run=ran,
        commands_not_run=other_rules.total(),
        notes=tuple(notes),
    )


def _rests_on_the_rules(record: Record) -> bool:
    """A system has a say in its actions, and in what the dice of a free roll come to."""
    return record.is_play or record.has(FreeRollTotalled) or record.has(StandingAnswerSet)


def _how_far_run(today: int, whole: bool, ran: int, other_rules: Counter[int]) -> str:
    if not whole:
        return ", but no command was run again: that takes the GM's secrets."
    if not other_rules:
        return ", and every command gives the same events again."
    versions = listed(map(str, sorted(other_rules)))
    rest = f" The other {ran:,} gave the same events." if ran else ""
    return (
        f", but {counted(other_rules.total(), 'command')} could not be run again: played under "
        f"version {versions} of the rules, and this is version {today}.{rest}"
    )


def _check_format(before: History, record: Record) -> None:
    """Format 1 lets a phrase change a draw that was shown, so a log never returns to it."""
    if before.records and record.format < before.records[-1].format:
        raise Damaged(f"Record {record.n} goes back to an earlier format.", record.n)


def _check_audience(record: Record) -> None:
    """Nothing that bears on the game, or on the open dice, may be told to some seats alone."""
    if record.audience and not record.is_words:
        free = all(
            type(it) in (DiceRolled, FreeRollTotalled, RollWhispered) for it in record.events
        )
        if not (free and record.sealed):
            raise Damaged(f"Record {record.n} has an audience, as no such record may.", record.n)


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
    for key, promised in history.register.commitments.items():
        _check_key(key, promised, keyring)


def _check_key(key: int, promised: str, keyring: Keyring, record: int = 0) -> None:
    secret = keyring.secret(key)
    if secret is not None and commitment(secret) != promised:
        raise Damaged(f"Key {key} is not the one that the log committed to.", record)


def _check_commitments(register: Register, record: Record, keyring: Keyring) -> None:
    for event in record.events:
        if type(event) is KeyCommitted:
            if event.key in register.commitments:
                raise Damaged(f"Record {record.n} commits to key {event.key} again.", record.n)
            _check_key(event.key, event.commitment, keyring, record.n)


def _check_return(before: History, record: Record) -> None:
    """Only an undo, a redo, an amendment and a fork go back, and each says so in public."""
    told, to = [*map(type, record.public().events)], record.to
    if record.kind == "undo":
        fits = (
            told == [ActionUndone] and before.can_undo and to == before.before(before.last_action)
        )
    elif record.kind == "redo":
        fits = told == [ActionRedone] and [to] == [
            last_action for last_action, _ in before.redoable[-1:]
        ]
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
        event.apply_in(game)
    if game.counters != before.game.counters:
        raise Damaged(f"The amendment in record {record.n} skips or repeats draws.", record.n)
    left = takewhile((record.to or 0).__lt__, before.branch())
    rolls = [roll for n in left for roll in before.rolls.of(before.record(n))]
    stood = {roll.dice.kept or roll.number for roll in rolls}
    for roll in (it for record in records for it in history.rolls.of(record) if it.dice.kept):
        if roll.dice.kept not in stood:
            problem = f"Record {roll.record} keeps roll {roll.dice.kept}, which did not stand."
            raise Damaged(problem, roll.record)
        stood.remove(roll.dice.kept)


def _check_rolls(
    history: History, before: History, record: Record, known: KnownDice, amending: bool
) -> Iterator[Proof]:
    """Check that each roll takes the draw that is due, and yield how far it is proven."""
    register = before.register
    counters = before.game.counters if record.is_play else register.counters
    next_roll: dict[str, int] = {}
    for roll in history.rolls.of(record):
        it, stream = roll.dice, roll.dice.stream
        if it.kept:
            if not (amending and _is_copy(it, history.rolls.original(roll).dice)):
                raise _false(roll, f"is not roll {it.kept}, which it cites")
        elif record.is_play and it.roller != before.game.rollers.get(it.who, ""):
            raise _false(roll, "is from another roller's stream")
        elif it.source != "drawn":
            if (it.key, it.n) != (None, None):
                raise _false(roll, "uses up a draw without showing it")
        elif it.n is None or it.n != next_roll.get(stream, counters.get(stream, 0)):
            raise _false(roll, "skips or repeats a draw")
        elif it.key != (register.secret_key if roll.secret else register.key):
            raise _false(roll, "is not on the key then in use")
        elif it.key in register.revealed:
            raise _false(roll, "is on a key that was already public")
        else:
            next_roll[stream] = it.n + 1
        if (proof := known.proof(roll)) == "false":
            raise _false(roll, f"shows {it.faces}, but key {it.key} gives {known.faces(roll)}")
        yield proof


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
