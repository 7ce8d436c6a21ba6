"""Improving a policy from its own games, by proximal policy optimisation (Schulman and others)."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ....domain.aggregates import PARTY
from ....domain.commands import Command
from ....domain.ruleset import Ruleset
from ...simulation.views import View
from .critic import Critic
from .network import HIDDEN, Choice, Places, Policy, Weights, alike, blank, forward, look, words_of
from .reading import HarmSeen, Reader
from .rows import Floats

_RATE = 0.01
_WORTH_RATE = 4.0
_INNER_RATE = 0.3
_PASSES = 2
_PARTS = 3
_CLIP = 0.25
_CURIOSITY = 0.01
_DECAY = 0.0
_MARGIN = 0.3
_LEAST_SPREAD = 0.3


class Pupil:
    """Plays one game of practice, drawing each choice by its chance, and keeps notes."""

    def __init__(self, policy: Policy, random: Random) -> None:
        self.choices: list[Choice] = []
        self.taken: list[int] = []
        self.chances: list[float] = []
        self.reward = 0.0
        self._policy, self._random, self._harm = policy, random, HarmSeen()

    def choose(self, view: View, options: Sequence[Command]) -> Command:
        if len(options) == 1:
            return options[0]
        choice = look(self._policy.reader, self._harm, view, options)
        scores = self._policy.scores(choice)
        odds = np.exp(scores - scores.max())
        running = odds.cumsum()
        taken = min(int(running.searchsorted(self._random.random() * running[-1])), len(odds) - 1)
        self.choices.append(choice)
        self.taken.append(taken)
        self.chances.append(odds[taken] / running[-1])
        return options[taken]

    def finish(self, won: bool, side: str) -> None:
        """Felling opponents counts a little, so that there is something to learn from a loss."""
        self.reward = float(won)
        if self.choices and not won:
            column = 1 if side == PARTY else 0
            first, last = (self.choices[n].rows[:, column].sum() for n in (0, -1))
            self.reward = _MARGIN * max(1 - last / first, 0) if first else 0


class _Part(NamedTuple):
    """Some choices, laid end to end."""

    choice: Choice
    owners: Places
    starts: Places
    taken: Places
    chances: Floats
    advantages: Floats


class _Standard:
    """Brings each column to a mean of 0 and a like spread. One that never varies is left out."""

    def __init__(self, sample: Floats) -> None:
        spread = sample.std(0)
        self.kept = np.flatnonzero(spread > 1e-3)
        self.mean = sample.mean(0)[self.kept]
        self.factor = 1 / np.maximum(spread[self.kept], _LEAST_SPREAD)
        self._width = len(spread)

    def of(self, numbers: Floats) -> Floats:
        return (numbers[:, self.kept] - self.mean) * self.factor

    def folded(self, weights: Floats) -> tuple[Floats, Floats]:
        """Weights and a bias that do the same to the numbers as they come."""
        whole = np.zeros((self._width, HIDDEN), np.float32)
        whole[self.kept] = weights * self.factor[:, None]
        return whole, -self.mean @ whole[self.kept]


class Learner:
    def __init__(self, rules: Ruleset, seed: str) -> None:
        self.random = Random(f"radlog expert\n{seed}")
        self.words: dict[str, int] = {}
        self._numbers = np.random.default_rng(self.random.getrandbits(64))
        self._reader = Reader(rules)
        self.weights: Weights = blank(rules)
        """For the numbers as they come. Those that are trained are for standard ones."""
        self._steps = 0

    def policy(self) -> Policy:
        return Policy(self._reader, self.weights, [*self.words])

    def learn(self, games: Sequence[Pupil], left: float) -> None:
        """`left` is the share of the training that is yet to come. The steps shrink with it."""
        games = [it for it in games if it.choices]
        choices = [choice for it in games for choice in it.choices]
        if not choices:
            return
        tables = np.array([it.table for it in choices])
        if not self._steps:
            self._begin(choices, tables)
        self._meet_words()
        advantages = self._critic.advantages(
            self._table.of(tables), [len(it.choices) for it in games], [it.reward for it in games]
        )
        taken = np.array([n for it in games for n in it.taken])
        chances = np.array([p for it in games for p in it.chances], np.float32)
        order = self._numbers.permutation(len(choices))
        parts = [
            self._part([choices[n] for n in some], taken[some], chances[some], advantages[some])
            for some in np.array_split(order, min(_PARTS, len(order)))
        ]
        for part in parts * _PASSES:
            self._step(self._gradient(part, left), _RATE * min(1, 0.1 + 1.5 * left))
        own = self._trained
        actor, target = self._row.folded(own.actor), self._row.folded(own.target)
        table = self._table.folded(own.table)
        bias = own.bias + actor[1] + target[1] + table[1]
        self.weights = own._replace(actor=actor[0], target=target[0], table=table[0], bias=bias)

    def _begin(self, choices: Sequence[Choice], tables: Floats) -> None:
        self._row = _Standard(np.vstack([it.rows for it in choices]))
        self._table = _Standard(tables)
        row, table = len(self._row.kept), len(self._table.kept)
        drawn = [
            self._numbers.normal(0, 0.5 / (n + 1) ** 0.5, (n, HIDDEN)) for n in (row, row, table)
        ]
        actor, target, whole = (it.astype(np.float32) for it in drawn)
        self._trained: Weights = self.weights._replace(actor=actor, target=target, table=whole)
        self._mean: Weights = Weights(*map(np.zeros_like, self._trained))
        self._square: Weights = self._mean
        self._critic = Critic(table, self._numbers)

    def _meet_words(self) -> None:
        phrases = [
            [self.words.setdefault(word, len(self.words)) for word in words_of(it)]
            for it in self._reader.phrases
        ]
        self._spelling = np.zeros((len(phrases), len(self.words)), np.float32)
        for n, words in enumerate(phrases):
            self._spelling[n, words] = 1
        new = _zeros(len(self.words) - len(self._trained.words))
        self._trained, self._mean, self._square = (
            it._replace(words=np.vstack((it.words, new)))
            for it in (self._trained, self._mean, self._square)
        )

    def _part(
        self, choices: list[Choice], taken: Places, chances: Floats, advantages: Floats
    ) -> _Part:
        rows, tables, actors, targets, *rest = zip(*choices, strict=True)
        sizes = np.array([*map(len, actors)])
        owners, starts = np.repeat(np.arange(len(sizes)), sizes), sizes.cumsum() - sizes
        first_rows = np.cumsum([0, *map(len, rows)])[owners]
        joined = Choice(
            self._row.of(np.concatenate(rows)),
            self._table.of(np.array(tables)),
            np.concatenate(actors) + first_rows,
            np.concatenate(targets) + first_rows,
            *map(np.concatenate, rest),
        )
        return _Part(joined, owners, starts, starts + taken, chances, advantages)

    def _gradient(self, part: _Part, left: float) -> Weights:
        choice, owners, starts, taken, chances, advantages = part
        phrases = self._spelling @ self._trained.words
        scores, setting, meaning = forward(self._trained, phrases, choice, owners)
        scores -= np.maximum.reduceat(scores, starts)[owners]
        scores -= np.log(np.add.reduceat(np.exp(scores), starts))[owners]
        now = np.exp(scores)
        ratio = now[taken] / np.maximum(chances, 1e-9)
        # A choice whose chance has already moved far enough the right way pulls no further.
        pull = np.where((ratio - 1) * np.sign(advantages) < _CLIP, ratio * advantages, 0)
        entropy = -np.add.reduceat(now * scores, starts)
        slope = -now * (pull[owners] + _CURIOSITY * left * (scores + entropy[owners]))
        slope[taken] += pull
        slope = (slope / len(starts)).astype(np.float32)[:, None]
        of_meaning, of_setting = slope * setting, slope * meaning * (1 - setting * setting)
        of_table = np.add.reduceat(of_setting, starts)
        return Weights(
            choice.rows.T @ _gathered(of_setting, choice.actors, len(choice.rows)),
            choice.rows.T @ _gathered(of_setting, choice.targets, len(choice.rows)),
            choice.table.T @ of_table,
            of_table.sum(0, keepdims=True),
            alike(choice.likeness).T @ of_meaning,
            self._spelling.T @ _gathered(of_meaning, choice.phrases, len(phrases)),
        )

    def _step(self, gradient: Weights, rate: float) -> None:
        """Adam (Kingma and Ba)."""
        self._steps += 1
        self._mean = Weights(
            *[0.9 * a + 0.1 * b for a, b in zip(self._mean, gradient, strict=True)]
        )
        self._square = Weights(
            *[0.99 * a + 0.01 * b * b for a, b in zip(self._square, gradient, strict=True)]
        )
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        outer = np.array([_WORTH_RATE] + [1] * (HIDDEN - 1), np.float32)
        rates = (*[_INNER_RATE] * 4, outer, outer)
        moved = zip(self._trained, self._mean, self._square, rates, strict=True)
        self._trained = Weights(
            *[
                it * (1 - _DECAY * rate) + rate * own * mean / (np.sqrt(square) + 1e-5)
                for it, mean, square, own in moved
            ]
        )


def _zeros(rows: int) -> Floats:
    return np.zeros((rows, HIDDEN), np.float32)


def _gathered(vectors: Floats, places: Places, size: int) -> Floats:
    """The sum of the vectors that belong to each place."""
    cells = (places[:, None] * HIDDEN + np.arange(HIDDEN)).ravel()
    sums = np.bincount(cells, vectors.ravel(), size * HIDDEN)
    return sums.reshape(size, HIDDEN).astype(np.float32)
