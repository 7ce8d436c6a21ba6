"""The half of a Session that only reads."""

import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from threading import Condition
from typing import TYPE_CHECKING, Self, overload

from msgspec import Struct

from ..domain.commands import Command
from ..domain.game import Game
from ..domain.notation import Odds
from ..domain.refusal import BadFile, Damaged, Refused
from ..domain.ruleset import Ruleset
from ..domain.sheet import Sheet
from ..domain.text.completion import complete
from ..domain.text.parser import Verbs, expected, read_command
from ..domain.text.seats import GM, SPECTATOR
from ..projections import sheets
from ..projections.abandoned import AbandonedLine, abandoned
from ..projections.audit import GameAudit, audit_game
from ..projections.history import MISFITS, History
from ..projections.preview import Preview
from ..projections.records import Record
from ..projections.roll_audit import RollAudit, audit_roll
from ..projections.sheets import GameStatus
from ..projections.timeline import TimelineEntry, tell
from ..projections.why import Why, why
from . import seats
from .amend.what_if import checked, read_house_rules, what_if
from .diagnostics import report
from .keys import Keyring
from .log import Log
from .party import as_toml, party_of
from .scenario_files.loading import ScenarioFile, check_scenario
from .seats import Option
from .snapshots import Snapshots
from .store.codec import Key
from .store.exports import as_json_lines, write_export
from .store.files import Place, new_file, user_path
from .store.interface import Store
from .verbs import vocabulary
from .verify import Verification, verify

if TYPE_CHECKING:
    from eventsourcing.application import NotificationLog

_POLL_SECONDS = 0.2


class HashedRecord(Struct, frozen=True):
    hash: str
    """SHA-256 of the hash before it and `public`."""
    public: str


