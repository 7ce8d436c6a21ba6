"""The calls that change the game."""

from io import StringIO
from pathlib import Path

from litestar import post
from litestar.params import JSONBody
from msgspec import Struct, structs

from ....domain.aggregates import PARTY
from ....domain.commands import Command
from ....domain.refusal import MovedOn, Refused
from ....domain.text.names import spelled
from ....domain.text.syntax import write
from ....playtest.agents.at_the_table import table_agents
from ....playtest.agents.cast import games_of
from ....playtest.simulation.views import side_of
from ....projections.preview import Preview
from ....projections.timeline import TimelineEntry
from ....session import Result, Session, scenarios
from ....session.scenario_files.loading import ScenarioFile, scenario_from_text
from ....session.seats import require_gm
from .. import forms
from ..provided import OpenGame, SeatName, TheExpert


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
            # The form shows the place by itself.
            reason = refusal.problem if refusal.place else str(refusal)
            refusal.place = forms.field_at_fault(command, session.state(seat=seat))
            refusal.args = (forms.without_typing(reason, type(command)),)
        raise


@post("/expert", status_code=200, sync_to_thread=True)
def let_the_expert_play(
    data: JSONBody[ExpertRequest], session: OpenGame, seat: SeatName, expert: TheExpert
) -> CommandReply:
    """For the GM: let the expert play one action. radlog's own first trains, for some seconds.

    `id` and `seen` are as for `do`.
    """
    require_gm(seat, "let an expert play")
    game = session.state()
    options = [it.command for it in session.options()] if game.up() else []
    for_party = bool(options) and side_of(game, options[0]) == PARTY
    agent = table_agents(session, *((expert, "greedy") if for_party else ("greedy", expert)))
    if options and games_of(expert) and not (data.id and session.records_of(data.id, seat=seat)):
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


HANDLERS = (do, fill_in, let_the_expert_play, compose, load, amend)
