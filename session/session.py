"""Session: a game that is open, for a prompt, a server or a chat bot."""

import secrets
import time
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Self

from msgspec import Struct

from ..domain.commands import Command
from ..domain.common.live_table import Hand
from ..domain.events import Event
from ..domain.refusal import AgainstTheRules, NotUnderstood, NotYourSeat, Refused
from ..domain.table import Chooser
from ..domain.text.names import plain
from ..domain.text.seats import GM
from ..projections import sheets
from ..projections.history import History
from ..projections.preview import Preview
from ..projections.sheets import Status
from ..projections.timeline import Entry, tell
from . import seats
from .amend.amending import Wish
from .autoplay import Autoplay
from .beginning import creation, loading
from .diagnostics import report
from .forking import forked
from .log import Log, write_lines
from .recovery import Recovery, recover
from .rulesets import ruleset
from .scenario_files.loading import ScenarioFile, read_scenario
from .store.exports import read_export
from .store.files import Place, user_path
from .store.interface import Store
from .store.memory import MemoryStore
from .store.opening import create_store, naming_damage, open_store
from .verbs import Auto, Redo, Reveal, Undo
from .verify import check_keys
from .viewing import Viewer
from .writer import Clock, Writer

_MOST_LEGAL = 50
_LONGEST_ID = 200


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


class Result(Struct, frozen=True):
    """What a command did, as its seat may see it."""

    events: tuple[Event, ...]
    story: tuple[Entry, ...]
    digest: str
    head: str


