"""Agents playing on in a real game, for `auto` and `enemies`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from ..domain.aggregates import PARTY, Character
from ..domain.commands import Action, Command
from ..domain.common.live_table import NO_FACES
from ..domain.events import Event
from ..domain.game import Game
from ..domain.refusal import AgainstTheRules, NotUnderstood, Refused
from ..domain.table import Chooser
from ..domain.text.names import counted, listed
from ..domain.text.seats import GM
from ..projections.history import History
from .deciding import decide
from .interrupts import ctrl_c_held
from .keys import Keyring
from .log import Log
from .seats import check_seat, seat_of
from .store.codec import Draft
from .verbs import Auto, Enemies

if TYPE_CHECKING:
    from .writer import Writer

MOST_AUTO_STEPS = 10_000
_SECONDS_AT_A_TIME = 0.04


class _Tried(NamedTuple):
    """An action that was decided, and then saved unless another writer came first."""

    record: int
    events: tuple[Event, ...]
    after: Game


class Autoplay:
    """Each action is a record of its own, so that it can be undone by itself.

    Progress is read from the records that bear the command's id. So a retry with that id plays
    only what is left, in this process or another.
    """

    def __init__(
        self, writer: Writer, command: Auto | Enemies, agent: Chooser | None = None
    ) -> None:
        self._writer, self._command, self._agent = writer, command, agent
        self._steps = command.steps if isinstance(command, Auto) else None
        self._written: list[int] = []
        self._actions = 0
        self._tried: _Tried | None = None

    def play(self) -> list[int]:
        """All the records of this command, with those of any earlier try."""
        writer = self._writer
        check_seat(writer.log.history, writer.seat, self._command, NO_FACES)
        if self._steps is not None and not 1 <= self._steps <= MOST_AUTO_STEPS:
            raise NotUnderstood(f"auto plays from 1 to {MOST_AUTO_STEPS:,} actions.")
        self._count()
        if self._written and self._written[-1] != writer.log.history.last_action:
            # Play has gone another way since the earlier try, so there is nothing to finish.
            return self._written
        # An action left waiting under older rules is played again first, under no command's id.
        last, since = list[int](), monotonic()
        with ctrl_c_held() as pressed:
            while not pressed() and (step := writer.commit(self._next_action, first=False)):
                last = step
                if monotonic() - since > _SECONDS_AT_A_TIME:
                    writer.give_way()
                    since = monotonic()
        self._count()
        if not (self._written or last):
            raise self._nothing_to_play()
        return self._written or last

    def _count(self) -> None:
        log = self._writer.log
        new = log.written_by(self._writer.seat, self._writer.id)[len(self._written) :]
        self._actions += sum(log.history.record(n).kind == "action" for n in new)
        self._written += new

    def _next_action(self, keyring: Keyring) -> list[Draft]:
        self._count()
        if not self._written:
            self._writer.require_current(self._command)
        history = self._writer.log.history
        game = history.game
        if self._actions >= (self._steps or MOST_AUTO_STEPS) and not game.decision:
            return []
        if (chosen := self._choose(game)) is None:
            return []
        twin = None if game.decision else self._twin_of(history)
        draft = decide(history, self._writer.seat, chosen, keyring.dice(), NO_FACES, twin)
        self._tried = twin and _Tried(len(history.records) + 1, tuple(draft.events), twin)
        return [draft]

    def _twin_of(self, history: History) -> Game:
        """A copy of the state to play on.

        The last action's is used again, since copying gets slower as the fallen pile up.
        """
        tried, last, self._tried = self._tried, history.records[-1], None
        if tried and (tried.record, tried.events) == (last.n, last.events):
            return tried.after
        return history.game.copy()

    def _choose(self, game: Game) -> Command | None:
        """Among the options of the open decision, or else of the first encounter that has any."""
        if game.decision:
            return self._among(game, game.options())
        for encounter in game.under_way():
            if self._steps or encounter.can_end():
                options = iter(encounter.options(game))
                if self._agent or isinstance(self._command, Enemies):
                    if chosen := self._among(game, options):
                        return chosen
                elif next(options, None):
                    return self._writer.log.rules.best(game, encounter)
        return None

    def _among(self, game: Game, legal: Iterable[Command]) -> Command | None:
        if not (options := [it for it in legal if self._may_play(it)]):
            return None
        if not self._agent:
            return self._writer.log.rules.greedy(game, options)
        if (chosen := self._agent(game.copy(), options)) not in options:
            raise AgainstTheRules(f"The agent chose {chosen!r}, which is not an option.")
        return chosen

    def _may_play(self, option: Command) -> bool:
        if isinstance(self._command, Auto):
            return True
        history = self._writer.log.history
        actor = history.game.find(option.actor, Character) if isinstance(option, Action) else None
        return actor is not None and actor.side != PARTY and seat_of(history.register, option) == GM

    def _nothing_to_play(self) -> AgainstTheRules:
        game = self._writer.log.history.game
        if not game.up():
            return AgainstTheRules("No encounter is under way.")
        endless = [it.name for it in game.under_way() if not it.can_end()]
        if endless and self._command == Auto():
            return AgainstTheRules(
                f"Nobody opposes the party in {listed(endless)}, so play would never end. "
                "Say how many actions to play."
            )
        return AgainstTheRules(f"The game waits for {listed(game.up(), 'or')}.")


def is_autoplay(writer: Writer, command: str | Command) -> bool:
    """Whether it is `auto` or `enemies`.

    Only those can be left half done, and so run again under a known id.
    """
    try:
        return isinstance(writer.read(command), Auto | Enemies)
    except Refused:
        return False


def progress(log: Log, played: Sequence[int], retry: bool) -> str:
    """What a command had done when it was stopped. With `retry`, its id is known to the caller."""
    actions = sum(log.history.record(n).kind == "action" for n in played)
    records = f"records {played[0]} to {played[-1]}" if played[1:] else f"record {played[0]}"
    done = f"{counted(actions, 'action')}, in {records}" if actions else records
    again = " Repeat the command with the same id to play the rest." if retry else ""
    return f"Already played and saved: {done}.{again}"
