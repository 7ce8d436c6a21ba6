"""The JSON API. Each handler's docstring is its OpenAPI description."""

from io import StringIO
from pathlib import Path
from typing import Annotated

from litestar import Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery, JSONBody, QueryParameter
from litestar.response import ServerSentEvent
from msgspec import Struct, structs

from ...domain.aggregates import PARTY
from ...domain.commands import Command
from ...domain.refusal import MovedOn, Refused
from ...domain.sheet import Sheet
from ...domain.text.names import spelled
from ...domain.text.seats import GM, SPECTATOR
from ...domain.text.syntax import write
from ...playtest.agents.at_the_table import table_agents
from ...playtest.simulation.views import side_of
from ...playtest.studies.hindsight import FightOdds, odds_from
from ...projections.audit import GameAudit
from ...projections.preview import Preview
from ...projections.roll_audit import RollAudit
from ...projections.sheets import GameStatus
from ...projections.timeline import TimelineEntry
from ...projections.why import Why
from ...session import HashedRecord, Result, Session, scenarios
from ...session.party import as_toml
from ...session.scenario_files.loading import ScenarioFile, scenario_from_text
from ...session.seats import require_gm
from ...session.verify import Verification
from . import forms
from .access import WebRequest, token_in
from .addresses import Address
from .live_updates import LiveUpdates

SeatName = NamedDependency[str]
OpenGame = NamedDependency[Session]
ServerAddress = NamedDependency[Address]

MOST_LINES = 2_000
_CHAIN_PAGE = 2_000
_ODDS_RUNS = 1_000


class _Order(Struct, forbid_unknown_fields=True, kw_only=True):
    id: str | None = None
    faces: tuple[int, ...] = ()
    override: bool = False
    seen: int | None = None
    tip: int | None = None

    def give(self, text: str, session: Session, seat: str) -> Result:
        seen = self.tip if self.seen is None else self.seen
        faces, override = self.faces, self.override
        return session.do(text, seat=seat, faces=faces, override=override, id=self.id, seen=seen)


class CommandRequest(_Order):
    text: str


class FormOrder(_Order):
    verb: str
    filled: dict[str, list[str]] = {}


class ExpertRequest(Struct, forbid_unknown_fields=True):
    id: str | None = None
    seen: int | None = None


class CommandReply(Struct):
    story: tuple[TimelineEntry, ...]
    digest: str
    head: str
    notice: str


class FilledForm(Struct, forbid_unknown_fields=True):
    verb: str
    filled: dict[str, list[str]] = {}


class AmendRequest(Struct, forbid_unknown_fields=True):
    n: int
    text: str | None = None
    insert: bool = False
    drop: bool = False
    faces: tuple[int, ...] = ()
    override: bool = False
    confirm: bool = False
    head: str | None = None
    id: str | None = None

    def put_to(self, session: Session, seat: str) -> Preview:
        return session.amend(**structs.asdict(self), seat=seat)


class LoadRequest(Struct, forbid_unknown_fields=True):
    name: str
    text: str | None = None
    id: str | None = None


class TypedCommand(Struct):
    seat: str
    text: str


class SeatUrl(Struct):
    seat: str
    link: str


class RevokeRequest(Struct, forbid_unknown_fields=True):
    seat: str


def reply_to(result: Result) -> CommandReply:
    return CommandReply(result.story, result.digest, result.head, result.notice)


def command_called(session: Session, verb: str) -> type[Command]:
    return session.verbs[spelled(verb, session.verbs, "command")]


@post("/do", status_code=200, sync_to_thread=True)
def do(data: JSONBody[CommandRequest], session: OpenGame, seat: SeatName) -> CommandReply:
    """Carry out a typed command, an answer, undo or redo.

    Repeating an `id` returns the first result and does nothing. With `seen`, the `records` of the
    status or screen that it was chosen from (or that screen's `tip`), it is refused if play has
    since moved on.
    """
    return reply_to(data.give(data.text, session, seat))


