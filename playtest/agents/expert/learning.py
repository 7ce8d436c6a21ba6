"""Improving a policy from its own games, by proximal policy optimisation (Schulman and others)."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ....domain.aggregates import PARTY
from ....domain.commands import Command
from ....domain.game import Game
from ....domain.ruleset import Ruleset
from ....domain.table import Table
from ...simulation.views import View
from ..harm_seen import HarmSeen
from .ascent import Adam, Standard
from .critic import Critic
from .network import (
    HIDDEN,
    NetworkInput,
    Places,
    Policy,
    Weights,
    alike,
    back_greedy,
    blank,
    forward,
    look,
    words_of,
)
from .reading import GameReader
from .review import Review, review
from .rows import Floats

_RATE = 0.007
_PARTS, _PASSES = 3, 2
"""A lesson's choices are dealt into so many parts, and each is learnt from so many times."""
_CLIP = 0.25
_CURIOSITY = 0.015
"""A pull towards even chances, which fades as the training goes on. Unlike a reward for entropy,
it stays strong on an option that is all but given up, so that one gets another try."""
_STRAYS = 10
"""About how many choices of a game are left to chance at first. With many more, a long fight is
always lost, and all that there is to learn is never to differ from `greedy`. With far fewer, the
best of a dozen options is tried too seldom for a small gain to show."""
_MARGIN = 0.3
"""What felling every opponent would be worth, beside 1 for a win."""


class Pupil:
    """Plays one game of practice, drawing each choice by its chance, and keeps notes."""

    def __init__(self, policy: Policy, random: Random, harm: HarmSeen) -> None:
        self.choices: list[NetworkInput] = []
        self.taken: list[int] = []
        self.chances: list[float] = []
        self.moments: list[int] = []
        self.reward = 0.0
        self._policy, self._random, self._harm = policy, random, harm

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
        self.moments.append(len(view.events))
        self.chances.append(odds[taken] / running[-1])
        return options[taken]

    def finish(self, won: bool, side: str, table: Table[Game]) -> None:
        """Felling opponents counts a little, so that there is something to learn from a loss."""
        self.reward = float(won)
        if self.choices:
            self.review = review(table, self.moments)
        if self.choices and not won:
            column = 1 if side == PARTY else 0
            first, last = (self.choices[n].rows[:, column].sum() for n in (0, -1))
            self.reward = _MARGIN * max(1 - last / first, 0) if first else 0


class _Choices(NamedTuple):
    """Some choices, laid end to end."""

    choice: NetworkInput
    owners: Places
    starts: Places
    taken: Places
    chances: Floats
    advantages: Floats


class Learner:
    def __init__(self, rules: Ruleset, seed: str) -> None:
        self.random = Random(f"radlog expert\n{seed}")
        self.words: dict[str, int] = {}
        self._numbers = np.random.default_rng(self.random.getrandbits(64))
        self._reader = GameReader(rules)
        self.weights: Weights = blank(rules)
        """For the numbers as they come. Those that are trained are for standard ones."""
        self._begun = False

    def policy(self) -> Policy:
        return Policy(self._reader, self.weights, [*self.words])

    def learn(self, games: Sequence[Pupil], left: float) -> None:
        """`left` is the share of the training that is yet to come. The steps shrink with it."""
        games = [it for it in games if it.choices]
        choices = [choice for it in games for choice in it.choices]
        if not choices:
            return
        tables = np.array([it.table for it in choices])
        seen = Review(*map(np.concatenate, zip(*[it.review for it in games], strict=True)))
        if is_first := not self._begun:
            self._begin(choices, tables, seen)
        self._meet_words()
        advantages = self._critic.advantages(
            self._table.of(tables),
            seen,
            [len(it.choices) for it in games],
            [it.reward for it in games],
        )
        taken = np.array([n for it in games for n in it.taken])
        chances = np.array([p for it in games for p in it.chances], np.float32)
        order = self._numbers.permutation(len(choices))
        parts = [
            self._part([choices[n] for n in some], taken[some], chances[some], advantages[some])
            for some in np.array_split(order, min(_PARTS, len(order)))
        ]
        for part in parts * _PASSES:
            self._adam.climb(self._gradient(part, left), _RATE * min(1, 0.1 + 1.5 * left))
        own = self._adam.weights
        if is_first:
            back_greedy(own, len(choices) / len(games) / _STRAYS)
        actor, target = self._row.folded(own.actor), self._row.folded(own.target)
        table = self._table.folded(own.table)
        bias = own.bias + actor[1] + target[1] + table[1]
        self.weights = own._replace(actor=actor[0], target=target[0], table=table[0], bias=bias)

    def _begin(self, choices: Sequence[NetworkInput], tables: Floats, seen: Review) -> None:
        self._row, self._table = Standard(np.vstack([it.rows for it in choices])), Standard(tables)

        def drawn(height: int) -> Floats:
            spread = 0.5 / (height + 1) ** 0.5
            return self._numbers.normal(0, spread, (height, HIDDEN)).astype(np.float32)

        actor, target, table = map(drawn, (self._row.width, self._row.width, self._table.width))
        self._adam = Adam(self.weights._replace(actor=actor, target=target, table=table))
        self._critic = Critic(self._table.width, seen.harm, self._numbers)
        self._begun = True

    def _meet_words(self) -> None:
        phrases = [
            [self.words.setdefault(word, len(self.words)) for word in words_of(it)]
            for it in self._reader.phrases
        ]
        self._spelling = np.zeros((len(phrases), len(self.words)), np.float32)
        for n, words in enumerate(phrases):
            self._spelling[n, words] = 1
        self._adam.make_room(len(self.words))

    def _part(
        self, choices: list[NetworkInput], taken: Places, chances: Floats, advantages: Floats
    ) -> _Choices:
        rows, tables, actors, targets, *rest = zip(*choices, strict=True)
        sizes = np.array([*map(len, actors)])
        owners, starts = np.repeat(np.arange(len(sizes)), sizes), sizes.cumsum() - sizes
        first_rows = np.cumsum([0, *map(len, rows)])[owners]
        joined = NetworkInput(
            self._row.of(np.concatenate(rows)),
            self._table.of(np.array(tables)),
            np.concatenate(actors) + first_rows,
            np.concatenate(targets) + first_rows,
            *map(np.concatenate, rest),
        )
        return _Choices(joined, owners, starts, starts + taken, chances, advantages)

    def _gradient(self, part: _Choices, left: float) -> Weights:
        choice, owners, starts, taken, chances, advantages = part
        phrases = self._spelling @ self._adam.weights.words
        scores, setting, meaning = forward(self._adam.weights, phrases, choice, owners)
        scores -= np.maximum.reduceat(scores, starts)[owners]
        scores -= np.log(np.add.reduceat(np.exp(scores), starts))[owners]
        now = np.exp(scores)
        ratio = now[taken] / np.maximum(chances, 1e-9)
        # A choice whose chance has already moved far enough the right way pulls no further.
        pull = np.where((ratio - 1) * np.sign(advantages) < _CLIP, ratio * advantages, 0)
        even = 1 / np.bincount(owners)[owners]
        slope = _CURIOSITY * left * (even - now) - now * pull[owners]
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


def _gathered(vectors: Floats, places: Places, size: int) -> Floats:
    """The sum of the vectors that belong to each place."""
    cells = (places[:, None] * HIDDEN + np.arange(HIDDEN)).ravel()
    sums = np.bincount(cells, vectors.ravel(), size * HIDDEN)
    return sums.reshape(size, HIDDEN).astype(np.float32)
