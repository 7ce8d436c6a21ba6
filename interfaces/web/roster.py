"""The cards of everybody at the table, in groups and in turn order."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from ...domain.aggregates import PARTY, Character
from ...domain.common.adventures import ADVENTURE
from ...domain.common.full_sheets import full_sheet
from ...domain.common.trackers import trackers
from ...domain.encounter import Encounter, EncounterStarted, RoundBegan
from ...domain.game import Game
from ...domain.sheet import Sheet
from ...projections.history import History
from .cards import draw_card


class Group(NamedTuple):
    title: str
    summary: str
    cards: list[Markup]
    encounter: Encounter | None = None


def groups(view: History, sheets: dict[str, Sheet], gm: bool) -> Iterator[Group]:
    """Each encounter under way, then everybody else, and what the party has in common."""
    game = view.game
    left = {name: it for name, it in sheets.items() if not game.find(name, Encounter)}
    shared = [left.pop(it) for it in (PARTY, ADVENTURE) if it in left and it not in game.named]
    for encounter in game.under_way():
        order = [who for who in _round_order(view, encounter) if who in left]
        cards = [card(game, left.pop(who), gm) for who in order]
        yield Group(encounter.name, sheets[encounter.name].summary, cards, encounter)
    if left:
        past = next((sheets[it.name] for it in game.each(Encounter) if it.outcome), None)
        outcome = f"{past.name}: {past.summary}" if past and not game.active else ""
        cards = [card(game, sheet, gm) for sheet in left.values()]
        yield Group("Elsewhere" if game.active else "At the table", outcome, cards)
    if sheets and PARTY not in sheets:
        shared.insert(0, full_sheet(game, PARTY))
    if shared:
        yield Group("Shared", "", [card(game, it, gm) for it in shared])


def card(game: Game, sheet: Sheet, gm: bool = False) -> Markup:
    kept = tuple(trackers(game, sheet.name))
    it = game.find(sheet.name, Character)
    if not it:
        return draw_card(sheet, "", "", True, kept, gm)
    encounter = game.find(it.encounter or "", Encounter)
    turn = "down" if it.down else ""
    if it.name in game.up():
        turn = "up"
    elif encounter and not it.down:
        # Before the first round nobody waits yet, and nobody has acted.
        idle = encounter.round and it.name not in encounter.waiting
        turn = "waiting" if not idle else "" if it.name in encounter.bystanders else "done"
    return draw_card(sheet, it.side, turn, True, kept, gm)


def _round_order(view: History, encounter: Encounter) -> list[str]:
    """From the round's first turn to its last, and then those who take none."""
    fighting = {*encounter.party, *encounter.foes}
    to_come = [*encounter.up(), *encounter.waiting]
    planned = (*encounter.order_by_hand, *_as_begun(view, encounter), *encounter.members)
    done = [who for who in planned if who in fighting and who not in to_come]
    return [*dict.fromkeys((*done, *to_come, *encounter.bystanders, *encounter.members))]


def _as_begun(view: History, encounter: Encounter) -> tuple[str, ...]:
    """The state forgets in which order the past turns came, but the round's first event has it."""
    for n in view.branch():
        for event in reversed(view.record(n).events):
            if isinstance(event, RoundBegan | EncounterStarted) and event.who == encounter.name:
                return event.order if isinstance(event, RoundBegan) else ()
    return ()
