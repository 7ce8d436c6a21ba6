"""Playing something once for each way that its new dice could fall. No real die is looked at."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from random import Random
from typing import Generic, NamedTuple, TypeVar

from ...domain.dice import DiceSource
from ...projections.history import History
from ...projections.rolls import NumberedRoll
from ..keys import Keyring
from .retaking import Supply

T = TypeVar("T")

_MOST_TRIALS, _FEWEST_TRIALS = 400, 10
_ACTIONS_TO_SPEND = 20_000

_Draw = tuple[int | None, int, str, int | None, int]
"""A die's key, how many phrases it takes in, its stream, its roll and its place in that roll."""
_Span = tuple[Fraction, Fraction]
"""Where between 0 and 1 a draw is known to lie. A face is its draw, scaled to the die."""
_ANYWHERE = Fraction(0), Fraction(1)


class Ways(NamedTuple, Generic[T]):
    results: list[tuple[Fraction, T]]
    """Each with its chance."""
    trials: int
    """How many were sampled, if there were too many ways to go through them all."""


class UnknownDice:
    """Knows of each draw only what the log has shown of it."""

    def __init__(self, history: History, keyring: Keyring, keys: Sequence[int] = (0, 0)) -> None:
        """`keys` are those that new open and secret rolls would use. Key 0 has shown nothing."""
        self._history, self._keyring, self._keys = history, keyring, keys
        self._spans: dict[_Draw, _Span] = {}
        self._choose: Callable[[_Span, int], int] = _at_random(Random(0))

    def ways(self, play: Callable[[Supply], T], actions: int) -> Ways[T]:
        """The more `actions` there are to play again, the fewer ways are tried."""
        most = max(_FEWEST_TRIALS, min(_MOST_TRIALS, _ACTIONS_TO_SPEND // max(actions, 1)))
        if results := self._every_way(play, most):
            return Ways(results, 0)
        self._choose = _at_random(Random(0))
        return Ways([(Fraction(1, most), self._play(play)) for _ in range(most)], most)

    def _every_way(self, play: Callable[[Supply], T], most: int) -> list[tuple[Fraction, T]]:
        """The list is empty if there are more than `most` ways."""
        results: list[tuple[Fraction, T]] = []
        waiting: list[tuple[int, ...]] = [()]
        path: tuple[int, ...] = ()
        depth, chance = 0, Fraction(1)

        def choose(span: _Span, sides: int) -> int:
            nonlocal path, depth, chance
            if depth == len(path):
                faces = _faces(span, sides)
                if len(waiting) <= most:
                    waiting.extend((*path, other) for other in faces[1:])
                path += (faces[0],)
            face, depth = path[depth], depth + 1
            low, high = _narrowed(span, face, sides)
            chance *= (high - low) / (span[1] - span[0])
            return face

        self._choose = choose
        while waiting:
            if len(results) + len(waiting) > most:
                return []
            path, depth, chance = waiting.pop(), 0, Fraction(1)
            result = self._play(play)
            results.append((chance, result))
        return results

    def _play(self, play: Callable[[Supply], T]) -> T:
        self._spans = {}
        opened, secret = (_Imagined(self, key, None) for key in self._keys)
        return play(Supply((opened, secret), self._behind))

    def _behind(self, roll: NumberedRoll) -> DiceSource | None:
        key = roll.dice.key
        if key is None or self._keyring.secret(key) is None:
            return None
        return _Imagined(self, key, self._history.phrases.in_roll(roll.record, roll.dice))

    def face(self, key: int, phrases: int | None, stream: str, n: int, j: int, sides: int) -> int:
        if phrases is None:
            phrases = self._history.phrases.in_draw(key, stream, n)
        draw = key, phrases, stream, n, j
        span = self._spans.get(draw) or self._shown_span(draw)
        faces = _faces(span, sides)
        face = faces[0] if len(faces) == 1 else self._choose(span, sides)
        self._spans[draw] = _narrowed(span, face, sides)
        return face

    def _shown_span(self, draw: _Draw) -> _Span:
        span = _ANYWHERE
        for face, sides in self._shown.get(draw, ()):
            span = _narrowed(span, face, sides)
        # Only a forged log shows faces that no one draw could give.
        return span if span[0] < span[1] else _ANYWHERE

    @cached_property
    def _shown(self) -> dict[_Draw, list[tuple[int, int]]]:
        history, shown = self._history, defaultdict[_Draw, list[tuple[int, int]]](list)
        for roll in history.rolls:
            it, first = roll.dice, history.rolls.original(roll)
            phrases = history.phrases.in_roll(first.record, first.dice)
            for j, die in enumerate(zip(it.faces, it.sides, strict=False)):
                shown[it.key, phrases, it.stream, it.n, j].append(die)
        return shown


class _Imagined(DiceSource):
    def __init__(self, unknown: UnknownDice, key: int, phrases: int | None) -> None:
        self.key = self._key = key
        self._unknown, self._phrases = unknown, phrases

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        return self._unknown.face(self._key, self._phrases, stream, n, j, sides)


def _at_random(random: Random) -> Callable[[_Span, int], int]:
    def choose(span: _Span, sides: int) -> int:
        low, high = span
        return floor((low + (high - low) * Fraction(random.random())) * sides) + 1

    return choose


def _faces(span: _Span, sides: int) -> range:
    return range(floor(span[0] * sides) + 1, ceil(span[1] * sides) + 1)


def _narrowed(span: _Span, face: int, sides: int) -> _Span:
    return max(span[0], Fraction(face - 1, sides)), min(span[1], Fraction(face, sides))
