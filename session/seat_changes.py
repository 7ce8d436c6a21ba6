"""Keeping characters at the right seats, which stand outside undo, as their names come and go."""

from collections.abc import Iterator

from ..domain.aggregates import PARTY, Arrival, Character
from ..domain.common.register import ActionRedone, ActionUndone, CharactersHanded, Register
from ..domain.common.renaming import Renamed
from ..domain.decisions import DecisionRequested
from ..domain.events import unsealed
from ..domain.text.seats import GM
from ..projections.history import History
from .store.codec import Draft


def with_seats(history: History, seat: str, drafts: list[Draft]) -> list[Draft]:
    """The drafts, and after them any change of seats that they call for."""
    register, changes = history.register.copy(), list[CharactersHanded]()
    for draft in drafts:
        for who, holder in _claims(history, register, seat, draft):
            if register.holder(who) != holder:
                changes.append(CharactersHanded(holder, (who,)))
                changes[-1].apply(register)
    return [*drafts, Draft("aside", None, changes)] if changes else drafts


def _claims(
    history: History, register: Register, seat: str, draft: Draft
) -> Iterator[tuple[str, str]]:
    """Each name that the draft gives somebody, with the seat that should hold it."""
    makes_own = seat != GM and draft.command is not None and draft.command.makes_character
    for event in unsealed(draft.events, draft.sealed):
        if isinstance(event, Renamed):
            yield event.name, register.holder(event.who)
        elif isinstance(event, ActionUndone | ActionRedone):
            for it in history.record(event.record).events:
                if isinstance(it, Renamed):
                    undone = isinstance(event, ActionUndone)
                    now, was = (it.who, it.name) if undone else (it.name, it.who)
                    yield now, register.holder(was)
        elif makes_own and isinstance(event, Arrival | DecisionRequested):
            if event.who not in history.game.named:
                yield event.who, seat
        elif isinstance(event, Arrival) and event.who in register.holders and _is_a_foe(event):
            # A foe must not fall to whoever once played somebody of the same name.
            yield event.who, GM


def _is_a_foe(arrival: Arrival) -> bool:
    return isinstance(built := arrival.build(), Character) and built.side != PARTY
