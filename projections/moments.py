"""Going through some records event by event, with the state as it then stood."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ..domain.encounter import Encounter
from ..domain.events import Event
from ..domain.game import Game
from .history import History
from .outline import outline
from .records import Record


class DatedEvent(Struct, frozen=True, gc=False):
    """An event, and when in the game it happened."""

    record: Record
    place: int
    event: Event
    sitting: int
    encounter: str
    round: int

    @property
    def secret(self) -> bool:
        return self.place in self.record.secret_places


def with_states(history: History, records: Sequence[Record]) -> Iterator[tuple[Record, Game]]:
    """Each record with the state that it meets. The caller must apply an action's events to it."""
    if not records:
        return
    first = records[0]
    folded = (
        history.parent(first.n) if first.is_play else outline(history).last_action_before(first)
    )
    game = history.state(folded)
    for record in records:
        if record.is_play:
            if folded != history.parent(record.n):
                game = history.state(history.parent(record.n))
            folded = record.n
        yield record, game


def moments(history: History, records: Sequence[Record]) -> Iterator[DatedEvent]:
    for record, game in with_states(history, records):
        is_play = record.is_play
        for place, event in enumerate(record.events):
            sitting, during = game.sitting, encounter_about(game, event)
            if is_play:
                event.apply_in(game)
            if now := encounter_about(game, event) or during:
                yield DatedEvent(record, place, event, sitting, now.name, now.round)
            else:
                yield DatedEvent(record, place, event, sitting, "", 0)


def encounter_about(game: Game, event: Event) -> Encounter | None:
    """The encounter of whoever the event is about, or else the latest one under way."""
    if not game.active:
        return None
    who = getattr(event, "who", "")
    return game.encounter_of(who) or game.the(
        who if who in game.active else game.active[-1], Encounter
    )
