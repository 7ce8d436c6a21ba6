"""A game's records, the live line through them, and the state at any point.

Every action builds on the one before it, so the actions form a tree. Undo and redo only move the
tip. A state is folded from the nearest checkpoint on its branch, never by inverse arithmetic.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import takewhile
from typing import TypeVar, cast

from ..domain.aggregates import MUTABLE
from ..domain.commands import Command
from ..domain.common.live_table import Position
from ..domain.common.retracting import Retracted
from ..domain.common.room import GameCreated, PhraseGiven, Room
from ..domain.decisions import StandingAnswerSet
from ..domain.game import Game
from ..domain.refusal import Damaged, NotUnderstood
from ..domain.ruleset import Ruleset
from ..domain.text.seats import GM
from .phrases import Phrases
from .preferences import Preferences
from .records import PLAY, Record, events_of
from .rolls import Rolls

T = TypeVar("T")

_NEAR, _FAR = 64, 1024
"""A fold leaves a checkpoint at each multiple of _FAR on its way, and at the last of _NEAR."""
# Applying an event raises one of these when it does not fit the state that it meets.
MISFITS = (
    LookupError,
    AttributeError,
    TypeError,
    ValueError,
    ArithmeticError,
    AssertionError,
    NotImplementedError,
)


class History:
    """It holds what its reader may see and nothing else, so no view needs a filter."""

    def __init__(self, rules: Ruleset, created: GameCreated) -> None:
        self.rules = rules
        self.created = created
        self.records: list[Record] = []
        self.room = Room()
        self.tip = 0
        """The last record of the live line; 0 is the empty game."""
        self.redoable: list[tuple[int, str]] = []
        """The tips that undo has left, the latest last, each with the seat that undid it."""
        self.rolls = Rolls(self.records)
        self.phrases = Phrases(self.records)
        self.indexes: dict[type, object] = {}
        """What projections keep between calls. A record that they have read may be retracted."""
        self.retracted: set[int] = set()
        self.retractions: list[int] = []
        """The same records, in the order that they were retracted."""
        self._preferences = Preferences()
        # Each of these has an entry per record number.
        self._tip_after = [0]
        self._parent = [0]
        self._depth = [0]
        empty = rules.game.under(created.house)
        self._checkpoints = {0: empty}
        self._folded, self._game = 0, empty.copy()
        self._folded_standing = self._game.standing
        """The live state's standing answers before the preferences are laid over them."""
        self._preferred = self._preferences

    @property
    def head(self) -> str:
        return self.records[-1].hash if self.records else ""

    @property
    def game(self) -> Game:
        """The live state. It is shared: change only a copy."""
        if self._folded != self.tip or self._preferred is not self._preferences:
            self._game.standing = self._folded_standing
            # Until the fold succeeds, the shared state belongs to no record.
            start, self._folded = self._folded, -1
            self._game = self._fold(self.tip, start, self._game)
            self._folded, self._preferred = self.tip, self._preferences
            self._folded_standing = self._game.standing
            self.prefer(self._game)
        return self._game

    @property
    def shared(self) -> "History":
        """A history that differs only in `private`, so that seats can share a large index."""
        return self

    @property
    def private(self) -> list[Record]:
        """The records that this reader has, and `shared` lacks."""
        return []

    @property
    def can_undo(self) -> bool:
        return bool(self.tip) and self.action(self.tip)[0].kind != "setup"

    def index(self, kind: type[T]) -> T:
        """This history's one index of that kind. It is made when first asked for."""
        if kind not in self.indexes:
            self.indexes[kind] = kind()
        return cast(T, self.indexes[kind])

    def snapshot(self) -> "History":
        """The history so far, for long work that must not hold up play. It shares nothing that
        changes, and copies only lists of references, so it is quick to make."""
        twin = copy(self)
        for name, value in vars(self).items():
            if type(value) in MUTABLE:
                setattr(twin, name, value.copy())
        twin.room, twin._game, twin.indexes = self.room.copy(), self._game.copy(), {}
        twin.rolls, twin.phrases = self.rolls.over(twin.records), self.phrases.over(twin.records)
        return twin

    def require_sound(self) -> None:
        """Refuse a game whose live line holds a record that does not fit the state before it."""
        _ = self.game

    def record(self, n: int) -> Record:
        if not 1 <= n <= len(self.records):
            raise NotUnderstood(f"There is no record {n}: they run from 1 to {len(self.records)}.")
        return self.records[n - 1]

    def at(self, n: int) -> Game:
        """A copy of the state as it stood when record `n` had just been written."""
        return self.state(self.tip_after(n), n + 1)

    def tip_after(self, n: int) -> int:
        """The last record of the line that was live when record `n` had just been written."""
        return self._tip_after[self.record(n).n]

    def state(self, tip: int, before: int | None = None) -> Game:
        """A copy of the state at `tip`, with the preferences given so far or `before` a record."""
        if tip == self._folded:
            game = self._game.copy()
            game.standing = self._folded_standing
        else:
            game = self._fold(tip, -1, self._game)
        self.prefer(game, before)
        return game

    def met_by(self, record: Record) -> Game:
        """A copy of the state in which a record's action was played."""
        return self.state(self._parent[record.n], record.first_played)

    def prefer(self, game: Game, before: int | None = None) -> None:
        """Give a state the standing answers, which are on no line, so that undo leaves them be."""
        self._preferences.lay_over(game, before)

    def rules_version(self, record: Record) -> int:
        """The version of the rules that a record was played under."""
        return self.created.rules_version if record.rules_version is None else record.rules_version

    def states(self, tips: Iterable[int]) -> Iterator[Game]:
        """The state at each tip, carried on from the one before, which it may overwrite."""
        folded, game = -1, self._game
        for tip in tips:
            folded, game = tip, self._fold(tip, folded, game)
            yield game

    def add(self, record: Record) -> None:
        kind, parent = record.kind, self.tip
        if record.to is not None:
            if not 0 <= record.to < record.n or self._tip_after[record.to] != record.to:
                raise Damaged(f"Record {record.n} returns to no action.", record.n)
            parent = record.to
        if kind in PLAY:
            self.tip = record.n
            self.redoable.clear()
        else:
            _apply([record], self.room)
            for event in record.events:
                if type(event) is PhraseGiven:
                    self.phrases.add(event, record.n)
                elif type(event) is StandingAnswerSet:
                    self._preferences = self._preferences.then(record.n, event)
                elif type(event) is Retracted:
                    self._retract(event, record)
            if kind == "undo":
                self.redoable.append((self.tip, record.seat))
            elif kind == "redo":
                del self.redoable[-1:]
            self.tip = parent
        self.records.append(record)
        self._tip_after.append(self.tip)
        self._parent.append(parent)
        self._depth.append(self._depth[parent] + 1)

    def line(self, tip: int | None = None) -> Iterator[int]:
        """The records that make up the state at `tip`, latest first. By default, the live line."""
        n = self.tip if tip is None else tip
        while n:
            yield n
            n = self._parent[n]

    def action(self, tip: int) -> list[Record]:
        """The action that ends at `tip`, with its answers, but nothing from before an interlude."""
        records: list[Record] = []
        for n in self.line(tip):
            records.append(self.records[n - 1])
            if records[-1].kind != "more" or self.records[self._parent[n] - 1].interlude:
                break
        return records[::-1]

    def before(self, tip: int) -> int:
        """The tip as it was before the action that ends at `tip`: where undo returns."""
        return self._tip_after[self.action(tip)[0].n - 1]

    def command(self, record: Record) -> Command | None:
        """A record's command, unless it is sealed from this reader or unknown to these rules."""
        if record.has_seal and not (record.sealed or record.events):
            return None  # Format 1 left the name of such a command in the open.
        try:
            return self.rules.decode_command(record.command_json())
        except NotUnderstood:
            return None

    def parent(self, n: int) -> int:
        """The record whose state record `n` met."""
        return self._parent[n]

    def steps(self, tip: int | None = None, after: int = 0) -> list[list[Record]]:
        """Each command of a line with its answers, in order. An amendment is several."""
        steps: list[list[Record]] = []
        for n in reversed(list(takewhile(after.__lt__, self.line(tip)))):
            if not (steps and steps[-1][-1].waits):
                steps.append([])
            steps[-1].append(self.records[n - 1])
        return steps

    def step(self, tip: int) -> list[Record]:
        """The command that record `tip` gives or answers, with its answers up to there."""
        records = [self.records[tip - 1]]
        while (n := self._parent[records[0].n]) and self.records[n - 1].waits:
            records.insert(0, self.records[n - 1])
        return records

    def position(self, tip: int | None = None) -> Position:
        """The action that waits for an answer at `tip`."""
        records = self.step(self.tip if tip is None else tip)
        command = self.rules.decode_command(records[0].command_json())
        return Position(self.met_by(records[0]), command, *events_of(records))

    def _retract(self, event: Retracted, by: Record) -> None:
        for n in event.records:
            record = self.records[n - 1] if 0 < n < by.n else None
            if not (record and record.is_words and by.seat in (GM, record.seat)):
                raise Damaged(f"Record {by.n} retracts what it cannot.", by.n)
            self.records[n - 1] = record.emptied()
            self.retracted.add(n)
            self.retractions.append(n)

    def _fold(self, tip: int, folded: int, game: Game) -> Game:
        """Carry `game` on from record `folded` if that lies on the way, or else start afresh."""
        ahead: list[Record] = []
        n, records, parent, checkpoints = tip, self.records, self._parent, self._checkpoints
        while n != folded and n not in checkpoints:
            ahead.append(records[n - 1])
            n = parent[n]
        if n != folded:
            game = checkpoints[n].copy()
        ahead.reverse()
        start, depth = 0, self._depth[n]
        stops = range(_NEAR - depth % _NEAR, len(ahead) + 1, _NEAR)
        for end in stops:
            if end == stops[-1] or (depth + end) % _FAR == 0:
                _apply(ahead[start:end], game)
                start, checkpoints[ahead[end - 1].n] = end, game.copy()
        _apply(ahead[start:], game)
        return game


def _apply(records: Iterable[Record], state: Game | Room) -> None:
    for record in records:
        try:
            for event in record.events:
                event.apply_in(state)
        except MISFITS as error:
            message = f"Record {record.n} does not fit the game before it ({error!r})."
            raise Damaged(message, record.n) from error
