"""How each player's dice fell, against what fair dice give."""

from collections.abc import Iterable
from math import erfc, sqrt

from msgspec import Struct

from ..domain.dice import FREE_ROLL
from ..domain.text.names import counted
from ..domain.text.seats import called
from .history import History
from .rolls import NumberedRoll

_FEWEST = 20
"""With fewer dice, the normal curve is too rough a guide."""
_NOTABLE = 0.05
_REMARKABLE = 0.001


class Luck(Struct, frozen=True):
    seat: str
    by_hand: bool
    dice: int
    total: int
    expected: float
    chance: float | None
    """That fair dice fall at least this far from the middle, either way."""
    text: str


def luck(history: History, rolls: Iterable[NumberedRoll]) -> tuple[Luck, ...]:
    """Undone rolls count, since they were rolled; a draw that was shown twice counts once."""
    thrown: dict[tuple[str, bool], dict[object, tuple[int, int]]] = {}
    for roll in rolls:
        it = roll.dice
        if it.source == "override" or it.kept:
            continue
        seat = it.who if it.purpose.endswith(FREE_ROLL) else history.room.holder(it.who)
        by_hand, mix = it.source == "hand", history.phrase_count(roll.record)
        draw = roll.number if by_hand else (it.key, mix, it.stream, it.n)
        for j, die in enumerate(zip(it.sides, it.faces, strict=False)):
            if die[0] > 1:
                thrown.setdefault((seat, by_hand), {}).setdefault((draw, j), die)
    return tuple(_judge(*row, list(dice.values()), len(thrown)) for row, dice in thrown.items())


def _judge(seat: str, by_hand: bool, dice: list[tuple[int, int]], rows: int) -> Luck:
    total, expected = sum(face for _, face in dice), sum((size + 1) / 2 for size, _ in dice)
    # Each die weighs the same, so that one d100 does not drown fifty d6.
    z = sum((face - (size + 1) / 2) / sqrt((size**2 - 1) / 12) for size, face in dice)
    chance = erfc(abs(z) / sqrt(2 * len(dice))) if len(dice) >= _FEWEST else None
    side = "high" if z > 0 else "low"
    # The more players there are, the likelier that one of them stands out.
    if chance is None:
        words = "Too few to say anything."
    elif chance * rows >= _NOTABLE:
        words = "Well within chance."
    elif chance * rows >= _REMARKABLE:
        tables = round(1 / (chance * rows))
        words = f"On the {side} side, as somebody's are at about one fair table in {tables:,}."
    else:
        words = f"Unusually {side}: fair dice do that at fewer than one table in 1,000."
    rolled = f"{counted(len(dice), 'die', 'dice')}{' entered by hand' * by_hand}"
    text = f"{called(seat)}: {rolled} came to {total:,}, against {expected:,.1f} expected. {words}"
    return Luck(seat, by_hand, len(dice), total, expected, chance, text)
