"""The calls that read the game, as far as the seat may."""

from typing import Annotated

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromQuery, QueryParameter
from litestar.response import ServerSentEvent, Stream

from ....domain.sheet import Sheet
from ....playtest.studies.hindsight import FightOdds, odds_from
from ....projections.audit import GameAudit
from ....projections.roll_audit import RollAudit
from ....projections.status import GameStatus
from ....projections.why import Why
from ....session import HashedRecord, Session
from ....session.party import as_toml
from ....session.verify import Verification
from ..access import WebRequest, token_in
from ..live_updates import LiveUpdates
from ..provided import OpenGame, SeatName, ThePast
from .playing import TypedCommand

MOST_LINES = 2_000
_CHAIN_PAGE = 2_000
_JSON_LINES = "application/jsonl"
_ODDS_RUNS = 1_000
_ODDS_WORKERS = 2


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
    return ServerSentEvent(live.follow(token_in(request.headers), lines))


@get("/chain", sync_to_thread=True)
def chain(
    session: OpenGame, seat: SeatName, after: Annotated[int, QueryParameter(ge=0, le=2**31)] = 0
) -> list[HashedRecord]:
    """The next 2,000 records' public bytes. Each hash is SHA-256 of the one before and these."""
    return session.chain(after=after, most=_CHAIN_PAGE)


@get("/verify")
async def verify(
    past: ThePast, seat: SeatName, receipt: FromQuery[str | None] = None
) -> Verification:
    """Check the chain and the dice, as far as this seat can."""
    return await past.json(lambda session: session.verify(receipt=receipt, seat=seat))


@get("/audit")
async def audit(
    past: ThePast, seat: SeatName, roll: FromQuery[str | None] = None
) -> GameAudit | RollAudit:
    """All about one roll or, with none, what a sceptic would ask of the whole game."""
    return await past.json(lambda session: session.audit(roll, seat=seat))


@get("/why")
async def why(past: ThePast, seat: SeatName, who: FromQuery[str], field: FromQuery[str]) -> Why:
    """The events and rolls behind a value on a sheet."""
    return await past.json(lambda session: session.why(who, field, seat=seat))


@get("/odds")
async def odds(
    past: ThePast,
    seat: SeatName,
    at: FromQuery[int | None] = None,
    each: FromQuery[bool] = False,
) -> FightOdds:
    """For the GM: the party's odds, now or just after record `at`; with `each`, of each option."""
    return await past.json(lambda session: quick_odds(session, seat, at, each))


def quick_odds(
    session: Session, seat: str, at: int | None, each: bool, encounter: str = ""
) -> FightOdds:
    """With more than one worker, no run is played in the process that asks."""
    seconds = 15 if each else 4
    return odds_from(
        session,
        at,
        _ODDS_RUNS,
        options=each,
        encounter=encounter,
        seconds=seconds,
        workers=_ODDS_WORKERS,
        seat=seat,
    )


@get("/export", media_type=_JSON_LINES)
async def export(past: ThePast, seat: SeatName) -> Stream:
    """The records that this seat may see, as JSON Lines. It never holds a key."""
    return await past.file(lambda session: session.export_bytes(seat=seat), _JSON_LINES)


@get("/party", media_type="application/toml")
async def party(past: ThePast, seat: SeatName) -> bytes:
    """For the GM: the party as it now stands, as a file that another game loads."""
    return await past.read(lambda session: as_toml(session.party(seat=seat).data).encode())


HANDLERS = (
    status,
    sheets,
    options,
    complete,
    events,
    chain,
    verify,
    audit,
    why,
    odds,
    export,
    party,
)
