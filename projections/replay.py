"""A game one record at a time, with the sheets as they then stood."""

from collections.abc import Iterator, Sequence
from typing import overload

from msgspec import Struct

from ..domain.aggregates import Character
from ..domain.game import Game
from ..domain.refusal import NotUnderstood
from ..domain.sheet import Sheet
from .filters import told
from .history import History
from .outline import outline
from .parts import Which, is_whole, part_of
from .sheets import sheets
from .timeline import TimelineEntry, latest_first


class Frame(Struct, frozen=True):
    entry: TimelineEntry
    sheets: list[Sheet]
    sides: dict[str, str]
    """Whose side each character is on."""


class Replay(Sequence[Frame]):
    """Steps in either direction. It applies recorded events, and never rolls or judges again."""

    def __init__(self, history: History, undone: bool, which: Which) -> None:
        self.title = ""
        """That of the chapter or span of time. It is empty for the whole game."""
        if is_whole(which):
            self.entries = list(latest_first(history, undone))[::-1]
        else:
            self.title, records, _ = part_of(history, which)
            self.entries = list(told(history, records, undone))
        self.moments = list(self._last_actions_of(history, undone))
        """For each step, the last action that stands. Steps with the same one show the same."""
        # Frames are drawn when they are asked for, by which time the game may have gone on.
        self._history = history.shared.snapshot()

    def __len__(self) -> int:
        return len(self.entries)

    @overload
    def __getitem__(self, step: int) -> Frame: ...
    @overload
    def __getitem__(self, step: slice) -> list[Frame]: ...
    def __getitem__(self, step: int | slice) -> Frame | list[Frame]:
        if isinstance(step, slice):
            return [self[one] for one in range(len(self))[step]]
        return _frame(self.entries[step], self._history.state(self.moments[step]))

    def __iter__(self) -> Iterator[Frame]:
        return self.from_step(0)

    def from_step(self, step: int) -> Iterator[Frame]:
        return self.frames(range(len(self))[step:])

    def frames(self, steps: Sequence[int]) -> Iterator[Frame]:
        games = self._history.states(self.moments[it] for it in steps)
        return map(_frame, (self.entries[it] for it in steps), games)

    def step_of(self, record: int) -> int:
        """The step that tells this record or, if none does, the next one of the replay."""
        self._history.record(record)
        later = [(it.n, step) for step, it in enumerate(self.entries) if it.n >= record]
        if not later:
            raise NotUnderstood(f"This replay ends before record {record}.")
        return min(later)[1]

    def _last_actions_of(self, history: History, undone: bool) -> Iterator[int]:
        last_action_before = outline(history).last_action_before
        for entry in self.entries:
            record = history.record(entry.n)
            # A note may have been written while an action stood that was later undone.
            yield (
                history.last_action_at(record.n)
                if undone or record.is_play
                else last_action_before(record)
            )


def _frame(entry: TimelineEntry, game: Game) -> Frame:
    sides = {who: it.side for who, it in game.named.items() if isinstance(it, Character)}
    return Frame(entry, sheets(game), sides)
