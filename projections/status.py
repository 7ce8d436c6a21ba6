"""The state of the table at a glance: whose turn it is, and what undo would take back."""

from itertools import takewhile

from msgspec import Struct

from ..domain.common.retracting import Retracted
from ..domain.decisions import DecisionRequested
from ..domain.text.escaping import inert
from .history import History
from .records import Record
from .timeline import gist


class Turn(Struct, frozen=True):
    encounter: str
    round: int
    up: tuple[str, ...]


class OpenContest(Struct, frozen=True):
    roll: str
    seat: str
    text: str


class PastAction(Struct, frozen=True):
    record: int
    gist: str

    def tell(self) -> str:
        return f"Record {self.record}: {self.gist}"


class GameStatus(Struct, frozen=True):
    rules: str
    title: str
    records: int
    digest: str
    """This is the same whenever the state that the seat sees is the same."""
    head: str
    """The last record's hash. A player who keeps it has a receipt."""
    turns: tuple[Turn, ...]
    decision: DecisionRequested | None
    seats: dict[str, list[str]]
    can_undo: bool
    can_redo: bool
    undo: str | None
    """What undo would take back, in words that this seat may see."""
    redo: str | None
    to_undo: PastAction | None
    """The same as `undo`, in fields."""
    to_redo: PastAction | None
    contests: tuple[OpenContest, ...]
    receipt: str
    """The head with its record's number, so that `verify` can name what was cut or rewritten."""
    undo_warning: str = ""
    """Where the last thing done stands outside undo: what undo is about to take back instead."""


def status(history: History) -> GameStatus:
    game, register = history.game, history.register
    undo = _action(history, history.last_action) if history.can_undo else None
    redo = _action(history, history.redoable[-1][0]) if history.redoable else None
    former = {*game.rollers.values()} - {*game.named, *game.absent}
    return GameStatus(
        rules=history.rules.id,
        title=history.created.title,
        records=len(history.records),
        digest=game.digest(),
        head=history.head,
        turns=tuple(Turn(it.name, it.round, tuple(it.up())) for it in game.under_way()),
        decision=game.decision,
        seats={
            seat: [it for it in register.held_by(seat) if it not in former]
            for seat in register.seats
        },
        can_undo=history.can_undo,
        can_redo=bool(history.redoable),
        undo=undo.tell() if undo else None,
        redo=redo.tell() if redo else None,
        to_undo=undo,
        to_redo=redo,
        contests=tuple(
            OpenContest(str(it.roll), it.seat, inert(it.tell()))
            for it in register.contests.values()
        ),
        receipt=f"{len(history.records)}:{history.head}",
        undo_warning=_undo_warning(history, len(history.records), undo, "would take")
        if undo
        else "",
    )


def _action(history: History, last_action: int) -> PastAction:
    records = history.action(last_action)
    return PastAction(records[0].n, gist(records))


def undone_instead(history: History, record: Record) -> str:
    """What `undo_warning` said beforehand, now that this record has undone something."""
    if record.kind != "undo":
        return ""
    undone = _action(history, history.last_action_at(record.n - 1))
    return _undo_warning(history, record.n - 1, undone, "has taken")


def _undo_warning(history: History, last: int, action: PastAction, takes: str) -> str:
    latest = takewhile(lambda it: it.kind == "aside", map(history.record, range(last, 0, -1)))
    # What radlog writes by itself has no command, and nobody means to undo it.
    meant = (it for it in latest if it.events and (it.command_json() or it.has(Retracted)))
    passed = next((it for it in meant if it.id != history.record(action.record).id), None)
    if passed is None:
        return ""
    retract = f" (`retract {passed.n}` takes it back)" if passed.is_words else ""
    return (
        f"Record {passed.n} stands outside undo{retract}. "
        f"Undo {takes} back record {action.record} instead: {action.gist}"
    )
