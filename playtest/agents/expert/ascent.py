"""The two plain tools of gradient ascent: inputs of a like size, and steps of a like size."""

import numpy as np

from .network import HIDDEN, Weights
from .rows import Floats

_LEAST_SPREAD = 0.3
_OF_A_SETTING = 0.3
_OF_A_WORD = np.array([4] + [1] * (HIDDEN - 1), np.float32)
"""The pace of each kind of weight. What a word is worth in any setting is learnt fastest."""
_PACES = (*[_OF_A_SETTING] * 4, _OF_A_WORD, _OF_A_WORD)


class Standard:
    """Brings each column to a mean of 0 and a like spread. One that never varies is left out."""

    def __init__(self, sample: Floats) -> None:
        spread = sample.std(0)
        self._kept = np.flatnonzero(spread > 1e-3)
        self._mean = sample.mean(0)[self._kept]
        self._factor = 1 / np.maximum(spread[self._kept], _LEAST_SPREAD)
        self._whole_width, self.width = len(spread), len(self._kept)

    def of(self, numbers: Floats) -> Floats:
        return (numbers[:, self._kept] - self._mean) * self._factor

    def folded(self, weights: Floats) -> tuple[Floats, Floats]:
        """Weights and a bias that do the same to the numbers as they come."""
        whole = np.zeros((self._whole_width, HIDDEN), np.float32)
        whole[self._kept] = weights * self._factor[:, None]
        return whole, -self._mean @ whole[self._kept]


class Adam:
    """Weights that climb by Kingma and Ba's method."""

    def __init__(self, weights: Weights) -> None:
        self.weights: Weights = weights
        self._means: list[Floats] = [*map(np.zeros_like, weights)]
        self._squares: list[Floats] = [*map(np.zeros_like, weights)]
        self._steps = 0

    def make_room(self, words: int) -> None:
        more = (0, words - len(self.weights.words)), (0, 0)
        self.weights = self.weights._replace(words=np.pad(self.weights.words, more))
        for moments in (self._means, self._squares):
            moments[-1] = np.pad(moments[-1], more)

    def climb(self, gradient: Weights, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        moved: list[Floats] = []
        for n, slope in enumerate(gradient):
            mean = self._means[n] = 0.9 * self._means[n] + 0.1 * slope
            square = self._squares[n] = 0.99 * self._squares[n] + 0.01 * slope * slope
            moved.append(self.weights[n] + rate * _PACES[n] * mean / (np.sqrt(square) + 1e-5))
        self.weights = Weights(*moved)
