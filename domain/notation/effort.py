"""Estimates the work in a roll's odds, so that too much is refused before any is done.

A step is one multiplication and addition of small weights, about a quarter of a microsecond.
The constants are fitted to timings of distribution.py, and err on the slow side.
"""

from math import log2
from typing import NamedTuple

from ..refusal import PastLimit
from .limits import MAX_KEPT_VALUES, MAX_STEPS, MAX_TOTALS
from .span import Span, combine, pool_span
from .tree import Brackets, Chain, Negative, Node, Number, Pool

_STEPS_PER_TOTAL = 14


class _Size(NamedTuple):
    reach: Span
    totals: int
    bits: float  # of the largest weight
    steps: float


def check_effort(root: Node, depths: dict[Pool, int]) -> None:
    if estimate(root, depths) > MAX_STEPS:
        raise PastLimit(
            f"Odds may take at most {MAX_STEPS:,} steps of arithmetic, and those of {root.text} "
            "would take more. Try fewer or smaller dice."
        )


def estimate(root: Node, depths: dict[Pool, int]) -> float:
    size = _size(root, depths)
    return size.steps + size.totals * 6 * _product(size.bits, 64)


def _size(node: Node, depths: dict[Pool, int]) -> _Size:
    match node:
        case Number():
            return _Size((node.value, node.value), 1, 0, 0)
        case Pool():
            return _pool(node, depths[node])
        case Brackets():
            return _size(node.inner, depths)
        case Negative():
            (low, high), totals, bits, steps = _size(node.inner, depths)
            return _Size((-high, -low), totals, bits, steps + _storing(totals, bits))
        case Chain():
            size = _size(node.first, depths)
            for sign, part in node.rest:
                size = _combined(sign, size, _size(part, depths))
            return size


def _combined(sign: str, left: _Size, right: _Size) -> _Size:
    low, high = combine(sign, left.reach, right.reach)
    pairs, bits = left.totals * right.totals, left.bits + right.bits
    totals = _within_limit(min(pairs, high - low + 1))
    steps = pairs * _product(left.bits, right.bits) + _storing(totals, bits)
    return _Size((low, high), totals, bits, left.steps + right.steps + steps)


def _pool(pool: Pool, depth: int) -> _Size:
    count, keep = pool.size, pool.keep
    # A die that is cut short counts as its explosions so far and one more lowest face.
    low, high = pool_span(pool, depth + 1)
    values = len(pool.die.faces) * depth
    die_bits = depth * log2(pool.die.all_ways)
    bits = count * die_bits
    totals = _within_limit(values if keep == 1 else high - low + 1)
    steps = 2 * _storing(values, die_bits) + _storing(totals, bits)
    if 1 < keep == count:
        steps += totals * (values + 2) * 0.7 * _product(bits, die_bits + 20)
    elif keep == 1 < count:
        steps += values * (_STEPS_PER_TOTAL * 2 + _product(bits / 2, bits / 2))
    elif keep < count:
        if values > MAX_KEPT_VALUES:
            raise PastLimit(
                f"Odds of keeping several dice allow a die at most {MAX_KEPT_VALUES} values, "
                f"explosions included, and those of {pool.text} have more."
            )
        steps += values * totals * keep * (keep + 10) / 6 * _product(bits, keep * die_bits / 4)
        steps += values * count * (3 * keep + count / 2) * _product(bits, 0)
    return _Size((low, high), totals, bits, steps)


def _product(left_bits: float, right_bits: float) -> float:
    """The steps in multiplying two weights and adding the result to a third."""
    return 1 + (left_bits + right_bits) / 1_500 + left_bits * right_bits / 120_000


def _storing(totals: int, bits: float) -> float:
    return totals * (_STEPS_PER_TOTAL + bits / 300)


def _within_limit(totals: int) -> int:
    if totals > MAX_TOTALS:
        raise PastLimit(
            f"Odds cover at most {MAX_TOTALS:,} different totals, and this roll could have more."
        )
    return totals
