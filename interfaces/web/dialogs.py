"""What the page opens over the table, as HTML."""

import segno
from litestar import Router, get, post
from litestar.params import FromQuery, JSONBody
from msgspec import Struct, structs

from ...domain.aggregates import PARTY
from ...domain.commands import Command
from ...domain.common.adventures import outline
from ...domain.common.full_sheets import full_sheet
from ...domain.common.outside_undo import OutsideUndo, Roll
from ...domain.common.trackers import trackers
from ...domain.decisions import Answer
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules
from ...domain.text.seats import GM, SPECTATOR
from ...domain.text.syntax import summary, usage
from ...projections import timeline
from ...projections.history import History
from ...projections.records import Record, commands_in
from ...session import Session, scenarios
from ...session.seats import held_by, require_gm
from ...session.verbs import Auto, Enemies, Reveal
from ..command_help import help_on
from . import forms
from .api.links import links_to_share
from .api.playing import AmendRequest, command_called
from .api.reading import quick_odds
from .cards import draw_sheet
from .forms.layout import Control
from .provided import OpenGame, SeatName, ServerAddress, ThePast
from .rendering import HTML, render
from .sheet_tools import sheet_tools


class PlaceInThePast(Struct):
    n: int
    insert: bool = False


class FormRequest(Struct):
    """A form as far as it is filled in, for now or for a place in the past."""

    verb: str
    filled: dict[str, list[str]] = {}
    amending: PlaceInThePast | None = None
    changed: str = ""
    """The field that has just been changed."""


@get("/sheet", media_type=HTML, sync_to_thread=True)
def sheet(session: OpenGame, seat: SeatName, who: FromQuery[str]) -> str:
    with session.history(seat=seat) as view:
        game, held = view.game, held_by(view.register, seat)
        shown = full_sheet(game, PARTY) if who == PARTY else session.sheet(who, seat=seat)
        kinds = session.verbs_of(seat).values() if seat != SPECTATOR else ()
        return render(
            "dialogs/sheet",
            sheet=shown,
            drawn=draw_sheet(shown, True, tuple(trackers(game, shown.name)) if seat == GM else ()),
            tags=[it.text for it in game.tags_on(shown.name) if seat == GM],
            tools=list(sheet_tools(game, shown.name, kinds, held)),
        )


@post("/form", media_type=HTML, status_code=200, sync_to_thread=True)
def form(data: JSONBody[FormRequest], session: OpenGame, seat: SeatName) -> str:
    kind = command_called(session, data.verb)
    with session.history(seat=seat) as view:
        game = _before(view, data.amending.n) if data.amending else view.game
        held, filled = held_by(view.register, seat), data.filled
        rolls = not (kind in (Auto, Enemies, Reveal) or issubclass(kind, OutsideUndo))
        filled = filled if data.changed else forms.begun(kind, game, held, filled)
        controls = forms.controls(kind, game, held, filled, data.changed)
        return render(
            "dialogs/form",
            verb=kind.verb,
            description=forms.description(kind),
            summary=summary(kind),
            usage=usage(kind),
            controls=[_with_seats(it, view) for it in controls],
            obstacle=not any(it.problem for it in controls) and forms.obstacle(kind, game, held),
            amending=data.amending and structs.asdict(data.amending),
            gm=seat == GM,
            own_dice=(rolls or issubclass(kind, Roll)) and seat in (GM, *view.register.own_dice),
        )


def _with_seats(control: Control, view: History) -> Control:
    """A command's declaration cannot offer the seats, which are no part of the game's state."""
    is_seat = control.slot.field == "seat" and control.choices is None
    return control._replace(suggestions=list(view.register.seats)) if is_seat else control


def _before(view: History, n: int) -> Game:
    return view.state(view.parent(_opening(view, n).n))


def _opening(view: History, n: int) -> Record:
    """The first record of the action that record `n` is part of."""
    if not (record := view.record(n)).is_play:
        raise AgainstTheRules(f"Record {n} is no action of play.")
    return next(it[0] for it in commands_in(view.step(n)) if record in it)