class Session(Viewer):
    """Safe to share between threads, and to open in several processes at once.

    Every method acts and sees as `seat`. A refusal is a `Refused`, and has changed nothing.
    """

    def __init__(self, store: Store, clock: Clock = wall_clock) -> None:
        super().__init__(store)
        self._clock = clock
        report(
            "opened", game=store.name, rules=self.rules.id, records=len(self._log.history.records)
        )

    @classmethod
    def new(
        cls,
        path: Place | None,
        *,
        scenario: Place | ScenarioFile | None = None,
        rules: str | None = None,
        seed: str | int | None = None,
        clock: Clock = wall_clock,
    ) -> Self:
        """Start a game in a new file or, with no path, in memory."""
        system = ruleset(rules) if rules else None
        if scenario is not None:
            scenario = read_scenario(scenario, system)
        system = scenario.rules if scenario else system
        if system is None:
            raise NotUnderstood("A new game needs a scenario or a ruleset.")
        title = scenario.scenario.title if scenario else ""
        first, keys = creation(system, title, None if seed is None else str(seed))
        lines = write_lines([first], 0, "", _new_id(), GM, clock(), len(system.upcasts))
        log = Log(MemoryStore(lines, keys))
        if scenario:
            loaded, *seating = loading(log.history, scenario, log.keyring().dice())
            log.append([loaded._replace(kind="setup"), *seating], (), _new_id(), GM, clock())
        return cls(_saved(log, path) if path is not None else log.store, clock)

    @classmethod
    def open(cls, path: Place, *, clock: Clock = wall_clock) -> Self:
        """Open a game, or an export for reading. The chain is checked."""
        with naming_damage(path):
            return cls(open_store(path), clock)

    @classmethod
    def import_(cls, export: Place, path: Place, *, clock: Clock = wall_clock) -> Self:
        """Make a new game from an export."""
        with naming_damage(export):
            log = Log(MemoryStore(*read_export(user_path(export))))
            log.history.require_sound()
            check_keys(log.history, log.keyring())
        return cls(_saved(log, path), clock)

    @staticmethod
    def recover(damaged: Place, path: Place, *, seat: str = GM) -> Recovery:
        """Save the sound beginning of a damaged game or export as a new game."""
        seats.require_gm(plain(seat), "recover a game")
        return recover(damaged, path)

    def backup(self, path: Place, *, seat: str = GM) -> Status:
        """Copy the game as it now stands, keys and all, to a new one."""
        with self.reading(seat) as (log, seat):
            seats.require_gm(seat, "make a backup, as it holds the keys")
            _saved(log, path).close()
            return sheets.status(log.history)

    # Playing

    def do(
        self,
        command: str | Command,
        *,
        seat: str = GM,
        faces: Sequence[int] = (),
        override: bool = False,
        id: str | None = None,
    ) -> Result:
        """One command or answer. Repeating an `id` returns the first result and does nothing.

        `faces` are physical dice or, with `override`, what the GM rules that the dice show.
        """
        hand = _hand(faces, override)
        return self.write(lambda writer: writer.do(command, hand), seat, id)

    def undo(self, *, seat: str = GM, id: str | None = None) -> Result:
        return self.do(Undo(), seat=seat, id=id)

    def redo(self, *, seat: str = GM, id: str | None = None) -> Result:
        return self.do(Redo(), seat=seat, id=id)

    def reveal(self, *, secret: bool = False, seat: str = GM, id: str | None = None) -> Result:
        return self.do(Reveal(secret), seat=seat, id=id)

    def auto(
        self,
        steps: int | None = None,
        *,
        agent: Chooser | None = None,
        seat: str = GM,
        id: str | None = None,
    ) -> Result:
        """Let an agent play `steps` actions, or to the end of the encounter."""
        return self.write(lambda writer: Autoplay(writer, Auto(steps), agent).play(), seat, id)

    def load(
        self, scenario: Place | ScenarioFile, *, seat: str = GM, id: str | None = None
    ) -> Result:
        """Bring in the content and cast of a scenario file. Typed commands never read a file."""

        def load(writer: Writer) -> list[int]:
            seats.require_gm(writer.seat, "load a file")
            file = read_scenario(scenario, self.rules)
            return writer.commit(lambda keys: loading(writer.log.history, file, keys.dice()))

        return self.write(load, seat, id)

    # Changing the past

    def amend(
        self,
        n: int,
        text: str | None = None,
        *,
        insert: bool = False,
        drop: bool = False,
        confirm: bool = False,
        faces: Sequence[int] = (),
        override: bool = False,
        head: str | None = None,
        seat: str = GM,
        id: str | None = None,
    ) -> Preview:
        """Replace action `n`, insert one before it, or drop it. Only a preview unless `confirm`.

        Given the preview's `head`, it is refused if the game has since moved on.
        """
        wish = Wish(n, text, insert, drop, _hand(faces, override), head)
        with self.reading(seat) as (log, seat):
            if not confirm:
                return wish.preview(log, seat)
            done = self.write(wish.confirm, seat, id)
            return wish.outcome(log.history, done.story[0].n)

    def fork(self, path: Place, *, at: int | None = None, seat: str = GM) -> Status:
        """Make a new game, with keys of its own, from this one as it stood after record `at`."""
        with self.reading(seat) as (log, seat):
            fork = forked(log, seat, at, _new_id(), self._clock())
            _saved(fork, path).close()
            return sheets.status(fork.history)

    # The one way to write, which the methods above share

    def write(self, work: Callable[[Writer], list[int]], seat: str, id: str | None) -> Result:
        """Have `work` write once for this id, and report the records that it returns."""
        if id is not None and not 0 < len(id) <= _LONGEST_ID:
            raise NotUnderstood(f"A command id has from 1 to {_LONGEST_ID} characters.")
        with self.reading(seat) as (log, seat):
            written = log.written_by(seat, id) if id else []
            try:
                written = written or work(Writer(log, self._clock, seat, id or _new_id()))
            except (AgainstTheRules, NotUnderstood, NotYourSeat) as refusal:
                _say_what_is_legal(refusal, log.view(seat), seat)
                raise
            self._turn.notify_all()
            view = log.view(seat)
            records = [view.record(n) for n in written]
            latest = written[-1] == len(view.records)
            return Result(
                events=tuple(event for record in records for event in record.events),
                story=tuple(tell(record, view.rolls) for record in records),
                digest=(view.game if latest else view.at(written[-1])).digest(),
                head=records[-1].hash,
            )


def _new_id() -> str:
    return secrets.token_hex(8)


def _hand(faces: Sequence[int], override: bool) -> Hand:
    if not all(type(face) is int for face in faces):
        raise NotUnderstood("Faces are whole numbers.")
    return Hand(tuple(faces), "override" if override else "hand")


def _saved(log: Log, path: Place) -> Store:
    return create_store(path, list(log.lines()), log.keyring().held())


def _say_what_is_legal(refusal: Refused, view: History, seat: str) -> None:
    options = islice(seats.options(view, seat), _MOST_LEGAL)
    refusal.legal = refusal.legal or tuple(option.text for option in options)
