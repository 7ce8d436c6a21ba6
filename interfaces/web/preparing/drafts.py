"""Keeping a draft in the game as a prepared encounter, and taking one up again."""

import re
from collections.abc import Generator
from contextlib import contextmanager

from ....domain.common.adventures import prepared, preparing
from ....domain.game import Game
from ....domain.refusal import NotUnderstood, Refused
from ....domain.text.names import spelled
from ....projections.journal import showings
from ....session import Session
from ....session.journal import read_aloud_pages
from ....session.scenario_files.loading import check_scenario
from .editor import Tables, as_draft, encounter_form, require_filled

_READ_ALOUD = "read_aloud"


def draft_of(session: Session, name: str) -> Tables:
    """What is read aloud as it begins is a page of the journal, and not among its tables."""
    with session.history() as history:
        waiting = prepared(history.game)
        encounter = waiting[spelled(name, waiting, "prepared encounter")]
        draft = as_draft(history.game, encounter)
        pages = [*read_aloud_pages(history, encounter.name).values()]
    return draft | {_READ_ALOUD: pages[-1].text} if pages else draft


def keep_draft(session: Session, game: Game, draft: Tables) -> None:
    """An empty text to read aloud takes away the one that it had."""
    if not (name := str(draft.get("name", "")).strip()):
        raise NotUnderstood("Give the encounter a name.")
    with trying_out(game, draft):
        list(preparing(game, [draft]))
    with session.history() as history:
        pages = read_aloud_pages(history, name)
        unread = [n for n in pages if not showings(history, n)]
    text = draft.get(_READ_ALOUD)
    if pages and pages[max(pages)].text == text:
        draft = {key: value for key, value in draft.items() if key != _READ_ALOUD}
    session.load(check_scenario(name, {"encounters": [draft]}, session.rules))
    if text is not None and not text.strip():
        for n in unread:
            session.do(f"retract {n}")


@contextmanager
def trying_out(game: Game, draft: Tables) -> Generator[None]:
    """There is no file here, so a refusal's encounters[1].enemies[2].hp is 'Enemies 2, hp'."""
    require_filled(encounter_form(game, draft))
    try:
        yield
    except Refused as refusal:
        steps = [re.sub(r"\[(\d+)\]", r" \1", it) for it in refusal.place.split(".")[1:]]
        place = ", ".join(steps).replace("_", " ").capitalize()
        raise NotUnderstood(f"{place}: {refusal.problem}" if place else refusal.problem) from None