@get("/amend", media_type=HTML, sync_to_thread=True)
def amend(session: OpenGame, seat: SeatName, n: FromQuery[int]) -> str:
    require_gm(seat, "amend the game")
    with session.history(seat=seat) as history:
        record = _opening(history, n)
        command, gist = history.command(record), timeline.gist([record])
    plays = (it for it in session.verbs.values() if it.run is not Command.run and it is not Answer)
    return render(
        "dialogs/amend",
        n=record.n,
        gist=gist,
        verb=command and command.verb,
        filled=command and forms.filled_from(command),
        verbs=sorted({it.verb for it in plays}),
    )


@post("/preview", media_type=HTML, status_code=200)
async def preview(data: JSONBody[AmendRequest], past: ThePast, seat: SeatName) -> str:
    def draw(session: Session) -> str:
        seen = structs.replace(data, confirm=False).put_to(session, seat)
        confirmed = structs.asdict(structs.replace(data, confirm=True, head=seen.head))
        return render("dialogs/preview", preview=seen, confirmed=confirmed)

    return await past.read(draw)


@get("/audit", media_type=HTML)
async def audit(past: ThePast, seat: SeatName, roll: FromQuery[str | None] = None) -> str:

    def draw(session: Session) -> str:
        if roll is None:
            return render("dialogs/game_audit", audit=session.audit(seat=seat))
        found = session.audit(roll, seat=seat)
        contests = session.status(seat=seat).contests
        contest = next((it for it in contests if it.roll == found.roll), None)
        return render("dialogs/roll_audit", audit=found, contest=contest, seat=seat)

    return await past.read(draw)


@get("/help", media_type=HTML, sync_to_thread=True)
def help_(session: OpenGame, seat: SeatName, topic: FromQuery[str] = "") -> str:
    return render("dialogs/help", helps=help_on(session, topic, seat))


@get("/why", media_type=HTML)
async def why(past: ThePast, seat: SeatName, who: FromQuery[str], field: FromQuery[str]) -> str:

    def draw(session: Session) -> str:
        return render("dialogs/why", why=session.why(who, field, seat=seat), gm=seat == GM)

    return await past.read(draw)


@get("/odds", media_type=HTML)
async def odds(
    past: ThePast,
    seat: SeatName,
    at: FromQuery[int | None] = None,
    each: FromQuery[bool] = False,
    encounter: FromQuery[str] = "",
) -> str:

    def draw(session: Session) -> str:
        return render("odds", odds=quick_odds(session, seat, at, each, encounter), each=each)

    return await past.read(draw)


@get("/seats", media_type=HTML, sync_to_thread=True)
def seats(
    session: OpenGame, seat: SeatName, address: ServerAddress, unfolded: FromQuery[str] = ""
) -> str:
    require_gm(seat, "see the links")
    with session.history(seat=seat) as history:
        shared, register = links_to_share(session, address), history.register.copy()
    codes = {it.seat: segno.make_qr(it.link).svg_data_uri(light="#fff") for it in shared}
    return render(
        "dialogs/seats",
        links=shared,
        codes=codes,
        register=register,
        lan=address.is_shared,
        unfolded=unfolded,
    )


@get("/load", media_type=HTML, sync_to_thread=True)
def load(session: OpenGame, seat: SeatName) -> str:
    require_gm(seat, "load a scenario")
    files = [it for it in scenarios() if it.rules is session.rules]
    waiting = {it.name: outline(it) for it in session.state().prepared}
    return render("dialogs/load", files=files, waiting=waiting)


@get("/verify", media_type=HTML)
async def verify(past: ThePast, seat: SeatName, receipt: FromQuery[str | None] = None) -> str:

    def draw(session: Session) -> str:
        result = session.verify(receipt=receipt, seat=seat)
        return render("dialogs/verify", result=result, receipt=receipt)

    return await past.read(draw)


ROUTES = Router(
    "/show",
    route_handlers=[
        *(form, amend, preview, seats, load),
        *(help_, sheet, audit, why, odds, verify),
    ],
    include_in_schema=False,
)