@post("/form", status_code=200, sync_to_thread=True)
def fill_in(data: JSONBody[FormOrder], session: OpenGame, seat: SeatName) -> CommandReply:
    """As `do`, for a verb and the values of its fields. A refusal's `place` names the field."""
    command = forms.command_in(command_called(session, data.verb), data.filled)
    try:
        return reply_to(data.give(write(command), session, seat))
    except Refused as refusal:
        if not isinstance(refusal, MovedOn):
            refusal.place = forms.field_at_fault(command, session.state(seat=seat))
        raise


@post("/expert", status_code=200, sync_to_thread=True)
def expert(data: JSONBody[ExpertRequest], session: OpenGame, seat: SeatName) -> CommandReply:
    """For the GM: let `expert` play one action. It first trains, for some seconds.

    `id` and `seen` are as for `do`.
    """
    require_gm(seat, "let an expert play")
    game = session.state()
    options = [it.command for it in session.options()] if game.up() else []
    for_party = bool(options) and side_of(game, options[0]) == PARTY
    agent = table_agents(session, *(("expert", "greedy") if for_party else ("greedy", "expert")))
    if options and not (data.id and session.records_of(data.id, seat=seat)):
        agent(game, options)  # It trains at its first choice, and nobody need wait for that.
    return reply_to(session.auto(1, agent=agent, seat=seat, id=data.id, seen=data.seen))


@post("/compose", status_code=200, sync_to_thread=False)
def compose(data: JSONBody[FilledForm], session: OpenGame, seat: SeatName) -> TypedCommand:
    """The typed command that a verb and the values of its fields make."""
    return TypedCommand(seat, forms.compose(command_called(session, data.verb), data.filled))


def built_in_scenario(name: str) -> ScenarioFile:
    """Unlike `read_scenario`, this never takes the name for a path."""
    built_in = {it.name: it for it in scenarios()}
    return built_in[spelled(name, built_in, "built-in scenario")]


@post("/load", status_code=200, sync_to_thread=True)
def load(data: JSONBody[LoadRequest], session: OpenGame, seat: SeatName) -> CommandReply:
    """Bring in the `text` of a TOML file or, with none, the built-in scenario of that `name`."""
    require_gm(seat, "load a scenario")
    if data.text is None:
        file = built_in_scenario(data.name)
    else:
        text = StringIO(data.text, newline=None).read()  # Line ends as in a file that is opened.
        file = scenario_from_text(text, Path(data.name), session.rules)
    return reply_to(session.load(file, seat=seat, id=data.id))


@post("/amend", status_code=200, sync_to_thread=True)
def amend(data: JSONBody[AmendRequest], session: OpenGame, seat: SeatName) -> Preview:
    """For the GM: replace, insert before or drop action `n`. Only a preview unless `confirm`."""
    return data.put_to(session, seat)


@get("/status", sync_to_thread=True)
def status(session: OpenGame, seat: SeatName) -> GameStatus:
    """Whose turn it is, the open decision, and the head that serves as a receipt."""
    return session.status(seat=seat)


@get("/sheets", sync_to_thread=True)
def sheets(session: OpenGame, seat: SeatName, at: FromQuery[int | None] = None) -> list[Sheet]:
    """Every sheet, now or just after record `at`."""
    return session.sheets(at=at, seat=seat)


@get("/options", sync_to_thread=True)
def options(session: OpenGame, seat: SeatName) -> list[TypedCommand]:
    """What is legal now, ready for `do`."""
    return [TypedCommand(it.seat, it.text) for it in session.options(seat=seat)]


@get("/complete", sync_to_thread=True)
def complete(session: OpenGame, seat: SeatName, text: FromQuery[str] = "") -> list[str]:
    """The words that could finish the last one of a half-typed command."""
    return session.complete(text, seat=seat)


