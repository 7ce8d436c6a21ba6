"""Playing a recorded action again, from another state, on its own dice and answers."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct, structs

from ...domain.common.amendments import Amended
from ...domain.common.live_table import NO_FACES, Hand, LiveTable
from ...domain.decisions import NO, DecisionAnswered, DecisionRequested
from ...domain.dice import Dice, DiceRolled
from ...domain.game import Game
from ...domain.table import Draw
from ...projections.history import History
from ...projections.records import Record
from ...projections.rolls import Roll

T = TypeVar("T")


class Supply(Struct, frozen=True):
    """Where the dice come from that the recorded action did not roll."""

    dice: tuple[Dice, Dice]
    behind: Callable[[Roll], Dice | None]
    """The dice that gave an earlier roll, if they are at hand."""
    lost: Container[int] = ()
    """Actions that no passing could save. The dice of those vain passes are in no record."""
    stands_in: bool = False


def stand_ins() -> Supply:
    """For a preview, which must not show what the real dice would do."""
    dice = Dice.seeded("a preview")
    return Supply(dice, lambda _: dice[0], stands_in=True)


class _Recorded(Dice):
    """Gives recorded faces back. Whether their key gives them is checked elsewhere."""

    def __init__(self) -> None:
        super().__init__(0, b"")
        self._faces: dict[tuple[str, int | None], tuple[int, ...]] = {}

    def add(self, roll: DiceRolled) -> None:
        self.key = self.key or roll.key or 0
        self._faces[roll.stream, roll.n] = roll.faces

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        faces = self._faces.get((stream, n), ())
        return faces[j] if j < len(faces) else super().face(stream, n, j, sides)


def recorded(records: Sequence[Record]) -> Supply:
    """For running these records again, with or without their keys."""
    opened, secret = _Recorded(), _Recorded()
    kept: dict[str, _Recorded] = {}
    lost: set[int] = set()
    for record in records:
        for event, sealed in record.marked():
            if type(event) is Amended:
                lost.update(event.lost)
            elif type(event) is DiceRolled and event.n is not None:
                dice = secret if sealed else opened
                (kept.setdefault(event.kept, _Recorded()) if event.kept else dice).add(event)
    return Supply((opened, secret), lambda roll: kept.get(roll.number), lost)


def hand_of(record: Record) -> Hand:
    return Hand(record.sealed.faces, record.sealed.source) if record.sealed else NO_FACES


class _CannotKeep(Exception):
    pass


class Retake(LiveTable[Game]):
    """Only the `last` action of a game may stop for a decision; others must go on."""

    def __init__(
        self,
        game: Game,
        history: History,
        step: Sequence[Record],
        supply: Supply,
        hand: Hand = NO_FACES,
        last: bool = False,
    ) -> None:
        super().__init__(game.copy(), *supply.dice, hand, history.rules.greedy)
        self._history, self._supply, self._last = history, supply, last
        self._rolls = [roll for record in step for roll in history.rolls.of(record)]
        events = (event for record in step for event in record.events)
        self._answers = [it for it in events if isinstance(it, DecisionAnswered)]
        self.new_dice = False

    def throw(self, who: str, purpose: str, how: Callable[[Draw], T], secret: bool = False) -> T:
        secret = secret or self._screened
        stream = f"{who}\n{'secret ' * secret}{purpose}"
        roll = next((it for it in self._rolls if it.dice.stream == stream), None)
        if roll:
            self._rolls.remove(roll)
        if self._faces:
            return super().throw(who, purpose, how, secret)
        if roll:
            with suppress(_CannotKeep):
                return self._keep(roll, how)
        self.new_dice = True
        return super().throw(who, purpose, how, secret)

    def _keep(self, roll: Roll, how: Callable[[Draw], T]) -> T:
        """A further die, or one of another size, comes from the same draw, as after an undo."""
        old, first = roll.dice, self._history.rolls.original(roll)
        sides: list[int] = []
        faces: list[int] = []

        def draw(size: int) -> int:
            j = len(faces)
            if old.sides[j : j + 1] == (size,):
                faces.append(old.faces[j])
            elif old.n is not None and (dice := self._supply.behind(first)):
                faces.append(dice.face(old.stream, old.n, j, size))
                self.new_dice = True
            else:
                raise _CannotKeep
            sides.append(size)
            return faces[-1]

        result = how(draw)
        if faces:
            kept = structs.replace(old, sides=tuple(sides), faces=tuple(faces), kept=first.number)
            (self.seal if roll.secret else self.emit)(kept)
        return result

    def _choose(self, request: DecisionRequested) -> str:
        for answer in self._answers:
            asked = (answer.who, answer.topic) == (request.who, request.topic)
            if asked and answer.choice in request.choices:
                self._answers.remove(answer)
                return answer.choice
        if self._last and not self._rolls:
            self._waits = True
            return super()._choose(request)
        # Where there is a way to decline, nothing is spent that its owner did not offer.
        return NO if NO in request.choices else super()._choose(request)
