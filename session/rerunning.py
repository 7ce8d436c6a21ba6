"""Running a recorded command again, to see that today's rules give the events in the log."""

from collections.abc import Sequence
from itertools import zip_longest

import msgspec

from ..domain.common.amendments import Amended
from ..domain.common.outside_undo import Seat
from ..domain.common.register import (
    ActionUndone,
    CharactersHanded,
    Forked,
    GameCreated,
    KeyCommitted,
    KeyRevealed,
    KeysRetired,
    Register,
    SeatAdded,
)
from ..domain.common.retracting import Retracted
from ..domain.decisions import Always
from ..domain.events import Event
from ..domain.refusal import MISFITS, Damaged, Refused
from ..domain.text.names import unaccented
from ..domain.text.seats import GM
from ..projections.history import History
from ..projections.records import Record
from .amend.replanning import plan_again
from .amend.retaking import faces_given_in, recorded
from .deciding import decide
from .seats import check_seat, own_rolls, require_gm
from .store.codec import Draft
from .verbs import Redo, Undo

# The session writes these itself, with no command to run again.
_HOUSEKEEPING = (
    GameCreated,
    KeyCommitted,
    KeyRevealed,
    KeysRetired,
    SeatAdded,
    CharactersHanded,
    Forked,
    Retracted,
)


def run_again(before: History, records: Sequence[Record]) -> bool:
    """Run one record, or all those of an amendment, and say whether there was a command."""
    try:
        drafts = _drafts(before, records)
    except (Refused, *MISFITS) as refusal:
        n = records[0].n
        raise Damaged(f"Record {n} would be refused: {refusal}", n) from None
    if drafts and len(drafts) != len(records):
        n = records[0].n
        raise Damaged(f"The amendment in record {n} lacks an action, or has one too many.", n)
    for record, draft in zip(records, drafts, strict=False):
        if record.format == 1:
            draft = _in_format_1(draft, record)
        for logged, due in zip_longest(record.events, draft.events):
            if logged != due:
                differs = f"the log has {_shown(logged)} where the rules give {_shown(due)}"
                raise Damaged(f"Record {record.n} differs when run again: {differs}.", record.n)
        kind = "action" if record.kind == "setup" else record.kind
        sealed = record.sealed.at if record.sealed else ()
        filed = draft.kind, draft.to, (*draft.sealed,), draft.first_played or record.n
        as_due = (kind, record.to, sealed, record.first_played) == filed
        if not as_due or record.audience != draft.audience:
            raise Damaged(f"Record {record.n} is not filed as its command would be.", record.n)
    return bool(drafts)


def _in_format_1(draft: Draft, record: Record) -> Draft:
    """In format 1 a preference was an action, any phrase gave an undone roll fresh dice, and
    an open note was among the public bytes."""
    if draft.kind == "aside" and isinstance(draft.command, Always):
        return draft._replace(kind="action")
    if draft.kind == "undo":
        (due,), fresh = draft.events, getattr(record.events[0], "fresh_dice", False)
        assert isinstance(due, ActionUndone)
        return draft._replace(events=[msgspec.structs.replace(due, fresh_dice=fresh)])
    return draft._replace(first_played=None, audience=())


def _seat_in_format_1(command: Seat, register: Register) -> Seat:
    """Then a name that differed from a seat's only in accents or spacing meant that seat."""
    alike = (it for it in (GM, *register.seats) if unaccented(it) == unaccented(command.seat))
    return msgspec.structs.replace(command, seat=next(alike, command.seat))


def _drafts(before: History, records: Sequence[Record]) -> list[Draft]:
    record = records[0]
    if record.has(Amended):
        require_gm(record.seat, "amend the game")
        return plan_again(before, records, before.last_action).drafts
    if record.kind in ("undo", "redo"):
        command = Undo() if record.kind == "undo" else Redo()
    elif record.command_json():
        command = before.rules.decode_command(record.command_json())
        if record.format == 1 and isinstance(command, Seat):
            command = _seat_in_format_1(command, before.register)
    elif record.kind == "aside" and all(type(it) in _HOUSEKEEPING for it in record.events):
        return []
    else:
        raise Refused("It has no command.")
    given_faces = faces_given_in(record)._replace(
        only=own_rolls(before.register, record.seat, command)
    )
    check_seat(before, record.seat, command, given_faces)
    return [decide(before, record.seat, command, recorded(records).dice, given_faces)]


def _shown(event: Event | None) -> str:
    return msgspec.json.encode(event).decode() if event else "nothing"
