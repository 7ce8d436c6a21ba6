"""The tools that play, and the list of all tools."""

from typing import Annotated

from msgspec import Meta, structs

from ...domain.commands import Command
from ...domain.text.names import listed
from ...domain.text.seats import GM
from ...domain.text.syntax import summary, usage
from ...playtest import odds_from
from ...playtest.agents.text_view import sheet_lines
from ...playtest.reports import wording
from ...projections.audit import GameAudit, audit_lines
from ...projections.timeline import as_text
from ...session.verbs import Undo
from .journal import JournalTool
from .looking_back import ChaptersTool, RecapTool, SearchTool, StatsTool, TimelineTool
from .seat import ModelSeat
from .tool import Reply, Tool

_RECENT = 8
"""A view tells this many records."""
_ODDS_SECONDS = 20

Turn = Annotated[int, Meta(description="The turn number that came with your latest options.")]


class ViewTool(Tool, frozen=True):
    """See the game from your seat: the latest events, every sheet, and your options."""

    def call(self, seat: ModelSeat) -> Reply:
        seat.let_agents_play()
        status, sheets = seat.session.status(seat=seat.name), seat.session.sheets(seat=seat.name)
        plays = "everybody who has no other seat" if seat.name == GM else None
        plays = plays or listed(status.seats.get(seat.name, ()))
        title = (
            f"{status.title or 'A game'} ({status.rules}). You are {seat.name}, and play {plays}."
        )
        state = Reply(list(sheet_lines(sheets)), {"sheets": sheets})
        return Reply([title], {}) & TimelineTool(last=_RECENT).call(seat) & state & choices(seat)


class OptionsTool(Tool, frozen=True):
    """List what you may do now, each ready for `act`, with the turn number that `act` needs."""

    commands: Annotated[bool, Meta(description="Also list every command of the game.")] = False

    def call(self, seat: ModelSeat) -> Reply:
        seat.let_agents_play()
        if not self.commands:
            return choices(seat)
        every = dict.fromkeys(seat.session.verbs_of(seat.name).values())
        lines = [f"{usage(it)}: {summary(it)}" for it in every]
        return Reply(lines, {"commands": lines}) & choices(seat)


class ActTool(Tool, frozen=True):
    """Do one thing, or answer a question. radlog rolls the dice, and then the others move.

    Safe to retry: a second call with the same turn number does nothing and rolls nothing.
    """

    text: Annotated[str, Meta(description="One of your options, or any other command.")]
    turn: Turn

    def call(self, seat: ModelSeat) -> Reply:
        return _act(seat, self.text, self.turn)


class UndoTool(Tool, frozen=True):
    """Take back the last action. A player may only if it was their own and rolled no dice."""

    turn: Turn

    def call(self, seat: ModelSeat) -> Reply:
        return _act(seat, Undo(), self.turn)


class AuditTool(Tool, frozen=True):
    """Examine one roll, with its modifiers and proof, or the dice and rulings of the whole game."""

    roll: Annotated[int | str | None, Meta(description="A roll's number in the timeline.")] = None
    last: Annotated[int, Meta(ge=1, le=10_000, description="How many of each finding.")] = 40

    def call(self, seat: ModelSeat) -> Reply:
        found = seat.session.audit(self.roll, seat=seat.name)
        if isinstance(found, GameAudit):
            found = _abridged(found, self.last)
        return Reply(list(found.lines), {"audit": found})


def _abridged(audit: GameAudit, last: int) -> GameAudit:
    """A long game has more findings than a model can read."""
    lines = audit_lines(audit, last, "    {:,} more come before these. Raise `last` to see them.")
    kinds = ("false", "overrides", "hand_entered", "rulings", "undone", "rerolled", "luck")
    latest = {kind: getattr(audit, kind)[-last:] for kind in kinds}
    return structs.replace(audit, **latest, lines=lines)


class OddsTool(Tool, frozen=True):
    """Work out the exact odds of some dice.

    With no dice, and for the GM only: the party's odds in this encounter, and after each option.
    """

    dice: Annotated[str, Meta(description='Such as "2d6" or "d20 vs 12".')] = ""

    def call(self, seat: ModelSeat) -> Reply:
        session = seat.session
        if not self.dice.strip():
            odds = odds_from(session, seconds=_ODDS_SECONDS, seat=seat.name)
            each = (
                f"{text}: {rate} ({span})" for text, rate, span, _ in wording.options(odds).rows
            )
            return Reply([wording.odds_headline(odds), *each], {"odds": odds})
        exact = session.rules.dice(self.dice, session.state(seat=seat.name).house).odds()
        chance = [] if exact.chance is None else [f"Chance: {exact.chance:.2%}"]
        return Reply(
            [f"Mean: {exact.mean:g}", *chance], {"mean": exact.mean, "chance": exact.chance}
        )


TOOLS = {
    tool.__name__.removesuffix("Tool").lower(): tool
    for tool in (
        *(ViewTool, OptionsTool, ActTool, UndoTool, TimelineTool, AuditTool, OddsTool),
        *(ChaptersTool, RecapTool, SearchTool, StatsTool, JournalTool),
    )
}


def choices(seat: ModelSeat) -> Reply:
    session = seat.session
    with session.history(seat=seat.name):
        status = session.status(seat=seat.name)
        options = [option.text for option in session.options(seat=seat.name)]
    up = [who for turn in status.turns for who in turn.up]
    now = f"It is for {listed(up, 'or')} to act." if up else "No encounter is under way."
    now = status.decision.tell() if status.decision else now
    head = f"Turn {status.records}. {now} {'Your options:' if options else 'You have no options.'}"
    return Reply([head, *options], {"turn": status.records, "options": options})


def _act(seat: ModelSeat, command: str | Command, turn: int) -> Reply:
    seat.let_agents_play()
    fresh = seat.act(command, turn)
    seat.let_agents_play()
    story = [*told_since(seat, turn), *[seat.notice] * bool(fresh and seat.notice)]
    again = [] if fresh else [f"You had already played turn {turn}, so nothing more was done."]
    return Reply([*again, *story], {"story": story, "repeated": not fresh}) & choices(seat)


def told_since(seat: ModelSeat, turn: int) -> list[str]:
    with seat.session.history(seat=seat.name) as history:
        since = len(history.records) - turn
        entries = seat.session.timeline(undone=True, last=since, seat=seat.name)
    return list(as_text(entry for entry in entries if entry.n > turn))
