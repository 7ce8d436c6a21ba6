"""An explosion has no last total. This decides where odds cut it short, and what stays exact."""

from fractions import Fraction
from functools import partial

from ..refusal import PastLimit
from .die import Die
from .limits import MAX_CHARACTERS, MAX_DICE, MAX_TOTAL
from .span import Span, pool_span, span
from .tree import Brackets, Chain, Labelled, LikeDice, Negative, Node, Number, RollGroup, pools

_TOLERANCE = 1e-10
# Stands for infinity: nothing that can be typed divides it down to a target.
_ENDLESS = 10 ** (2 * MAX_CHARACTERS)


def die_mean(die: Die) -> Fraction:
    """The true mean of one die, explosions and all."""
    pips = sum(die.value(face) * die.ways(face) for face in die.faces)
    return Fraction(pips, die.all_ways - die.exploding_ways)


def is_cut(pool: LikeDice) -> bool:
    """A die whose total is only scored is followed until its score is settled, so it is not."""
    return bool(pool.die.explodes) and not pool.selection.count


def cut_depths(root: Node) -> dict[LikeDice, int]:
    """For each pool, how many faces one die may add up before it is cut short."""
    depths = dict.fromkeys(pools(root), 1)
    exploding = [pool for pool in depths if is_cut(pool)]
    # A cut moves the mean by about its chance times the size of the totals at stake.
    stake = 8 * sum(pool.size for pool in exploding) * max(1, _magnitude(root))
    for pool in exploding:
        again = pool.die.exploding_ways / pool.die.all_ways
        while stake * (depths[pool] + 1) * again ** depths[pool] > _TOLERANCE:
            depths[pool] += 1
            if depths[pool] > MAX_DICE:
                raise PastLimit(
                    f"Odds follow a die through at most {MAX_DICE:,} explosions, and {pool.text} "
                    "explodes too often for that."
                )
    for pool in depths:
        if pool.die.explodes and (count := pool.selection.count):
            ends = (end for it in (count.success, count.failure) for end in (it.start, it.stop))
            last = max(end for end in ends if end <= MAX_TOTAL)
            depths[pool] += max(last, 0) // pool.die.explodes[0]
    return depths


def chance_survives(root: Node, depths: dict[LikeDice, int], target: int) -> bool:
    """Whether any die that is cut short has already settled which side of `target` the total is."""

    def given_cut(cut: LikeDice, pool: LikeDice) -> Span:
        low, high = pool_span(pool, _ENDLESS)
        surely_kept = pool.selection.highest or pool.selection.keep == pool.size
        if pool is cut and surely_kept:
            low += depths[pool] * max(pool.die.worth(pool.die.explodes)[0], 0)
        return low, high

    spans = (span(root, partial(given_cut, pool)) for pool in depths if is_cut(pool))
    return all(low >= target or high < target for low, high in spans)


def _magnitude(node: Node) -> float:
    """A generous guess at the size of the total, as though nothing cancelled."""
    match node:
        case Number():
            return abs(node.value)
        case LikeDice():
            die = node.die
            return (
                node.size * die.sides * max(4, die.all_ways / (die.all_ways - die.exploding_ways))
            )
        case RollGroup():
            return sum(map(_magnitude, node.parts))
        case Brackets() | Negative() | Labelled():
            return _magnitude(node.inner)
        case Chain():
            size = _magnitude(node.first)
            for sign, part in node.rest:
                if sign != "/":
                    size = size * _magnitude(part) if sign == "x" else size + _magnitude(part)
                size = min(size, 1e30)  # far past any total, and short of a float's overflow
            return size
