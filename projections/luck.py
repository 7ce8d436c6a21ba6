"""How each player's dice fell, against what fair dice give."""

from collections import Counter
from collections.abc import Iterable
from math import erfc, sqrt

from msgspec import Struct

from ..domain.text.names import counted
from ..domain.text.seats import called
from .history import History
from .renames import seats_of_names
from .rolls import NumberedRoll

_FEWEST = 20
"""With fewer dice, the normal curve is too rough a guide."""
_NOTABLE = 0.05
_REMARKABLE = 0.001


class DiceOfOneSize(Struct, frozen=True):
    sides: int
    dice: int
    total: int
    expected: float


class Luck(Struct, frozen=True):
    seat: str
    by_hand: bool
    dice: int
    total: int
    expected: float
    chance: float | None
    """The chance that fair dice fall this far from the middle, either way. Each counts alike."""
    text: str
    sizes: tuple[DiceOfOneSize, ...]
    deviation: float
    """How far above the middle they fell, in standard deviations."""
    judgement: str
    """The part of `text` that says whether it is remarkable."""


def luck(history: History, rolls: Iterable[NumberedRoll]) -> tuple[Luck, ...]:
    """Undone rolls count, since they were rolled; a draw that was shown twice counts once."""
    thrown: dict[tuple[str, bool], dict[object, tuple[int, int]]] = {}
    seat_of = seats_of_names(history)
    for roll in rolls:
        it = roll.dice
        if it.source == "override" or it.kept:
            continue
        # A free roll is made by a seat, and a roll of play by a character.
        seat = seat_of(it.who) if history.record(roll.record).is_play else it.who
        by_hand, mix = it.source == "hand", history.phrases.in_roll(roll.record, roll.dice)
        draw = roll.number if by_hand else (it.key, mix, it.stream, it.n)
        for j, die in enumerate(zip(it.sides, it.faces, strict=False)):
            if die[0] > 1:
                thrown.setdefault((seat, by_hand), {}).setdefault((draw, j), die)
    return tuple(_judge(*row, list(dice.values()), len(thrown)) for row, dice in thrown.items())


def _judge(seat: str, by_hand: bool, dice: list[tuple[int, int]], rows: int) -> Luck:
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
    hand = " entered by hand" if by_hand else ""
    sums = _sums(dice)
    if len(sums) == 1:
        text = f"{counted(len(dice), 'die', 'dice')}{hand} {_came_to(sums[0])}. {words}"
    else:
        # One sum of unlike dice would say little, and could even contradict the judgement.
        each = "; ".join(f"{it.dice:,} d{it.sides} {_came_to(it)}" for it in sums)
        text = f"{len(dice):,} dice{hand}, each counting alike. {words} Of them, {each}."
    total, expected = sum(it.total for it in sums), sum(it.expected for it in sums)
    text, deviation = f"{called(seat)}: {text}", z / sqrt(len(dice))
    return Luck(seat, by_hand, len(dice), total, expected, chance, text, sums, deviation, words)


def _sums(dice: list[tuple[int, int]]) -> tuple[DiceOfOneSize, ...]:
    """The size that was rolled most comes first."""
    totals = Counter[int]()
    for size, face in dice:
        totals[size] += face
    counts = Counter(size for size, _ in dice).most_common()
    return tuple(DiceOfOneSize(size, n, totals[size], n * (size + 1) / 2) for size, n in counts)


def _came_to(dice: DiceOfOneSize) -> str:
    return f"came to {dice.total:,}, against {dice.expected:,.1f} expected"
