"""What the page for preparing asks of the server. All of it is for the GM alone."""

import os
from concurrent.futures import Executor
from importlib import import_module
from typing import Any

from litestar import Router, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery, JSONBody, SkipValidation
from msgspec import Struct

from ....domain.aggregates import PARTY, Character
from ....domain.common.adventures import outline
from ....domain.common.bestiary import creature_names, creature_sheet, enemy_entry
from ....domain.game import Game
from ....domain.refusal import Refused
from ....playtest import Plan, playtest
from ....playtest.studies.forecast import if_begun_now
from ....session.seats import require_gm
from ..cards import draw_sheet
from ..provided import OpenGame, SeatName
from ..readers import lower_priority
from ..rendering import HTML, render
from .drafts import draft_of, keep_draft, trying_out
from .editor import Tables, encounter_form

GMsGame = NamedDependency[SkipValidation[Game]]

# Every forecast has the same dice, so that a change in the odds comes from the edit.
_FORECAST = Plan(runs=400, seed="forecast", workers=1, seconds=2)
_IDLE_SECONDS = 300


class EncounterDraft(Struct, forbid_unknown_fields=True):
    encounter: dict[str, Any]


def _gms_game(session: OpenGame, seat: SeatName) -> Game:
    """A copy, so the table is held up only while it is taken."""
    require_gm(seat, "prepare encounters")
    return session.state(seat=seat)


@get("/prepare", media_type=HTML, include_in_schema=False, sync_to_thread=False)
def page() -> str:
    return str(render("prepare/page"))


@get("/bestiary", media_type=HTML, sync_to_thread=True)
def bestiary(game: GMsGame) -> str:
    sheets = [creature_sheet(game, it) for it in sorted(creature_names(game), key=str.casefold)]
    entries = {it.name: enemy_entry(game, it.name) for it in sheets}
    return render("prepare/bestiary", sheets=sheets, entries=entries, draw_sheet=draw_sheet)


@get("/kept", media_type=HTML, sync_to_thread=True)
def kept(game: GMsGame) -> str:
    return render("prepare/kept", waiting={it.name: outline(it) for it in game.prepared})


@get("/encounter", sync_to_thread=True)
def encounter(session: OpenGame, seat: SeatName, name: FromQuery[str]) -> Tables:
    require_gm(seat, "prepare encounters")
    return draft_of(session, name)


@post("/editor", media_type=HTML, status_code=200, sync_to_thread=True)
def editor(data: JSONBody[EncounterDraft], game: GMsGame) -> str:
    return render("prepare/editor", draft=data.encounter, form=encounter_form(game, data.encounter))


@post("/forecast", media_type=HTML, status_code=200, sync_to_thread=True)
def forecast(data: JSONBody[EncounterDraft], game: GMsGame) -> str:
    party = [game.sheet(it) for it in game.each(Character) if it.side == PARTY and not it.dead]
    report, why = None, ""
    try:
        with trying_out(game, data.encounter):
            variant = if_begun_now(game, data.encounter)
        report = _another_process().submit(playtest, variant, _FORECAST).result()
    except Refused as refusal:
        why = str(refusal)
    return render("prepare/forecast", party=party, report=report, why=why, busy=game.active)


def _another_process() -> Executor:
    """A worker for the runs, which would slow the table down. It is kept for the next edit."""
    loky = import_module("loky")
    return loky.get_reusable_executor(
        1, timeout=_IDLE_SECONDS, initializer=lower_priority, initargs=(os.getpid(),)
    )


@post("/keep", status_code=200, sync_to_thread=True)
def keep(data: JSONBody[EncounterDraft], game: GMsGame, session: OpenGame) -> None:
    keep_draft(session, game, data.encounter)


ROUTES = Router(
    "/prepare",
    route_handlers=[bestiary, kept, encounter, editor, forecast, keep],
    dependencies={"game": Provide(_gms_game, sync_to_thread=True)},
    include_in_schema=False,
)
