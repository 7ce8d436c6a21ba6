"""A game's records, the actions among them that stand, and the state at any point.

Every action builds on the one before it, so the actions form a tree, and the current branch is
those that stand. Undo and redo only change which action is the last. A state is folded from the
nearest checkpoint on its branch, never by inverse arithmetic.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import takewhile
from typing import TypeVar, cast

from ..domain.aggregates import MUTABLE
from ..domain.commands import Command
from ..domain.common.live_table import Position
from ..domain.common.register import GameCreated, PhraseGiven, Register
from ..domain.common.retracting import Retracted
from ..domain.decisions import StandingAnswerSet
from ..domain.game import Game
from ..domain.refusal import MISFITS, Damaged, NotUnderstood
from ..domain.ruleset import Ruleset
from ..domain.text.seats import GM
from .phrases import Phrases
from .preferences import Preferences
from .records import PLAY, Record, events_of
from .rolls import Rolls

T = TypeVar("T")

_NEAR, _FAR = 64, 1024
"""A fold leaves a checkpoint at each multiple of _FAR on its way, and at the last of _NEAR."""


class History:
    """It holds what its reader may see and nothing else, so no view needs a filter."""

    def __init__(self, rules: Ruleset, created: GameCreated) -> None:
        self.rules = rules
        self.created = created
        self.records: list[Record] = []
        self.register = Register()
        self.last_action = 0
        """The last record of the current branch; 0 is the empty game."""
        self.redoable: list[tuple[int, str]] = []
        """The last record of each undone action, the latest last, with the seat that undid it."""
        self.rolls = Rolls(self.records)
        self.phrases = Phrases(self.records)
        self.indexes: dict[type, object] = {}
        """What projections keep between calls. A record that they have read may be retracted."""
        self.retracted: set[int] = set()
        self.retractions: list[int] = []
        """The same records, in the order that they were retracted."""
        self._preferences = Preferences()
        # Each of these has an entry per record number.
        self._last_action_at = [0]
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
        if self._folded != self.last_action or self._preferred is not self._preferences:
            self._game.standing = self._folded_standing
            # Until the fold succeeds, the shared state belongs to no record.
            start, self._folded = self._folded, -1
            self._game = self._fold(self.last_action, start, self._game)
            self._folded, self._preferred = self.last_action, self._preferences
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
        return bool(self.last_action) and self.action(self.last_action)[0].kind != "setup"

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
        twin.register, twin._game, twin.indexes = self.register.copy(), self._game.copy(), {}
        twin.rolls, twin.phrases = self.rolls.over(twin.records), self.phrases.over(twin.records)
        return twin

    def require_sound(self) -> None:
        """Refuse a game whose current branch has a record that does not fit the state before."""
        _ = self.game

    def record(self, n: int) -> Record:
        if not 1 <= n <= len(self.records):
            raise NotUnderstood(f"There is no record {n}: they run from 1 to {len(self.records)}.")
        return self.records[n - 1]

    def at(self, n: int) -> Game:
        """A copy of the state as it stood when record `n` had just been written."""
        return self.state(self.last_action_at(n), n + 1)

    def last_action_at(self, n: int) -> int:
        """What `last_action` was when record `n` had just been written."""
        return self._last_action_at[self.record(n).n]

    def state(self, last_action: int, before: int | None = None) -> Game:
        """A copy of the state after an action, with the preferences so far or `before` a record."""
        if last_action == self._folded:
            game = self._game.copy()
            game.standing = self._folded_standing
        else:
            game = self._fold(last_action, -1, self._game)
        self.prefer(game, before)
        return game

    def met_by(self, record: Record) -> Game:
        """A copy of the state in which a record's action was played."""
        return self.state(self._parent[record.n], record.first_played)

    def prefer(self, game: Game, before: int | None = None) -> None:
        """Give a state the standing answers, which are kept apart so that undo leaves them be."""
        self._preferences.lay_over(game, before)

    def rules_version(self, record: Record) -> int:
        """The version of the rules that a record was played under."""
        return self.created.rules_version if record.rules_version is None else record.rules_version

    def states(self, last_actions: Iterable[int]) -> Iterator[Game]:
        """The state after each action, carried on from the one before, which it may overwrite."""
        folded, game = -1, self._game
        for last_action in last_actions:
            folded, game = last_action, self._fold(last_action, folded, game)
            yield game

    def add(self, record: Record) -> None:
        kind, parent = record.kind, self.last_action
        if record.to is not None:
            if not 0 <= record.to < record.n or self._last_action_at[record.to] != record.to:
                raise Damaged(f"Record {record.n} returns to no action.", record.n)
            parent = record.to
        if kind in PLAY:
            self.last_action = record.n
            self.redoable.clear()
        else:
            _apply([record], self.register)
            for event in record.events:
                if type(event) is PhraseGiven:
                    self.phrases.add(event, record.n)
                elif type(event) is StandingAnswerSet:
                    self._preferences = self._preferences.then(record.n, event)
                elif type(event) is Retracted:
                    self._retract(event, record)
            if kind == "undo":
                self.redoable.append((self.last_action, record.seat))
            elif kind == "redo":
                del self.redoable[-1:]
            self.last_action = parent
        self.records.append(record)
        self._last_action_at.append(self.last_action)
        self._parent.append(parent)
        self._depth.append(self._depth[parent] + 1)

    def branch(self, last_action: int | None = None) -> Iterator[int]:
        """The records that lead to an action, latest first. By default, those that now stand."""
        n = self.last_action if last_action is None else last_action
        while n:
            yield n
            n = self._parent[n]

    def action(self, last_action: int) -> list[Record]:
        """The action that ends here, with its answers, but nothing from before an interlude."""
        records: list[Record] = []
        for n in self.branch(last_action):
            records.append(self.records[n - 1])
            if records[-1].kind != "more" or self.records[self._parent[n] - 1].interlude:
                break
        return records[::-1]

    def before(self, last_action: int) -> int:
        """Where undo returns to from the action that ends here."""
        return self._last_action_at[self.action(last_action)[0].n - 1]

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

    def steps(self, last_action: int | None = None, after: int = 0) -> list[list[Record]]:
        """Each command of a branch with its answers, in order. An amendment is several."""
        steps: list[list[Record]] = []
        for n in reversed(list(takewhile(after.__lt__, self.branch(last_action)))):
            if not (steps and steps[-1][-1].waits):
                steps.append([])
            steps[-1].append(self.records[n - 1])
        return steps

    def step(self, last_action: int) -> list[Record]:
        """The command that this record gives or answers, with its answers up to there."""
        records = [self.records[last_action - 1]]
        while (n := self._parent[records[0].n]) and self.records[n - 1].waits:
            records.insert(0, self.records[n - 1])
        return records

    def position(self, last_action: int | None = None) -> Position:
        """The action that waits for an answer now, or did after `last_action`."""
        records = self.step(self.last_action if last_action is None else last_action)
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

    def _fold(self, last_action: int, folded: int, game: Game) -> Game:
        """Carry `game` on from record `folded` if that lies on the way, or else start afresh."""
        ahead: list[Record] = []
        n, records, parent, checkpoints = last_action, self.records, self._parent, self._checkpoints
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


def _apply(records: Iterable[Record], state: Game | Register) -> None:
    for record in records:
        try:
            for event in record.events:
                event.apply_in(state)
        except MISFITS as error:
            message = f"Record {record.n} does not fit the game before it ({error!r})."
            raise Damaged(message, record.n) from error
