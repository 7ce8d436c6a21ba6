"""Where the GM's word took the place of the rules, in ways that a sceptic would question."""

from collections.abc import Iterator

from ..domain.aggregates import Arrival
from ..domain.commands import Command, Typed
from ..domain.common.amendments import Amended
from ..domain.common.outside_undo import OutsideUndo
from ..domain.common.register import ContestRuled, Forked, OwnDiceAllowed, RollContested
from ..domain.common.retracting import Retracted
from ..domain.common.rulings import ValueSet
from ..domain.common.several import ForSeveral, InSecret
from ..domain.events import Event
from ..domain.game import Game
from ..domain.refusal import Refused
from ..domain.text.escaping import inert
from ..domain.text.syntax import slots
from .history import History
from .records import Record
from .timeline import gist, typed

_ALWAYS = (ValueSet, Amended, RollContested, ContestRuled, OwnDiceAllowed, Forked, Retracted)


def rulings(history: History) -> Iterator[tuple[int, str]]:
    """Each ruling's record, and the ruling in words. Bringing somebody into play is none."""
    live = set(history.branch())
    records = [it for it in history.records if it.kind != "setup" and not _holds(it, Arrival)]
    questioned = _questioned(history, records)
    for record in records:
        told = [it.tell() for it in record.events if isinstance(it, _ALWAYS)]
        if not told and record.n in questioned:
            told = [f"The GM: {typed(history, record)}. {gist([record])}"]
        if told:
            undone = " (undone)" if record.is_play and record.n not in live else ""
            yield record.n, inert(f"Record {record.n}{undone}: {' '.join(told)}")


def _holds(record: Record, kind: type[Event]) -> bool:
    return any(isinstance(event, kind) for event in record.events)


def _questioned(history: History, records: list[Record]) -> set[int]:
    """The records whose commands are not routine, each judged in the state that it met."""
    commands = {it.n: history.command(it) for it in records if it.kind == "action"}
    suspect = {n: it for n, it in commands.items() if it and _needs_the_gm(it)}
    states = history.states(map(history.parent, suspect))
    judged = zip(suspect.items(), states, strict=True)
    return {n for (n, command), game in judged if _is_a_ruling(command, game)}


def _needs_the_gm(command: Command) -> bool:
    if isinstance(command, OutsideUndo) or not command.verb:
        return False
    return command.gm_only or _has_gm_only_argument(command)


def _has_gm_only_argument(command: Command) -> bool:
    """Whether it has an argument that only the GM may give, such as an advantage."""
    granted = (slot for slot in slots(type(command)) if Typed.GM_ONLY in slot.marks)
    return any(getattr(command, slot.field) != slot.default for slot in granted)


def _is_a_ruling(command: Command, game: Game) -> bool:
    """A command for several, or in secret, is judged by what it gives."""
    try:
        if isinstance(command, ForSeveral):
            return any(_is_a_ruling(command.given_to(it, game), game) for it in command.names(game))
        if isinstance(command, InSecret):
            return _is_a_ruling(command.given(game), game)
    except Refused:
        return True  # What today's rules cannot read is shown, for the reader to judge.
    return _has_gm_only_argument(command) or (command.gm_only and not command.is_routine(game))
