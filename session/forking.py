"""A new game that shares another's past and none of its keys."""

from ..domain.common.amendments import Amended
from ..domain.common.register import Forked, KeyRevealed
from ..domain.text.seats import GM
from ..projections.history import History
from .keys import Keyring
from .log import Log
from .retracting import carried_over
from .seats import require_gm
from .store.codec import Draft


def forked(parent: Log, seat: str, at: int | None, id: str, time: int) -> Log:
    """The fork is made in memory, ready to be saved."""
    require_gm(seat, "fork the game")
    parent.require_whole()
    history = parent.history
    at = len(history.records) if at is None else history.record(at).n
    fork = Log(parent.in_memory(_end_of_write(history, at)))
    register, last_action = fork.history.register, history.last_action_at(at)
    # What the parent has published since is no secret, and proves the rolls that both share.
    published = [
        KeyRevealed(key, secret)
        for key, secret in history.register.revealed.items()
        if key in register.commitments and key not in register.revealed
    ]
    keyring = Keyring(register, ())
    events = [
        Forked(at),
        *published,
        *carried_over(history.retracted, fork.history),
        *keyring.renew(),
    ]
    draft = Draft(
        "aside", None, events, to=None if last_action == fork.history.last_action else last_action
    )
    fork.append([draft], keyring.made, id, GM, time)
    return fork


def _end_of_write(history: History, n: int) -> int:
    """The last record that was written with record `n`, since a fork must not cut an amendment in
    two, or a scenario from its seats."""
    record, last_action = history.record(n), history.last_action_at(n)
    if record.is_play:
        first = history.action(last_action)[0]
        if first.events and isinstance(amended := first.events[0], Amended):
            return max(n, first.n + amended.records)
    following = history.records[n : n + 1]
    return n + any(it.kind == "aside" and it.id == record.id for it in following)
