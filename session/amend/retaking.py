"""Playing a recorded action again, from another state, on its own dice and answers."""

from collections.abc import Callable, Container, Sequence

from msgspec import Struct, structs

from ...domain.common.amendments import Amended
from ...domain.common.live_table import NO_FACES, GivenFaces, LiveTable
from ...domain.decisions import DICE, NO, DecisionRequested
from ...domain.dice import Dice, DiceRolled, DiceSource, RollInProgress
from ...domain.game import Game
from ...domain.table import Recording
from ...projections.history import History
from ...projections.records import Record, events_of
from ...projections.rolls import NumberedRoll


class Supply(Struct, frozen=True):
    """Where the dice come from that the recorded action did not roll."""

    dice: tuple[DiceSource, DiceSource]
    behind: Callable[[NumberedRoll], DiceSource | None]
    """The dice that gave an earlier roll, if they are at hand."""
    lost: Container[int] = ()
    """These actions were lost even after passes, whose dice are therefore in no record."""


class _LoggedDraws(DiceSource):
    """Stands for a key by the faces that the log has of it. They are proven elsewhere."""

    def __init__(self) -> None:
        self.key = 0
        self._faces: dict[tuple[str, int | None], tuple[int, ...]] = {}

    def add(self, roll: DiceRolled) -> None:
        self.key = self.key or roll.key
        self._faces[roll.stream, roll.n] = roll.faces

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        faces = self._faces.get((stream, n), ())
        return faces[j] if j < len(faces) else Dice(0, b"").face(stream, n, j, sides)


def recorded(records: Sequence[Record]) -> Supply:
    """The new dice of these records as they were logged, which needs none of their keys."""
    opened, secret = _LoggedDraws(), _LoggedDraws()
    kept: dict[str, _LoggedDraws] = {}
    lost: set[int] = set()
    for record in records:
        for event, sealed in record.marked():
            if type(event) is Amended:
                lost.update(event.lost)
            elif type(event) is DiceRolled and event.n is not None:
                dice = secret if sealed else opened
                (kept.setdefault(event.kept, _LoggedDraws()) if event.kept else dice).add(event)
    return Supply((opened, secret), lambda roll: kept.get(roll.number), lost)


def faces_given_in(record: Record) -> GivenFaces:
    return GivenFaces(record.sealed.faces, record.sealed.source) if record.sealed else NO_FACES


class Retake(LiveTable[Game]):
    """Only the `last` action of a game may stop for a decision; others must go on."""

    def __init__(
        self,
        game: Game,
        history: History,
        step: Sequence[Record],
        supply: Supply,
        given_faces: GivenFaces = NO_FACES,
        last: bool = False,
    ) -> None:
        super().__init__(game.copy(), *supply.dice, given_faces, history.rules.greedy)
        self._history, self._supply, self._last = history, supply, last
        rolls = (roll for record in step for roll in history.rolls.of(record))
        kept = (structs.replace(it.dice, kept=it.dice.kept or it.number) for it in rolls)
        events, sealed = events_of(step)
        events = [next(kept) if type(it) is DiceRolled else it for it in events]
        if step and step[0].interlude:  # It is now played as an action of its own.
            events, sealed = events[1:-2], ()
        self.recording = self._recording = Recording(events, self._behind, sealed)
        self.new_dice = False
        self._open: DecisionRequested | None = None

    def stop_at(self, question: DecisionRequested) -> None:
        """Leave open the question that the action waited on, even one for a face."""
        self._open = question

    def _behind(self, roll: DiceRolled) -> DiceSource | None:
        """A further die, or one of another size, comes from the same draw, as after an undo."""
        self.new_dice = True
        return self._supply.behind(self._history.rolls.find(roll.kept))

    def _make(self, throw: RollInProgress) -> None:
        if self._faces and not throw.needs_no_dice():
            # Given faces take the place of the recorded ones.
            self._recording.take(throw.stream)
            self._make_anew(throw)
        elif not self._recording.repeat(throw):
            if (asked := self._open) and (asked.topic, asked.who) == (DICE, throw.who):
                self._waits = self._by_hand = True
                self._faces.extend(asked.faces)
                self._open = None
            self.new_dice = True
            self._make_anew(throw)

    def _choose(self, request: DecisionRequested) -> str:
        is_open = self._open and (self._open.who, self._open.topic) == (request.who, request.topic)
        if is_open or (self._last and not self._recording.rolls):
            self._waits = True
            return super()._choose(request)
        # Where there is a way to decline, nothing is spent that its owner did not offer.
        return NO if NO in request.choices else super()._choose(request)
