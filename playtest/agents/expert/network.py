"""Scoring options one by one, so that a policy fits any names and any size of cast.

An option's words add up to a vector, and its actor, its target and the whole table to another.
Its score is their product, on top of a head start for what `greedy` would do.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....domain.commands import Command
from ....domain.ruleset import Ruleset
from ...simulation.views import View
from ..harm_seen import HarmSeen
from .reading import ACTOR, PHRASE, TARGET, VERB, GameReader, Phrase
from .rows import Floats, columns, scaled

Places = NDArray[np.intp]

HIDDEN = 24
LIKENESSES = ("greedy's actor", "greedy's target", "greedy's phrase", "greedy's choice")
"""Words that an option has for what it shares with the one that `greedy` would take."""
_HEAD_START = 2.0
"""Before any training, the odds of greedy's choice against all the others together."""
_BITS = np.array([1, 2, 4, 0])
_ALIKE = np.array([[n & 1, n >> 1 & 1, n >> 2 & 1, n >> 3] for n in range(16)], np.float32)


class NetworkInput(NamedTuple):
    """What the network is given: one choice, or many laid end to end."""

    rows: Floats
    table: Floats
    """The encounter's row, the sum of the party's who stand, and the sum of the foes'."""
    actors: Places
    targets: Places
    phrases: Places
    likeness: Places
    """A bit for each of LIKENESSES."""
    prior: Floats


class Weights(NamedTuple):
    actor: Floats
    target: Floats
    table: Floats
    bias: Floats
    likeness: Floats
    words: Floats


def look(
    reader: GameReader, harm: HarmSeen, view: View, options: Sequence[Command]
) -> NetworkInput:
    usual = options.index(view.rules.greedy(view.game, options))
    raw, encounter, parts = reader.read(view.game, view.events, harm, options)
    rows = scaled(raw)
    table = np.concatenate((rows[encounter], (rows[:, :2].T @ rows).ravel()))
    likeness = (parts == parts[usual]) @ _BITS
    likeness[usual] = 15
    # Each verb is as likely as another, however many ways there are of using it.
    verbs = parts[:, VERB]
    ways = np.bincount(verbs)
    prior = -np.log(ways[verbs], dtype=np.float32)
    prior[usual] = np.log(_HEAD_START * np.count_nonzero(ways))
    return NetworkInput(
        rows, table, parts[:, ACTOR], parts[:, TARGET], parts[:, PHRASE], likeness, prior
    )


def back_greedy(weights: Weights, odds: float) -> None:
    """Lengthen the head start of greedy's choice to these odds, in every setting."""
    weights.likeness[-1, 0] += np.log(max(odds / _HEAD_START, 1))


def words_of(phrase: Phrase) -> Phrase:
    """A phrase of several details is also a word itself."""
    return (*phrase, ", ".join(phrase[1:])) if phrase[2:] else phrase


def alike(likeness: Places) -> Floats:
    return _ALIKE[likeness]


def forward(
    weights: Weights, phrases: Floats, choice: NetworkInput, owners: Places | None = None
) -> tuple[Floats, Floats, Floats]:
    """The scores, and the two vectors behind each. `owners` gives each option's choice."""
    table = choice.table @ weights.table + weights.bias
    setting = (choice.rows @ weights.actor)[choice.actors]
    setting += (choice.rows @ weights.target)[choice.targets]
    setting += table if owners is None else table[owners]
    np.tanh(setting, out=setting)
    setting[:, 0] = 1  # What a word is worth in any setting.
    meaning = phrases[choice.phrases] + (_ALIKE @ weights.likeness)[choice.likeness]
    return np.einsum("ij,ij->i", setting, meaning) + choice.prior, setting, meaning


class Policy:
    """Weights that are ready to play. A word that they have never met counts for nothing."""

    def __init__(self, reader: GameReader, weights: Weights, words: Sequence[str]) -> None:
        self.reader = reader
        self._weights = weights
        self._places = {word: place for place, word in enumerate(words)}
        self._phrases = np.zeros((0, HIDDEN), np.float32)

    def scores(self, choice: NetworkInput) -> Floats:
        if new := self.reader.phrases[len(self._phrases) :]:
            self._phrases = np.vstack((self._phrases, *map(self._meaning, new)))
        return forward(self._weights, self._phrases, choice)[0]

    def _meaning(self, phrase: Phrase) -> Floats:
        known = [self._places[it] for it in words_of(phrase) if it in self._places]
        return self._weights.words[known].sum(0)


class Player:
    """A policy's part in one game."""

    def __init__(self, policy: Policy, harm: HarmSeen | None = None) -> None:
        self._policy, self._harm = policy, harm or HarmSeen()

    def choose(self, view: View, options: Sequence[Command]) -> Command:
        if len(options) == 1:
            return options[0]
        choice = look(self._policy.reader, self._harm, view, options)
        return options[int(self._policy.scores(choice).argmax())]


def packed(weights: Weights) -> tuple[bytes, ...]:
    return tuple([it.astype("<f4").tobytes() for it in weights])


def blank(rules: Ruleset, words: int = 0) -> Weights:
    """With these, greedy's choice has the best score."""
    width = len(columns(rules))
    heights = width, width, 3 * width, 1, len(LIKENESSES), words
    return Weights(*[np.zeros((it, HIDDEN), np.float32) for it in heights])


def unpacked(
    rules: Ruleset, names: Sequence[str], words: Sequence[str], data: Sequence[bytes]
) -> Policy:
    if names != columns(rules):
        raise ValueError(f"it was trained on another version of {rules.title}, so train it again")
    shapes = blank(rules, len(words))
    if [*map(len, data)] != [it.nbytes for it in shapes]:
        raise ValueError("its weights are not of the right size")
    weights = Weights(*[np.frombuffer(it, "<f4").reshape(-1, HIDDEN) for it in data])
    if not all(np.isfinite(it).all() for it in weights):
        raise ValueError("some of its weights are not numbers")
    return Policy(GameReader(rules), weights, words)
