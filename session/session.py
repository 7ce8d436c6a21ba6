"""Session: a game that is open, for a prompt, a server or a chat bot."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

from msgspec import structs

from ..domain.commands import Command
from ..domain.common.live_table import NO_FACES, GivenFaces
from ..domain.dice import Dice
from ..domain.refusal import AgainstTheRules, NotUnderstood, NotYourSeat, Refused
from ..domain.table import Chooser
from ..domain.text.names import plain, tidy
from ..domain.text.seats import GM
from ..domain.values.file_tables import PageKind
from . import seats
from .autoplay import Autoplay, is_autoplay, progress
from .copying import Copier
from .deciding import decide
from .diagnostics import about, report
from .interrupts import Interrupted
from .journal import new_page, pictures_left_out, read_picture
from .links import Links
from .log import Log, write_lines
from .looking_back import Historian
from .open_game import new_id, wall_clock
from .proving import Prover
from .results import Result, result_of, say_what_is_legal
from .rulesets import ruleset
from .store.files import Place, user_path
from .store.interface import Store
from .store.memory import MemoryStore
from .store.opening import naming_damage, open_store
from .verbs import Auto, Redo, Reveal, Undo
from .viewing import Viewer
from .writer import Clock, Writer

if TYPE_CHECKING:
    from ..projections.preview import Preview
    from .recovery import Recovery
    from .scenario_files.loading import ScenarioFile

_LONGEST_ID = 200


class Session(Viewer, Historian, Prover, Copier):
    """Safe to share between threads, and to open in several processes at once.

    Every method acts and sees as `seat`. A refusal is a `Refused`, and has changed nothing
    but for the records in its `played`.
    """

    def __init__(self, store: Store, clock: Clock = wall_clock) -> None:
        super().__init__(store, clock)
        self.links = Links(self._reading)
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
        title: str = "",
        clock: Clock = wall_clock,
    ) -> Self:
        """Start a game in a new file or, with no path, in memory."""
        from .beginning import creation, loading
        from .scenario_files.loading import read_scenario

        system = ruleset(rules) if rules else None
        if scenario is not None:
            scenario = read_scenario(scenario, system)
        system = scenario.rules if scenario else system
        if system is None:
            raise NotUnderstood("A new game needs a scenario or a ruleset.")
        title = tidy(title) if title else scenario.scenario.title if scenario else ""
        first, keys = creation(system, title, None if seed is None else str(seed))
        lines = write_lines([first], 0, "", new_id(), GM, clock(), system)
        log = Log(MemoryStore(lines, keys))
        if scenario:
            loaded, *seating = loading(log.history, scenario, log.keyring().dice())
            log.append([loaded._replace(kind="setup"), *seating], (), new_id(), GM, clock())
        return cls(log.save_as(path, moving=True) if path is not None else log.store, clock)

    @classmethod
    def open(cls, path: Place, *, clock: Clock = wall_clock) -> Self:
        """Open a game, or an export for reading. The chain is checked."""
        with naming_damage(path):
            return cls(open_store(path), clock)

    @classmethod
    def import_(cls, export: Place, path: Place, *, clock: Clock = wall_clock) -> Self:
        """Make a new game from an export."""
        from .store.exports import read_export
        from .verify import check_keys

        with naming_damage(export):
            log = Log(MemoryStore(*read_export(user_path(export))))
            log.history.require_sound()
            check_keys(log.history, log.keyring())
        return cls(log.save_as(path), clock)

    @staticmethod
    def recover(damaged: Place, path: Place, *, seat: str = GM) -> Recovery:
        """Save the sound beginning of a damaged game or export as a new game."""
        from .recovery import recover

        seats.require_gm(plain(seat), "recover a game")
        return recover(damaged, path)

    def do(
        self,
        command: str | Command,
        *,
        seat: str = GM,
        faces: Sequence[int] = (),
        override: bool = False,
        id: str | None = None,
        seen: int | None = None,
    ) -> Result:
        """One command or answer. Repeating an `id` returns the first result and does nothing.

        `faces` are physical dice or, with `override`, what the GM rules that the dice show.
        With `seen`, the `records` of the status that the command was chosen from, it is refused
        if play has since moved on.
        """
        given_faces = _given_faces(faces, override)
        return self._write(lambda writer: writer.do(command, given_faces), seat, id, command, seen)

    def undo(
        self, steps: int = 1, *, to: int | None = None, seat: str = GM, id: str | None = None
    ) -> Result:
        """Take back so many actions, or all that came after record `to`."""
        return self.do(Undo(steps, to), seat=seat, id=id)

    def redo(self, steps: int = 1, *, seat: str = GM, id: str | None = None) -> Result:
        return self.do(Redo(steps), seat=seat, id=id)

    def may_undo(self, *, seat: str = GM) -> bool:
        return self._may(Undo(), seat)

    def may_redo(self, *, seat: str = GM) -> bool:
        return self._may(Redo(), seat)

    def _may(self, command: Undo | Redo, seat: str) -> bool:
        with self._reading(seat) as (log, seat):
            try:
                # Neither command rolls, so any dice will do for trying it.
                decide(log.view(seat), seat, command, Dice.seeded(""), NO_FACES)
            except Refused:
                return False
            return True

    def reveal(self, *, secret: bool = False, seat: str = GM, id: str | None = None) -> Result:
        return self.do(Reveal(secret), seat=seat, id=id)

    def auto(
        self,
        steps: int | None = None,
        *,
        agent: Chooser | None = None,
        seat: str = GM,
        id: str | None = None,
        seen: int | None = None,
    ) -> Result:
        """Let an agent play `steps` actions, or to the end of the encounter.

        Each action is saved as it is played. If a refusal or Ctrl-C stops them part of the way,
        its `played` lists their records, and a call with the same `id` plays the rest.
        """
        command = Auto(steps)
        return self._write(lambda it: Autoplay(it, command, agent).play(), seat, id, command, seen)

    def load(
        self, scenario: Place | ScenarioFile, *, seat: str = GM, id: str | None = None
    ) -> Result:
        """Bring in the content and cast of a scenario file. Typed commands never read a file."""
        from .beginning import loading
        from .scenario_files.loading import read_scenario

        notice = ""

        def load(writer: Writer) -> list[int]:
            nonlocal notice
            seats.require_gm(writer.seat, "load a file")
            file = read_scenario(scenario, self.rules)
            notice = pictures_left_out(file)
            return writer.commit(lambda keys: loading(writer.log.history, file, keys.dice()))

        result = self._write(load, seat, id)
        return structs.replace(result, notice=notice)

    def write_page(
        self,
        title: str,
        text: str = "",
        *,
        kind: PageKind = "handout",
        picture: Place | bytes | None = None,
        seat: str = GM,
        id: str | None = None,
    ) -> Result:
        """Write a page of the journal, to `show` later. `picture` is a file or its bytes."""

        def write(writer: Writer) -> list[int]:
            if picture is not None:
                seats.require_gm(writer.seat, "add a picture")
            page = new_page(kind, title, text, None if picture is None else read_picture(picture))
            return writer.do(page.command, picture=page.picture)

        return self._write(write, seat, id)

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
        from .amend.amending import Wish

        wish = Wish(n, text, insert, drop, _given_faces(faces, override), head)
        done = self._write(wish.confirm, seat, id) if confirm else None
        with self._reading_snapshot(seat) as (log, seat):
            return wish.outcome(log.history, done.story[0].n) if done else wish.preview(log, seat)

    def _write(
        self,
        work: Callable[[Writer], list[int]],
        seat: str,
        id: str | None,
        command: str | Command = "",
        seen: int | None = None,
    ) -> Result:
        """Have `work` write once for this id, and report the records that it returns."""
        if id is not None and not 0 < len(id) <= _LONGEST_ID:
            raise NotUnderstood(f"A command id has from 1 to {_LONGEST_ID} characters.")
        with self._reading(seat, to_write=True) as (log, seat):
            writer = Writer(log, self._clock, seat, id or new_id(), seen, self._give_way)
            written = log.written_by(seat, id) if id else []
            with about(game=log.store.name, seat=seat, id=writer.id):
                if written and not is_autoplay(writer, command):
                    report("repeated", records=written)
                else:
                    with self._explaining(writer, command, retry=id is not None):
                        written = work(writer)
            return result_of(log.view(seat), written)

    @contextmanager
    def _explaining(self, writer: Writer, command: str | Command, retry: bool) -> Generator[None]:
        """Whatever stops a command says what is legal, and what had been played by then."""
        log, seat, id = writer.log, writer.seat, writer.id
        try:
            yield
        except KeyboardInterrupt:
            # It may have struck between storing a record and applying it, so read them all again.
            self._log = log = Log(log.store)
            if played := tuple(log.written_by(seat, id)):
                raise Interrupted(f"Stopped. {progress(log, played, retry)}", played) from None
            raise
        except Refused as refusal:
            report("refused", refusal=type(refusal).__name__)
            if isinstance(refusal, AgainstTheRules | NotUnderstood | NotYourSeat):
                say_what_is_legal(refusal, command, log.view(seat), seat)
            if played := tuple(log.written_by(seat, id)):
                refusal.played = played
                refusal.args = (f"{str(refusal).rstrip('.')}. {progress(log, played, retry)}",)
            raise
        except Exception as error:
            if played := tuple(log.written_by(seat, id)):
                error.add_note(progress(log, played, retry))
            raise
        finally:
            self._turn.notify_all()


def _given_faces(faces: Sequence[int], override: bool) -> GivenFaces:
    if not all(type(face) is int for face in faces):
        raise NotUnderstood("Faces are whole numbers.")
    return GivenFaces(tuple(faces), "override" if override else "hand")
