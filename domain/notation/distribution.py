"""Works out how likely each total of a roll is."""

# icepool ships no type information, and what can be inferred is partial.
# pyright: reportMissingTypeStubs=false, reportUnknownMemberType=false
# pyright: reportUnknownArgumentType=false

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, cast

import icepool
from icepool.evaluator import SumEvaluator

from .contract import Odds
from .effort import check_effort
from .explosions import chance_survives, cut_depths, die_mean
from .odds import odds_of
from .tree import OPERATIONS, Brackets, Chain, Die, Negative, Node, Number, Pool


class _Part(NamedTuple):
    die: icepool.Die[Any]
    cut: bool  # whether an explosion in it was cut short
    mean: Fraction | None  # the true mean, where it is known


def odds_of_tree(root: Node, target: int | None, succeeds: Callable[[int], bool]) -> Odds:
    depths = cut_depths(root)
    check_effort(root, depths)
    part = _part(root, depths)
    return odds_of(
        part.die,
        None if target is None else succeeds,
        exact_mean=False if part.mean is None else part.mean,
        exact_chance=target is not None and chance_survives(root, depths, target),
    )


def _part(node: Node, depths: dict[Pool, int]) -> _Part:
    match node:
        case Number():
            return _counted(icepool.Die([node.value]), cut=False)
        case Pool():
            return _pool(node, depths[node])
        case Brackets():
            return _part(node.inner, depths)
        case Negative():
            die, cut, mean = _part(node.inner, depths)
            return _Part(-die, cut, None if mean is None else -mean)
        case Chain():
            part = _part(node.first, depths)
            for sign, other in node.rest:
                part = _combined(sign, part, _part(other, depths))
            return part


def _combined(sign: str, left: _Part, right: _Part) -> _Part:
    die, cut = OPERATIONS[sign](left.die, right.die), left.cut or right.cut
    if sign == "/" or left.mean is None or right.mean is None:
        return _counted(die, cut)
    # The two sides are independent, so even a product's mean follows from theirs.
    return _Part(die, cut, OPERATIONS[sign](left.mean, right.mean))


def _counted(die: icepool.Die[Any], cut: bool) -> _Part:
    if cut:
        return _Part(die, cut, None)
    pips = sum(total * count for total, count in die.items())
    return _Part(die, cut, Fraction(pips, die.denominator()))


def _pool(pool: Pool, depth: int) -> _Part:
    ways, cut = _one_die(pool.die, depth), pool.die.explodes
    if pool.keep == pool.size:
        return _Part(icepool.Die(_summed(ways, pool.size)), cut, pool.size * die_mean(pool.die))
    die = icepool.Die[Any](ways)
    if pool.keep == 1:
        return _counted(die.highest(pool.size) if pool.highest else die.lowest(pool.size), cut)
    dice = die.pool(pool.size)
    kept = dice.highest(pool.keep) if pool.highest else dice.lowest(pool.keep)
    # An evaluator of our own, because the shared one caches its working for ever.
    return _counted(cast("icepool.Die[Any]", SumEvaluator().evaluate(kept)), cut)


def _one_die(die: Die, depth: int) -> dict[int, int]:
    ways = {face: count for face in die.faces if (count := die.ways(face))}
    if not die.explodes:
        return ways
    again = ways.pop(die.sides)
    exploded: dict[int, int] = {}
    for level in range(depth):
        weight = again**level * die.all_ways ** (depth - 1 - level)
        exploded |= {level * die.sides + face: weight * count for face, count in ways.items()}
    # What is cut short goes to the least it could total, so that it passes any lower target.
    exploded[depth * die.sides + min(ways)] = again**depth
    return exploded


def _summed(ways: dict[int, int], count: int) -> dict[int, int]:
    """The sum of `count` like dice, by Miller's recurrence for a power of a polynomial.

    icepool adds one die at a time, recursively: seconds for 500d6, and too deep for 1000d2.
    """
    if count == 1:
        return ways
    low = min(ways)
    above = [(value - low, weight) for value, weight in sorted(ways.items()) if value > low]
    sums = [ways[low] ** count]
    for k in range(1, count * (max(ways) - low) + 1):
        terms = (((count + 1) * j - k) * weight * sums[k - j] for j, weight in above if j <= k)
        sums.append(sum(terms) // (k * ways[low]))
    return {count * low + k: weight for k, weight in enumerate(sums) if weight}
