"""Judging positions, so that a choice is credited with what it changed and not with later luck."""

from collections.abc import Sequence

import numpy as np

from .rows import Floats

_BENDS = 64
"""Fixed random mixtures of the numbers, through which a linear fit can bend."""
_FORESIGHT = 0.7
"""How much of each later surprise is put down to a choice: the lambda of Schulman and others."""
_HINDSIGHT = 0.95
"""The same, for the values that are fitted."""
_MEMORY = 0.9
_RIDGE = 100.0


class Critic:
    """A ridge regression of the reward on the table's numbers, which slowly forgets old games."""

    def __init__(self, width: int, random: np.random.Generator) -> None:
        self._mixtures = random.normal(0, 1.5 / (width + 1) ** 0.5, (width, _BENDS)).astype(
            np.float32
        )
        size = width + _BENDS + 1
        self._squares, self._products = np.zeros((size, size)), np.zeros(size)
        self._fit = np.zeros(size)

    def advantages(
        self, tables: Floats, lengths: Sequence[int], rewards: Sequence[float]
    ) -> Floats:
        """How much better than expected each choice turned out, in standard deviations."""
        bends = np.maximum(tables @ self._mixtures, 0)
        inputs = np.hstack((tables, bends, np.full((len(tables), 1), 10, np.float32)))
        first = not self._fit.any()
        values = np.clip(inputs @ self._fit, 0, 1)
        targets = values + _surprises(values, lengths, rewards, 1 if first else _HINDSIGHT)
        self._squares = _MEMORY * self._squares + inputs.T @ inputs
        self._products = _MEMORY * self._products + targets @ inputs
        ridge = _RIDGE * np.eye(len(self._fit))
        self._fit = np.linalg.solve(self._squares + ridge, self._products)
        found = _surprises(np.clip(inputs @ self._fit, 0, 1), lengths, rewards, _FORESIGHT)
        return ((found - found.mean()) / (found.std() + 0.01)).astype(np.float32)


def _surprises(
    values: Floats, lengths: Sequence[int], rewards: Sequence[float], fade: float
) -> Floats:
    """For each choice, the changes of value from there to the end, the later ones fading."""
    found: list[float] = values.tolist()
    end = 0
    for length, reward in zip(lengths, rewards, strict=True):
        end, after, total = end + length, reward, 0.0
        for n in reversed(range(end - length, end)):
            total, after = after - found[n] + fade * total, found[n]
            found[n] = total
    return np.array(found, np.float32)