@get("/events")
async def events(
    request: WebRequest,
    live: NamedDependency[LiveUpdates],
    seat: SeatName,
    lines: Annotated[int, QueryParameter(ge=1, le=MOST_LINES)] = 60,
) -> ServerSentEvent:
    """Sends `screen`, with the last `lines` records, at each change. `revoked` ends it."""
    return ServerSentEvent(live.follow(token_in(request), lines))


@get("/chain", sync_to_thread=True)
def chain(
    session: OpenGame, seat: SeatName, after: Annotated[int, QueryParameter(ge=0, le=2**31)] = 0
) -> list[HashedRecord]:
    """The next 2,000 records' public bytes. Each hash is SHA-256 of the one before and these."""
    return session.chain(after=after, most=_CHAIN_PAGE)


@get("/verify", sync_to_thread=True)
def verify(
    session: OpenGame, seat: SeatName, receipt: FromQuery[str | None] = None
) -> Verification:
    """Check the chain and the dice, as far as this seat can."""
    return session.verify(receipt=receipt, seat=seat)


@get("/audit", sync_to_thread=True)
def audit(
    session: OpenGame, seat: SeatName, roll: FromQuery[str | None] = None
) -> GameAudit | RollAudit:
    """All about one roll or, with none, what a sceptic would ask of the whole game."""
    return session.audit(roll, seat=seat)


@get("/why", sync_to_thread=True)
def why(session: OpenGame, seat: SeatName, who: FromQuery[str], field: FromQuery[str]) -> Why:
    """The events and rolls behind a value on a sheet."""
    return session.why(who, field, seat=seat)


@get("/odds", sync_to_thread=True)
def odds(
    session: OpenGame,
    seat: SeatName,
    at: FromQuery[int | None] = None,
    each: FromQuery[bool] = False,
) -> FightOdds:
    """For the GM: the party's odds, now or just after record `at`; with `each`, of each option."""
    return quick_odds(session, seat, at, each)


def quick_odds(
    session: Session, seat: str, at: int | None, each: bool, encounter: str = ""
) -> FightOdds:
    """The runs are played in other processes, so that the table stays quick."""
    seconds = 15 if each else 4
    return odds_from(
        session,
        at,
        _ODDS_RUNS,
        options=each,
        encounter=encounter,
        seconds=seconds,
        workers=2,
        seat=seat,
    )


@get("/export", media_type="application/jsonl", sync_to_thread=True)
def export(session: OpenGame, seat: SeatName) -> bytes:
    """The records that this seat may see, as JSON Lines. It never holds a key."""
    return session.export_bytes(seat=seat)


@get("/party", media_type="application/toml", sync_to_thread=True)
def party(session: OpenGame, seat: SeatName) -> bytes:
    """For the GM: the party as it now stands, as a file that another game loads."""
    return as_toml(session.party(seat=seat).data).encode()


@get("/links", sync_to_thread=True)
def seat_links(session: OpenGame, seat: SeatName, address: ServerAddress) -> list[SeatUrl]:
    """For the GM: the link of every player, and the spectators'."""
    require_gm(seat, "see the links")
    return links_to_share(session, address)


def links_to_share(session: Session, address: Address) -> list[SeatUrl]:
    seats = (*session.status().seats, SPECTATOR)
    return [SeatUrl(it, address.link(session.links.token_of(it))) for it in seats]


@post("/revoke", status_code=200, sync_to_thread=True)
def revoke(
    data: JSONBody[RevokeRequest], session: OpenGame, seat: SeatName, address: ServerAddress
) -> SeatUrl:
    """For the GM: void a seat's link at once, and make it a new one."""
    require_gm(seat, "revoke a link")
    whose = session.seat(data.seat)
    return SeatUrl(whose, address.link(session.links.revoke(whose), here=whose == GM))


ROUTES = Router(
    "/api",
    route_handlers=[
        *(do, fill_in, expert, compose, load, amend, revoke),
        *(status, sheets, options, complete, events, seat_links),
        *(chain, verify, audit, why, odds, export, party),
    ],
)
