"""The tools that play, and the list of all tools."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from ...domain.commands import Command
from ...domain.refusal import Refused
from ...domain.text.names import listed
from ...domain.text.parser import read_command
from ...domain.text.seats import GM, SPECTATOR
from ...playtest.agents.public_story import PublicStory
from ...playtest.agents.text_view import (
    harm_lines,
    remark,
    sheet_lines,
    verb_lines,
    with_surroundings,
)
from ...projections.timeline import as_text
from ...session.verbs import Undo
from .journal import JournalTool
from .looking_back import AuditTool, ChaptersTool, RecapTool, SearchTool, StatsTool, TimelineTool
from .odds import OddsTool
from .reference import CreaturesTool, EncountersTool, HelpTool, commands
from .seat import ModelSeat
from .tool import Reply, Tool

_RECENT = 8
"""A view tells this many records."""

Turn = Annotated[int, Meta(description="The turn number that came with your latest options.")]


class ViewTool(Tool, frozen=True):
    """See the game from your seat: the latest events, every sheet, and your options."""

    plays = True

    def call(self, seat: ModelSeat) -> Reply:
        seat.let_agents_play()
        status, sheets = seat.session.status(seat=seat.name), seat.session.sheets(seat=seat.name)
        plays = "everybody who has no other seat" if seat.name == GM else None
        plays = plays or listed(status.seats.get(seat.name, ()))
        title = (
            f"{status.title or 'A game'} ({status.rules}). You are {seat.name}, and play {plays}."
        )
        sheets = with_surroundings(seat.session.state(seat=seat.name), sheets)
        harm = _harm_seen(seat)
        state = Reply([*sheet_lines(sheets), *harm], {"sheets": sheets, "harm": harm})
        return Reply([title], {}) & TimelineTool(last=_RECENT).call(seat) & state & choices(seat)


def _harm_seen(seat: ModelSeat) -> list[str]:
    with seat.session.history(seat=SPECTATOR) as public:
        story = PublicStory.of(public)
        return harm_lines(public.game, story.harm.after(story.events))


class OptionsTool(Tool, frozen=True):
    """List what you may do now, each ready for `act`, with the turn number that `act` needs."""

    plays = True

    commands: Annotated[bool, Meta(description="Also list every command of the game.")] = False

    def call(self, seat: ModelSeat) -> Reply:
        seat.let_agents_play()
        return commands(seat) & choices(seat) if self.commands else choices(seat)


class ActTool(Tool, frozen=True):
    """Do one thing, or answer a question. radlog rolls the dice, and then the others move.

    Safe to retry: the same call again does nothing and rolls nothing.
    """

    plays = destructive = True

    text: Annotated[str, Meta(description="One of your options, or any other command.")]
    turn: Turn

    def call(self, seat: ModelSeat) -> Reply:
        verb, _, topic = self.text.strip().partition(" ")
        if verb.lower() == "help" and "help" not in seat.session.state(seat=seat.name).own_verbs():
            return HelpTool(topic).call(seat) & choices(seat)
        return _act(seat, _without_remark(seat, self.text, self.turn), self.turn)


class UndoTool(Tool, frozen=True):
    """Take back the last action. A player may only if it was their own and rolled no dice."""

    plays = True

    turn: Turn

    def call(self, seat: ModelSeat) -> Reply:
        return _act(seat, Undo(), self.turn)


TOOLS = {
    tool.__name__.removesuffix("Tool").lower(): tool
    for tool in (
        *(ViewTool, OptionsTool, ActTool, UndoTool, TimelineTool, AuditTool, OddsTool),
        *(ChaptersTool, RecapTool, SearchTool, StatsTool, JournalTool),
        *(HelpTool, CreaturesTool, EncountersTool),
    )
}


def choices(seat: ModelSeat) -> Reply:
    session = seat.session
    with session.history(seat=seat.name) as history:
        status, offered = session.status(seat=seat.name), session.options(seat=seat.name)
        lines = [it.text + remark(session.rules, history.game, it.command) for it in offered]
    options = [it.text for it in offered]
    up = [who for turn in status.turns for who in turn.up]
    now = f"It is for {listed(up, 'or')} to act." if up else "No encounter is under way."
    now = status.decision.tell() if status.decision else now
    head = f"Turn {status.records}. {now} {'Your options:' if options else 'You have no options.'}"
    reply = Reply([head, *lines], {"turn": status.records, "options": options})
    verbs = verb_lines(it.command for it in offered)
    return reply & Reply(["What the verbs do:", *verbs], {}) if verbs else reply


def _without_remark(seat: ModelSeat, text: str, turn: int) -> str:
    """The option alone, if a model has copied the remark that was offered with it."""
    option, bracket, _ = text.partition(" (")
    if bracket:
        session = seat.session
        with suppress(Refused):
            game = session.state(at=turn, seat=seat.name)
            command = read_command(option, session.verbs, game)
            offered = command in game.options()
            if offered and text == option + remark(session.rules, game, command):
                return option
    return text


def _act(seat: ModelSeat, command: str | Command, turn: int) -> Reply:
    seat.let_agents_play()
    fresh = seat.act(command, turn)
    seat.let_agents_play()
    story = told_since(seat, turn)
    if fresh and seat.notice:
        story.append(seat.notice)
    again = [] if fresh else [f"You had already played turn {turn}, so nothing more was done."]
    return Reply([*again, *story], {"story": story, "repeated": not fresh}) & choices(seat)


def told_since(seat: ModelSeat, turn: int) -> list[str]:
    with seat.session.history(seat=seat.name) as history:
        since = len(history.records) - turn
        entries = seat.session.timeline(undone=True, last=since, seat=seat.name)
    return list(as_text(entry for entry in entries if entry.n > turn))
