"""An explosion has no last total. This decides where odds cut it short, and what stays exact."""

from fractions import Fraction
from functools import partial

from .limits import MAX_CHARACTERS
from .span import Span, pool_span, span
from .tree import Brackets, Chain, Die, Negative, Node, Number, Pool, pools

_TOLERANCE = 1e-10
# Stands for infinity: nothing that can be typed divides it down to a target.
_ENDLESS = 10 ** (2 * MAX_CHARACTERS)


def die_mean(die: Die) -> Fraction:
    """The true mean of one die, explosions and all."""
    pips = sum(face * die.ways(face) for face in die.faces)
    return Fraction(pips, die.all_ways - (die.ways(die.sides) if die.explodes else 0))


def cut_depths(root: Node) -> dict[Pool, int]:
    """For each pool, how many faces one die may add up before it is cut short."""
    depths = dict.fromkeys(pools(root), 1)
    exploding = [pool for pool in depths if pool.die.explodes]
    # A cut moves the mean by about its chance times the size of the totals at stake.
    stake = 8 * sum(pool.size for pool in exploding) * max(1, _magnitude(root))
    for pool in exploding:
        again = pool.die.ways(pool.die.sides) / pool.die.all_ways
        while stake * (depths[pool] + 1) * again ** depths[pool] > _TOLERANCE:
            depths[pool] += 1
    return depths


def chance_survives(root: Node, depths: dict[Pool, int], target: int) -> bool:
    """Whether any die that is cut short has already settled which side of `target` the total is."""

    def given_cut(cut: Pool, pool: Pool) -> Span:
        low, high = pool_span(pool, _ENDLESS)
        surely_kept = pool.highest or pool.keep == pool.size
        if pool is cut and surely_kept:
            low += depths[pool] * pool.die.sides
        return low, high

    spans = (span(root, partial(given_cut, pool)) for pool in depths if pool.die.explodes)
    return all(low >= target or high < target for low, high in spans)


def _magnitude(node: Node) -> float:
    """A generous guess at the size of the total, as though nothing cancelled."""
    match node:
        case Number():
            return node.value
        case Pool():
            return node.size * node.die.sides * 4  # no die explodes more than 3 times in 4
        case Brackets() | Negative():
            return _magnitude(node.inner)
        case Chain():
            size = _magnitude(node.first)
            for sign, part in node.rest:
                if sign != "/":
                    size = size * _magnitude(part) if sign == "x" else size + _magnitude(part)
                size = min(size, 1e30)  # far past any total, and short of a float's overflow
            return size
