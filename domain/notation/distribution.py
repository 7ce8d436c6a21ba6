"""Works out how likely each total of a roll is."""

# icepool ships no type information, and what can be inferred is partial.
# pyright: reportMissingTypeStubs=false, reportUnknownMemberType=false
# pyright: reportUnknownArgumentType=false

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce
from itertools import product
from typing import Any, NamedTuple, cast

import icepool
from icepool.evaluator import SumEvaluator

from .contract import Odds
from .die import Die
from .effort import check_effort
from .explosions import chance_survives, cut_depths, die_mean, is_cut
from .odds import odds_of
from .tree import OPERATIONS, Brackets, Chain, Labelled, LikeDice, Negative, Node, Number, RollGroup


class _Spread(NamedTuple):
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


def _part(node: Node, depths: dict[LikeDice, int]) -> _Spread:
    match node:
        case Number():
            return _counted(icepool.Die([node.value]), cut=False)
        case LikeDice():
            return _pool(node, depths[node])
        case RollGroup():
            return _group(node, depths)
        case Brackets() | Labelled():
            return _part(node.inner, depths)
        case Negative():
            die, cut, mean = _part(node.inner, depths)
            return _Spread(-die, cut, None if mean is None else -mean)
        case Chain():
            part = _part(node.first, depths)
            for sign, other in node.rest:
                part = _combined(sign, part, _part(other, depths))
            return part


def _combined(sign: str, left: _Spread, right: _Spread) -> _Spread:
    die, cut = OPERATIONS[sign](left.die, right.die), left.cut or right.cut
    if sign == "/" or left.mean is None or right.mean is None:
        return _counted(die, cut)
    # The two sides are independent, so even a product's mean follows from theirs.
    return _Spread(die, cut, OPERATIONS[sign](left.mean, right.mean))


def _counted(die: icepool.Die[Any], cut: bool) -> _Spread:
    if cut:
        return _Spread(die, cut, None)
    pips = sum(total * count for total, count in die.items())
    return _Spread(die, cut, Fraction(pips, die.denominator()))


def _pool(pool: LikeDice, depth: int) -> _Spread:
    ways, cut = _one_die(pool.die, depth), is_cut(pool)
    keep, highest, count = pool.selection.keep, pool.selection.highest, pool.selection.count
    if keep == pool.size and count:
        return _counted(icepool.Die(_summed(_mapped(ways, count.score), keep)), cut)
    if keep == pool.size:
        return _Spread(icepool.Die(_summed(ways, keep)), cut, keep * die_mean(pool.die))
    die = icepool.Die[Any](ways)
    if keep == 1:
        best = cast("icepool.Die[Any]", (die.highest if highest else die.lowest)(pool.size))
        return _counted(icepool.Die(_mapped(best, count.score)) if count else best, cut)
    dice = die.pool(pool.size)
    kept = dice.highest(keep) if highest else dice.lowest(keep)
    # An evaluator of our own, because the shared one caches its working for ever.
    evaluator = SumEvaluator({value: count.score(value) for value in ways} if count else None)
    return _counted(cast("icepool.Die[Any]", evaluator.evaluate(kept)), cut)


def _group(group: RollGroup, depths: dict[LikeDice, int]) -> _Spread:
    parts, selection = [_part(part, depths) for part in group.parts], group.selection
    worth: Callable[[int], int] = selection.count.score if selection.count else int
    if selection.keep == len(parts):
        if selection.count:
            parts = [_counted(icepool.Die(_mapped(it.die, worth)), it.cut) for it in parts]
        return reduce(partial(_combined, "+"), parts)
    # Each way of keeping the best so far, as the rolls come one by one.
    best = Counter[tuple[int, ...]]({(): 1})
    for part in parts:
        before, best = best, Counter[tuple[int, ...]]()
        for (kept, weight), (total, ways) in product(before.items(), part.die.items()):
            ranked = sorted((*kept, total), reverse=selection.highest)
            best[tuple(ranked[: selection.keep])] += weight * ways
    totals = _mapped(best, lambda kept: sum(map(worth, kept)))
    return _counted(icepool.Die(totals), any(part.cut for part in parts))


def _mapped(ways: Mapping[Any, int], worth: Callable[[Any], int]) -> dict[int, int]:
    mapped = Counter[int]()
    for outcome, weight in ways.items():
        mapped[worth(outcome)] += weight
    return dict(mapped)


def _one_die(die: Die, depth: int) -> dict[int, int]:
    faces = {face: count for face in die.faces if (count := die.ways(face))}
    again = _mapped({face: faces.pop(face) for face in die.explodes if face in faces}, die.value)
    stops = _mapped(faces, die.value)
    if not again:
        return stops
    ways, going = Counter[int](), {0: 1}
    for level in reversed(range(depth)):
        weight = die.all_ways**level
        ways.update(_added(going, {value: weight * count for value, count in stops.items()}))
        going = _added(going, again)
    # What is cut short goes to the least it could total, so that it passes any lower target.
    ways.update(_added(going, {min(stops): 1}))
    return dict(ways)


def _added(left: Mapping[int, int], right: Mapping[int, int]) -> dict[int, int]:
    ways: dict[int, int] = {}
    for (one, weight), (other, count) in product(left.items(), right.items()):
        ways[one + other] = ways.get(one + other, 0) + weight * count
    return ways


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
