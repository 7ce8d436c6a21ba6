"""One seat of a game, with agents in the seats that nobody plays."""

from collections.abc import Sequence

from ...domain.commands import Command
from ...domain.decisions import DICE, ROLL, Answer
from ...domain.refusal import NotUnderstood, NotYourSeat
from ...domain.text.names import matches
from ...domain.text.seats import GM, SPECTATOR
from ...playtest.agents.cast import AgentName
from ...playtest.agents.live import table_agents
from ...projections.history import History
from ...session import Session
from ...session.seats import seat_of
from ...session.writer import Writer

_ID = "mcp turn "
_MOST_MOVES = 1_000
"""That agents make in a row."""


class Seat:
    def __init__(
        self, session: Session, name: str, agent: AgentName = "greedy", taken: Sequence[str] = ()
    ) -> None:
        """`taken` are the seats that somebody else plays."""
        self.session = session
        self.name = session.seat(name)
        self._taken = {session.seat(it) for it in taken}
        self._agents = table_agents(session, agent, agent)

    def act(self, command: str | Command, turn: int) -> bool:
        """Do it, unless something was already done for this turn; and say which."""
        session, id = self.session, f"{_ID}{turn}"
        with session.reading(self.name) as (log, _):
            if log.written_by(self.name, id):
                return False
            records = log.history.records
            since = (it for it in records[turn:] if it.seat == self.name and it.id.startswith(_ID))
            if not 1 <= turn <= len(records) or next(since, None):
                raise NotUnderstood(f"It is not turn {turn}, so nothing was done.")
            session.write(lambda writer: _without_faces(writer, command), self.name, id)
        return True

    def let_agents_play(self) -> None:
        """Until this seat has a choice, or only people have. What was just undone stays undone."""
        for _ in range(_MOST_MOVES):
            with self.session.reading(GM) as (log, _):
                history = log.history
                undone = history.redoable and history.redoable[-1][1] in (self.name, *self._taken)
                if self.name == SPECTATOR or undone or not log.whole:
                    return
                options = self._left_to_agents(history)
                if not options:
                    return
                self.session.do(self._agents(history.game.copy(), options))

    def _left_to_agents(self, history: History) -> list[Command]:
        game = history.game
        encounters = (game.named[name].options(game) for name in game.active)
        for group in [game.options()] if game.decision else encounters:
            held = [(seat_of(history.room, option), option) for option in group]
            if any(seat == self.name for seat, _ in held):
                return []
            if free := [option for seat, option in held if seat not in self._taken]:
                return free
        return []


def _without_faces(writer: Writer, given: str | Command) -> list[int]:
    """Even where the GM allows a seat physical dice, a model has none."""
    command, asked = writer.read(given), writer.log.history.game.decision
    gives_faces = isinstance(command, Answer) and not matches(command.choice, [ROLL])
    if gives_faces and asked and asked.topic == DICE:
        raise NotYourSeat(f"radlog rolls the dice here, so the only answer is: {ROLL}")
    return writer.do(given)
