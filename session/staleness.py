"""Refusing a command that arrives after the game has moved on from what its sender saw."""

from collections.abc import Callable
from contextlib import suppress

from ..domain.commands import Command, actor_of
from ..domain.common.adventures import EncounterPrepared
from ..domain.common.outside_undo import OutsideUndo
from ..domain.decisions import Always, Answer
from ..domain.game import Game
from ..domain.refusal import MovedOn, Refused
from ..projections.history import History
from ..projections.records import Record
from .verbs import Redo, Reveal, Undo

Reader = Callable[[Game], Command]
"""Reads the typed command as it would have been read in that state."""


def require_current(view: History, seen: int, command: Command, read: Reader | None) -> None:
    """Refuse a command if play since record `seen` may have changed what it means."""
    last_action = seen and view.last_action_at(seen)
    if isinstance(command, OutsideUndo | Always | Reveal) or command.makes_character:
        return
    # A record with no id is radlog's own doing.
    since = [it for it in view.records[seen:] if it.kind != "aside" and it.id]
    if not isinstance(command, Undo | Redo):
        since = [it for it in since if not _only_prepares(it)]
    if not since or (last_action == view.last_action and not isinstance(command, Redo)):
        return
    who = "" if isinstance(command, Answer) else actor_of(command)
    if who and all(_is_unrelated(view, it, who) for it in since):
        then = view.state(last_action)
        with suppress(Refused):
            # Text that names nobody is for whoever is up, who may be somebody else by now.
            if _turn(then, who) == _turn(view.game, who) and (not read or read(then) == command):
                return
    raise MovedOn("The game moved on before that arrived, so it was not played. Look again.")


def _only_prepares(record: Record) -> bool:
    """An encounter that is kept for later changes nothing that a command can be aimed at."""
    kept = all(isinstance(it, EncounterPrepared) for it in record.own_events)
    return kept and record.kind == "action" and record.to is None and record.has_seal


def _is_unrelated(view: History, record: Record, who: str) -> bool:
    """Whether the record is another character's action, as when players shop at the same time."""
    if not record.is_play or record.to is not None:
        return False
    command = view.command(record)
    return not record.own_events or (command is not None and actor_of(command) not in ("", who))


def _turn(game: Game, who: str) -> tuple[str, int, bool] | None:
    encounter = game.encounter_of(who)
    return encounter and (encounter.name, encounter.round, who in encounter.up())
