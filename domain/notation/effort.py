"""Estimates the work in a roll's odds, so that too much is refused before any is done.

A step is one multiplication and addition of small weights, about a quarter of a microsecond.
The constants are fitted to timings of distribution.py, and err on the slow side.
"""

from functools import partial, reduce
from math import comb, log2
from typing import NamedTuple

from ..refusal import PastLimit
from .limits import MAX_KEPT_VALUES, MAX_STEPS, MAX_TOTALS
from .span import Span, combine, die_span, group_span, pool_span
from .tree import Brackets, Chain, Labelled, LikeDice, Negative, Node, Number, RollGroup

_STEPS_PER_TOTAL = 14


class _Size(NamedTuple):
    reach: Span
    totals: int
    bits: float  # of the largest weight
    steps: float


def check_effort(root: Node, depths: dict[LikeDice, int]) -> None:
    if estimate(root, depths) > MAX_STEPS:
        raise PastLimit(
            f"Odds may take at most {MAX_STEPS:,} steps of arithmetic, and those of {root.text} "
            "would take more. Try fewer or smaller dice."
        )


def estimate(root: Node, depths: dict[LikeDice, int]) -> float:
    size = _size(root, depths)
    return size.steps + size.totals * 6 * _product(size.bits, 64)


def _size(node: Node, depths: dict[LikeDice, int]) -> _Size:
    match node:
        case Number():
            return _Size((node.value, node.value), 1, 0, 0)
        case LikeDice():
            return _pool(node, depths[node])
        case RollGroup():
            return _group(node, depths)
        case Brackets() | Labelled():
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


def _pool(pool: LikeDice, depth: int) -> _Size:
    count, keep = pool.size, pool.selection.keep
    # A die that is cut short counts as its explosions so far and one more lowest face.
    low, high = pool_span(pool, depth + 1)
    die = pool.die
    least, most = die_span(die, depth)
    values = most - least + 1 if die.count else len(die.faces) * depth
    die_bits = depth * log2(pool.die.all_ways)
    bits = count * die_bits
    totals = _within_limit(values if keep == 1 else high - low + 1)
    steps = 2 * _storing(values, die_bits) + _storing(totals, bits)
    if len(die.explodes) > 1 or die.count:
        # Each total so far meets each value of the next face.
        steps += (
            _within_limit(values) * depth * (3 if die.count else die.sides) * _product(die_bits, 0)
        )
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


def _group(group: RollGroup, depths: dict[LikeDice, int]) -> _Size:
    sizes, keep = [_size(part, depths) for part in group.parts], group.selection.keep
    reach = group_span(group, lambda pool: pool_span(pool, depths[pool] + 1))
    if keep == len(sizes):
        if group.selection.count:
            sizes = [_Size((-1, 1), 3, it.bits, it.steps + 4 * it.totals) for it in sizes]
        return reduce(partial(_combined, "+"), sizes)
    ways, values, bits, steps = 1, 0, 0.0, 0.0
    widest = max(it.reach[1] for it in sizes) - min(it.reach[0] for it in sizes) + 1
    for it in sizes:
        steps += it.steps + ways * it.totals * (5 + keep / 4 + _product(bits, it.bits))
        values, bits = min(values + it.totals, widest), bits + it.bits
        ways = min(ways * it.totals, comb(values + keep - 1, keep), MAX_STEPS)
    totals = _within_limit(min(ways, reach[1] - reach[0] + 1))
    return _Size(reach, totals, bits, steps + 4 * ways + _storing(totals, bits))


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
