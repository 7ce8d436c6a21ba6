"""One seat of a game, with agents in the seats that nobody plays."""

from collections.abc import Sequence
from contextlib import suppress

from ...domain.commands import Command
from ...domain.decisions import ROLL
from ...domain.refusal import NotUnderstood, NotYourSeat, Refused
from ...domain.text.parser import read_command
from ...domain.text.seats import SPECTATOR
from ...playtest.agents.at_the_table import table_agents
from ...playtest.agents.cast import AgentName
from ...projections.history import History
from ...session import Session
from ...session.seats import gives_faces, held_by, seat_of

_ID = "mcp turn "
_MOST_MOVES = 1_000
"""The most that agents make in a row."""


class ModelSeat:
    def __init__(
        self, session: Session, name: str, agent: AgentName = "greedy", taken: Sequence[str] = ()
    ) -> None:
        """`taken` are the seats that somebody else plays."""
        self.session = session
        self.name = session.seat(name)
        self._taken = {session.seat(it) for it in taken}
        self._agents = table_agents(session, agent, agent)
        self.notice = ""
        """What its latest command had to say besides its story."""
        self._unfinished: int | None = None
        """The turn of an `auto` that was stopped part of the way, which a retry finishes."""
        self._latest: tuple[int, str | Command] | None = None
        """The last turn that was played, with its command as it was given."""

    def act(self, command: str | Command, turn: int) -> bool:
        """Give the command, and return True, unless it was already given for this turn."""
        session, id = self.session, f"{_ID}{turn}"
        with session.history(seat=self.name) as history:
            if written := session.records_of(id, seat=self.name):
                self._require_same(history, command, turn, written[0])
                if turn != self._unfinished:
                    return False
            else:
                self._require_turn(history, turn)
            self._require_no_faces(history, command)
            try:
                self.notice = session.do(command, seat=self.name, id=id, seen=turn).notice
            except Refused as refusal:
                if refusal.played:
                    self._unfinished, self._latest = turn, (turn, command)
                raise
        self._unfinished, self._latest = None, (turn, command)
        return True

    def _require_same(self, view: History, given: str | Command, turn: int, record: int) -> None:
        """A retry may be worded otherwise, so it is read against the game that the first met."""
        if self._latest == (turn, given):
            return
        with self.session.history() as whole, suppress(Refused):
            if isinstance(given, str):
                held = held_by(view.register, self.name)
                given = read_command(given, self.session.verbs, view.at(record - 1), held)
            if given == whole.command(whole.record(record)):
                return
        raise NotUnderstood(
            f"You have already played something else as turn {turn}, so this was not done. "
            "To do it now, give the new turn number."
        )

    def _require_turn(self, history: History, turn: int) -> None:
        records = history.records
        since = (it for it in records[turn:] if it.seat == self.name and it.id.startswith(_ID))
        if not 1 <= turn <= len(records) or next(since, None):
            raise NotUnderstood(f"It is not turn {turn}, so nothing was done.")

    def _require_no_faces(self, history: History, given: str | Command) -> None:
        """Even where the GM allows a seat physical dice, a model has none."""
        if isinstance(given, str) and gives_faces(
            history, self.session.parse(given, seat=self.name)
        ):
            raise NotYourSeat(f"radlog rolls the dice here, so the only answer is: {ROLL}")

    def let_agents_play(self) -> None:
        """Agents play until this seat has a choice, or only people have. An undo stops them."""
        for _ in range(_MOST_MOVES):
            with self.session.history() as history:
                undone = history.redoable and history.redoable[-1][1] in (self.name, *self._taken)
                if self.name == SPECTATOR or undone or not self.session.playable:
                    return
                options = self._left_to_agents(history)
                if not options:
                    return
                self.session.do(self._agents(history.game.copy(), options))

    def _left_to_agents(self, history: History) -> list[Command]:
        game = history.game
        encounters = (it.options(game) for it in game.under_way())
        for group in [game.options()] if game.decision else encounters:
            held = [(seat_of(history.register, option), option) for option in group]
            if any(seat == self.name for seat, _ in held):
                return []
            if free := [option for seat, option in held if seat not in self._taken]:
                return free
        return []