class Viewer:
    """Every method sees as `seat`, through a history that holds nothing else."""

    def __init__(self, store: Store) -> None:
        try:
            self._log = Log(store)
        except BaseException:
            store.close()
            raise
        self._turn = Condition()
        self._closed = False
        self._snapshots = Snapshots(self._held)

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._log.store.close()
            self._turn.notify_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def rules(self) -> Ruleset:
        return self._log.rules

    @property
    def verbs(self) -> Verbs:
        """Every command of this game, by its verb."""
        return vocabulary(self.rules)

    @property
    def playable(self) -> bool:
        """False for a player's export, which lacks the secrets that the rules need."""
        return self._log.whole

    def verbs_of(self, seat: str) -> Verbs:
        """The commands that this seat may give."""
        with self._reading(seat) as (log, seat):
            room = log.history.room
            return {verb: it for verb, it in self.verbs.items() if seats.may_give(room, seat, it)}

    def seat(self, typed: str) -> str:
        """A seat's proper name."""
        with self._reading(typed) as (_, seat):
            return seat

    # Looking

    def options(self, *, seat: str = GM) -> list[Option]:
        with self._reading(seat) as (log, seat):
            return list(seats.options(log.view(seat), seat))

    def complete(self, text: str, *, seat: str = GM) -> list[str]:
        """The words that could finish the last one of a half-typed command."""
        with self._reading(seat) as (log, seat):
            view, verbs = log.view(seat), self.verbs_of(seat)
            held = seats.held_by(view.room, seat)
            return complete(text, lambda done: expected(done, verbs, view.game, held))

    def parse(self, text: str, *, seat: str = GM) -> Command:
        """The command that `do` would take this text for."""
        with self.history(seat=seat) as view:
            held = seats.held_by(view.room, self.seat(seat))
            return read_command(text, self.verbs, view.game, held)

    def odds(self, dice: str, *, seat: str = GM) -> Odds:
        """The exact odds of typed dice in this game, whose `@fields` they may read."""
        with self.history(seat=seat) as view:
            game, held = view.game.copy(), seats.held_by(view.room, self.seat(seat))
        return game.odds(dice, held)

    def status(self, *, seat: str = GM) -> GameStatus:
        with self._reading(seat) as (log, seat):
            return sheets.status(log.view(seat))

    def state(self, *, at: int | None = None, seat: str = GM) -> Game:
        """A copy of the aggregates, now or just after record `at`."""
        with self._reading(seat) as (log, seat):
            return _game(log.view(seat), at).copy()

    def sheet(self, who: str, *, at: int | None = None, seat: str = GM) -> Sheet:
        with self._reading(seat) as (log, seat):
            return sheets.sheet(_game(log.view(seat), at), who)

    def sheets(self, *, at: int | None = None, seat: str = GM) -> list[Sheet]:
        with self._reading(seat) as (log, seat):
            return sheets.sheets(_game(log.view(seat), at))

    def replay_with(
        self, house: str | os.PathLike[str] | Mapping[str, object], *, seat: str = GM
    ) -> Preview:
        """Which recorded outcomes these house rules, or those of a file, would have changed."""
        with self._at_leisure(seat) as (log, seat):
            seats.require_gm(seat, "replay under other rules, as that shows hidden numbers")
            log.require_whole()
            if isinstance(house, str | os.PathLike):
                return what_if(
                    log.history, log.keyring(), read_house_rules(log.history, user_path(house))
                )
            return what_if(log.history, log.keyring(), checked(log.history, house))

    def abandoned(self, *, seat: str = GM) -> list[AbandonedLine]:
        """The lines of play that undo and amend have left behind."""
        with self._at_leisure(seat) as (log, seat):
            return abandoned(log.view(seat))

    def records(self, *, after: int = 0, seat: str = GM) -> list[Record]:
        with self._reading(seat) as (log, seat):
            return log.view(seat).records[max(after, 0) :]

    def records_of(self, id: str, *, seat: str = GM) -> list[int]:
        """The numbers of the records that this seat's command of that `id` has written."""
        with self._reading(seat) as (log, seat):
            return [*log.written_by(seat, id)]

    def story(self, records: Iterable[int], *, seat: str = GM) -> list[TimelineEntry]:
        """These records, in sentences."""
        with self.history(seat=seat) as view:
            return [tell(view.record(n), view.rolls) for n in records]

    def chain(self, *, after: int = 0, most: int | None = None) -> list[HashedRecord]:
        """The bytes from which anybody can work the hashes out. They hold no secret."""
        with self._reading(SPECTATOR) as (log, _):
            lines = islice(log.store.lines(max(after, 0)), most and max(most, 0))
            return [HashedRecord(it.hash, bytes(it.public).decode()) for it in lines]

    def feed(self, *, after: int | None = None, seat: str = GM) -> Iterator[TimelineEntry]:
        """Every record after `after` (by default, from now on), as it comes, until closing."""
        with self._reading(seat) as (log, seat):
            start = len(log.history.records) if after is None else max(after, 0)
        return self._follow(start, seat)

    def notification_log(self, *, seat: str = GM) -> "NotificationLog":
        """The records as a notification log, which the eventsourcing library's tools can follow."""
        from .notifications import GameNotificationLog

        name = self.seat(seat)
        return GameNotificationLog(lambda: self.history(seat=name))

    def export(self, path: Place, *, with_keys: bool = False, seat: str = GM) -> GameStatus:
        """Write the records to a new file. A player's has only the sealed parts that are theirs."""
        with self._at_leisure(seat) as (log, seat):
            if with_keys:
                seats.require_gm(seat, "export the keys")
            keys = log.keyring().held() if with_keys else ()
            write_export(user_path(path), _exported(log, seat, keys))
            return sheets.status(log.view(seat))

    def export_bytes(self, *, seat: str = GM) -> bytes:
        """What `export` would write, with no file and never a key."""
        with self._at_leisure(seat) as (log, seat):
            return b"".join(_exported(log, seat))

    def party(
        self, path: Place | None = None, *, with_secrets: bool = False, seat: str = GM
    ) -> ScenarioFile:
        """The party as it now stands, as a scenario and, given a path, as a new TOML file.

        Secret trackers and the GM's notes on allies are left out, unless `with_secrets`.
        """
        with self._at_leisure(seat) as (log, seat):
            seats.require_gm(seat, "write out the party")
            if not log.whole:
                raise BadFile("This copy holds only what players see. Use the GM's game.")
            tables = party_of(log.history, log.view(SPECTATOR), with_secrets)
        if path is not None:
            with new_file(user_path(path)) as file:
                file.write(as_toml(tables).encode())
        return check_scenario("party", tables, self.rules)

    # Settling a dispute

    def verify(self, *, receipt: str | None = None, seat: str = GM) -> Verification:
        """Opening has checked the chain; this checks the dice and, for the GM, the rules."""
        with self._at_leisure(seat) as (log, seat):
            view, keys = log.view(seat), log.keyring().held() if seat == GM else ()
            found = verify(view, Keyring(view.room, keys), log.whole and seat == GM, receipt)
        facts = {"ok": found.ok, "record": found.record, "proven": found.proven}
        report("verified", game=log.store.name, seat=seat, **facts)
        return found

    @overload
    def audit(self, roll: None = None, *, seat: str = GM) -> GameAudit: ...
    @overload
    def audit(self, roll: str | int, *, seat: str = GM) -> RollAudit: ...
    def audit(self, roll: str | int | None = None, *, seat: str = GM) -> GameAudit | RollAudit:
        """All about one roll, such as 7 or "s2", or what a sceptic would ask of the whole game."""
        with self.snapshot(seat=seat) as view:
            return audit_game(view) if roll is None else audit_roll(view, str(roll))

    def why(self, who: str, field: str, *, seat: str = GM) -> Why:
        """The events and rolls behind a value on a sheet."""
        with self._at_leisure(seat) as (log, seat):
            return why(log.view(seat), who, field, log.whole and seat == GM)

    # For a host that draws views of its own

    @contextmanager
    def history(self, *, seat: str = GM) -> Generator[History]:
        """All that the seat may see, to be read and never changed, and only inside the block.

        No other thread can read or write meanwhile, so several calls see the same game.
        """
        with self._reading(seat) as (log, seat):
            yield log.view(seat)

    @contextmanager
    def snapshot(self, *, seat: str = GM) -> Generator[History]:
        """Like `history`, for long work. Others play on meanwhile, and it shows none of that."""
        with self._at_leisure(seat) as (log, seat):
            yield log.view(seat)

    def read_ahead(self) -> None:
        """Work out now what the first command, and a player's first look, would wait for."""
        with self._reading(GM) as (log, _):
            log.read_ahead()

    @contextmanager
    def _held(self) -> Generator[None]:
        with self._turn:
            if self._closed:
                raise BadFile("The session is closed.")
            yield

    @contextmanager
    def _reading(self, seat: str) -> Generator[tuple[Log, str]]:
        """The log, up to date and held still, and the seat's proper name."""
        with self._held():
            self._log.catch_up()
            try:
                yield self._log, self._log.history.room.seat(seat)
            except MISFITS as error:
                _blame_a_forgery(self._log, error)
                raise

    @contextmanager
    def _at_leisure(self, seat: str) -> Generator[tuple[Log, str]]:
        """Like `_reading`, but with a snapshot of the log, and without the lock."""
        with self._reading(seat) as (live, seat):
            log = self._snapshots.lend(live)
        try:
            yield log, seat
        except Refused:
            self._snapshots.keep(log)
            raise
        except MISFITS as error:
            _blame_a_forgery(log, error)
            raise
        # Anything else, such as Ctrl-C, may have left an index half made.
        self._snapshots.keep(log)

    def _follow(self, after: int, seat: str) -> Iterator[TimelineEntry]:
        while True:
            with self._turn:
                if not self._closed:
                    self._log.catch_up()
                view = self._log.view(seat)
                new = [tell(it, view.rolls) for it in view.records[after:]]
                if not new:
                    if self._closed:
                        return
                    # Another process cannot wake us, so look again soon in any case.
                    self._turn.wait(_POLL_SECONDS)
            after += len(new)
            yield from new


def _exported(log: Log, seat: str, keys: Iterable[Key] = ()) -> Iterator[bytes]:
    lines = log.lines(seat=seat)
    return as_json_lines(lines, log.pictures(lines), keys)


def _game(view: History, at: int | None) -> Game:
    return view.game if at is None else view.at(at)


def _blame_a_forgery(log: Log, error: Exception) -> None:
    """Forged events can make a state that no rule expects. In a sound game, the fault is ours."""
    verification = verify(log.history, log.keyring(), log.whole, None)
    if not verification.ok:
        # The verification's own words are left out, as they may quote a secret.
        n = verification.record or 0
        raise Damaged(f"Record {n} does not verify, and the rules cannot go on.", n) from error
    if not verification.rerun:
        raise BadFile("These rules cannot work with what the game holds.") from error
