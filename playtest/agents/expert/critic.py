"""Judging positions, so that a choice is credited with what it changed and not with luck."""

from collections.abc import Sequence

import numpy as np

from .ascent import Standard
from .review import KINDS_OF_LUCK, Review
from .rows import Floats

_BENDS = 64
"""Fixed random mixtures of the numbers, through which a linear fit can bend."""
_FORESIGHT = 0.8
"""How much of each later surprise is put down to a choice: the lambda of Schulman and others."""
_HINDSIGHT = 0.95
"""The same, for the values that are fitted."""
_STRESS_ON_HARM = 4
"""Without it the fit would go by the count of hits, and rate a weak blow as high as a strong."""
_MEMORY = 0.9
_RIDGE = 100.0


class _Regression:
    """A ridge regression that slowly forgets old games."""

    def __init__(self, width: int) -> None:
        self._squares, self._products = np.zeros((width, width)), np.zeros(width)
        self.fit: Floats = np.zeros(width)

    def add(self, inputs: Floats, targets: Floats) -> None:
        self._squares = _MEMORY * self._squares + inputs.T @ inputs
        self._products = _MEMORY * self._products + targets @ inputs
        self.fit = np.linalg.solve(self._squares + _RIDGE * np.eye(len(self.fit)), self._products)


class Critic:
    """Fits the reward to the table's numbers and the true harm, and its surprises to the dice."""

    def __init__(self, width: int, harm: Floats, random: np.random.Generator) -> None:
        self._harm = Standard(harm)
        width += self._harm.width
        mixtures = random.normal(0, 1.5 / (width + 1) ** 0.5, (width, _BENDS))
        self._mixtures = mixtures.astype(np.float32)
        self._value, self._luck = _Regression(width + _BENDS + 1), _Regression(KINDS_OF_LUCK)

    def advantages(
        self, tables: Floats, seen: Review, lengths: Sequence[int], rewards: Sequence[float]
    ) -> Floats:
        """How much better than expected each choice turned out, in standard deviations."""
        known = np.hstack((tables, _STRESS_ON_HARM * self._harm.of(seen.harm)))
        bends = np.maximum(known @ self._mixtures, 0)
        inputs = np.hstack((known, bends, np.full((len(tables), 1), 10, np.float32)))
        ends = np.cumsum(lengths) - 1

        def judged() -> tuple[Floats, Floats]:
            """The value at each choice, and its change by the next."""
            values = np.clip(inputs @ self._value.fit, 0, 1).astype(np.float32)
            after = np.roll(values, -1)
            after[ends] = rewards
            return values, after - values

        values, surprises = judged()
        fade = _HINDSIGHT if self._value.fit.any() else 1
        self._value.add(inputs, values + _onwards(surprises, lengths, fade))
        values, surprises = judged()
        # No choice can sway a die, so taking out what the dice explain takes out only noise.
        luck = seen.luck * (0.5 + 8 * values * (1 - values))[:, None]
        self._luck.add(luck, surprises)
        found = _onwards(surprises - luck @ self._luck.fit, lengths, _FORESIGHT)
        return (found - found.mean()) / (found.std() + 0.01)


def _onwards(surprises: Floats, lengths: Sequence[int], fade: float) -> Floats:
    """For each choice, the sum from there to the end of its game, the later ones fading."""
    sums: list[float] = surprises.tolist()
    end = 0
    for length in lengths:
        end += length
        for n in reversed(range(end - length, end - 1)):
            sums[n] += fade * sums[n + 1]
    return np.array(sums, np.float32)
