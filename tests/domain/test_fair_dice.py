"""Seeded chi-squared tests, each of which fair dice fail about once in a million seeds."""

from collections import Counter
from functools import cache
from itertools import product
from math import sqrt

import pytest

from radlog.domain.dice import Dice

KEY = b"a key for the tests"
SIZES = (*range(2, 21), 24, 30, 66, 100, 1000)
ROLLS = 6_000
_OTHERS = {
    "another character": lambda n: _dice().face("Bo\nattack", n, 0, 2**32),
    "another purpose": lambda n: _dice().face("Ada\ndamage", n, 0, 2**32),
    "the next roll": lambda n: _dice().face("Ada\nattack", n + 1, 0, 2**32),
    "the next die": lambda n: _dice().face("Ada\nattack", n, 1, 2**32),
    "a phrase": lambda n: _dice("salt").face("Ada\nattack", n, 0, 2**32),
}


@cache
def _dice(*phrases):
    return Dice(1, KEY, phrases)


@cache
def _draws(other):
    return [_OTHERS[other](n) - 1 for n in range(ROLLS)]


def _is_chance(counts, expected, freedom):
    """Neither too uneven nor too even, by Wilson and Hilferty's approximation."""
    statistic = sum((counts[cell] - due) ** 2 / due for cell, due in expected.items())
    spread = 2 / (9 * freedom)
    return abs(((statistic / freedom) ** (1 / 3) - 1 + spread) / sqrt(spread)) < 4.9


@pytest.mark.parametrize("sides", SIZES)
def test_a_die_is_uniform_and_tells_nothing_of_another_stream(sides):
    faces = [_dice().face("Ada\nattack", n, 0, sides) for n in range(ROLLS)]
    assert set(faces) <= set(range(1, sides + 1))
    assert _is_chance(Counter(faces), dict.fromkeys(range(1, sides + 1), ROLLS / sides), sides - 1)
    # Large dice are compared in bands, so that each cell expects a dozen rolls or more.
    bands = min(sides, 20)
    mine = [(face - 1) * bands // sides for face in faces]
    for other in _OTHERS:
        theirs = [(draw * sides >> 32) * bands // sides for draw in _draws(other)]
        rows, columns = Counter(mine), Counter(theirs)
        expected = {(a, b): rows[a] * columns[b] / ROLLS for a, b in product(rows, columns)}
        pairs = Counter(zip(mine, theirs, strict=True))
        assert _is_chance(pairs, expected, (bands - 1) ** 2), other


def test_these_tests_would_notice_a_loaded_die():
    loaded = Counter(min(_dice().face("Ada\nattack", n, 0, 20) + 1, 20) for n in range(ROLLS))
    assert not _is_chance(loaded, dict.fromkeys(range(1, 21), ROLLS / 20), 19)
