"""What a sceptic would ask of a whole game."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, structs

from ..domain.common.register import (
    KeyCommitted,
    PhraseGiven,
)
from ..domain.dice import DiceRolled
from ..domain.text.escaping import inert
from ..domain.text.names import counted
from ..domain.text.seats import GM
from .draws import Draws
from .history import History
from .luck import Luck, luck
from .proofs import Proof
from .rolls import NumberedRoll
from .rulings import rulings


class Finding(Struct, frozen=True):
    record: int
    roll: str | None
    text: str


class GameAudit(Struct, frozen=True, kw_only=True):
    rolls: int
    proven: int
    unrevealed: int
    false: tuple[Finding, ...]
    """Rolls that their revealed key does not give."""
    overrides: tuple[Finding, ...]
    hand_entered: tuple[Finding, ...]
    rulings: tuple[Finding, ...]
    undone: tuple[Finding, ...]
    rerolled: tuple[Finding, ...]
    """Rolls that were undone, and then rolled again after a new key or the GM's phrase."""
    luck: tuple[Luck, ...]
    notes: tuple[str, ...]
    lines: tuple[str, ...] = ()
    """All of it in words."""


def audit_game(history: History) -> GameAudit:
    draws, rolls = Draws(history), list(history.rolls)
    proofs = [(roll, draws.revealed.proof(roll)) for roll in rolls]
    counts = Counter(state for _, state in proofs)
    undone = [it for it in rolls if not draws.stands(it) and not draws.kept_as(it)]

    def those(wanted: Proof) -> tuple[Finding, ...]:
        return tuple(_finding(roll) for roll, state in proofs if state == wanted)

    audit = GameAudit(
        rolls=len(proofs),
        proven=counts["proven"],
        unrevealed=counts["unrevealed"],
        false=those("false"),
        overrides=those("overridden"),
        hand_entered=those("hand-entered"),
        rulings=tuple(Finding(n, None, text) for n, text in rulings(history)),
        undone=tuple(_finding(it, *draws.moves(it), draws.afterwards(it)) for it in undone),
        rerolled=tuple(
            _finding(it, draws.afterwards(it))
            for it in rolls
            if (again := draws.next_use.get(it.number)) and draws.change_of_dice(it, again)
        ),
        luck=luck(history, rolls),
        notes=tuple(_notes(history)),
    )
    return structs.replace(audit, lines=audit_lines(audit))


def _finding(roll: NumberedRoll, *more: str) -> Finding:
    text = " ".join((f"Roll {roll.number}, in record {roll.record}:", roll.dice.tell(), *more))
    return Finding(roll.record, roll.number, inert(text))


def _notes(history: History) -> Iterator[str]:
    register = history.register
    if history.created.seeded:
        yield "The keys come from a seed: the game is reproducible, but guessable."
    if picked := sum(1 for _ in _unmixed(history)):
        yield (
            f"The GM could have picked the dice of {counted(picked, 'open roll')}: no player had "
            "given a phrase since the key, or the GM's own last phrase, came in."
        )
    for key in sorted(
        {*register.commitments} - {*register.revealed, register.key, register.secret_key}
    ):
        yield f"Key {key} is out of use and has not been revealed, so its rolls are unproven."
    yield from (f"Roll {roll} is contested, and waits for a ruling." for roll in register.contests)


def _unmixed(history: History) -> Iterator[DiceRolled]:
    """The open rolls that the GM could have picked.

    Whoever holds the keys and adds the last phrase or key can try many, and keep the best.
    """
    mixed = 0  # How many phrases a roll must take in to have a player's last, if any can.
    for record in history.records:
        for event, sealed in record.marked():
            if isinstance(event, PhraseGiven):
                mixed = 0 if event.seat == GM else mixed or history.phrases.before(record.n + 1)
            elif isinstance(event, KeyCommitted):
                mixed = mixed if event.secret_rolls else 0
            elif isinstance(event, DiceRolled) and event.key and not (sealed or event.kept):
                # A draw that is tried again leaves out the phrases given since it was shown.
                taken_in = history.phrases.in_roll(record.n, event)
                if not mixed or taken_in < mixed:
                    yield event


def audit_lines(audit: GameAudit, last: int | None = None, more: str = "") -> tuple[str, ...]:
    """The audit in words. With `last`, lists are cut, and `more` says by how many."""
    return tuple(map(inert, _lines(audit, last, more)))


def _lines(audit: GameAudit, last: int | None, more: str) -> Iterator[str]:
    yield (
        f"{counted(audit.rolls, 'roll')}: {audit.proven:,} proven, {audit.unrevealed:,} not yet "
        f"revealed, {len(audit.hand_entered):,} entered by hand, "
        f"{len(audit.overrides):,} overridden."
    )
    for title, found in (
        *([("FALSE, by their revealed key", audit.false)] if audit.false else []),
        ("Overrides", audit.overrides),
        ("Entered by hand", audit.hand_entered),
        ("Rulings", audit.rulings),
        ("Undone rolls", audit.undone),
        ("Rolled again on new dice", audit.rerolled),
        ("Luck", audit.luck),
    ):
        yield f"{title}:" if found else f"{title}: none."
        if left_out := len(found[:-last]) if last else 0:
            yield more.format(left_out)
        yield from (f"    {it.text}" for it in found[left_out:])
    yield from audit.notes
