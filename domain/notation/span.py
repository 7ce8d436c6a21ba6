"""The lowest and highest total that a part of a roll can reach, found without throwing it."""

from collections.abc import Callable

from .die import Die, Scoring
from .tree import OPERATIONS, Brackets, Chain, Labelled, LikeDice, Negative, Node, Number, RollGroup

Span = tuple[int, int]


def die_span(die: Die, most_faces: int) -> Span:
    """The span of a die that, if it explodes, adds up at most `most_faces` faces."""
    (low, high), (least, most) = die.worth(die.faces), die.worth(die.explodes)
    return low + min(least, 0) * (most_faces - 1), high + max(most, 0) * (most_faces - 1)


def pool_span(pool: LikeDice, most_faces: int) -> Span:
    keep, count = pool.selection.keep, pool.selection.count
    low, high = _score_span(count) if count else die_span(pool.die, most_faces)
    return keep * low, keep * high


def group_span(group: RollGroup, of_pool: Callable[[LikeDice], Span]) -> Span:
    selection = group.selection
    if selection.count:
        spans = [_score_span(selection.count)] * len(group.parts)
    else:
        spans = [span(part, of_pool) for part in group.parts]
    lows, highs = (sorted(ends, reverse=selection.highest) for ends in zip(*spans, strict=True))
    return sum(lows[: selection.keep]), sum(highs[: selection.keep])


def _score_span(count: Scoring) -> Span:
    return -1 if count.failure else 0, 1


def combine(sign: str, left: Span, right: Span) -> Span:
    # No divisor spans zero, so every operation has its extremes at the corners.
    apply, (a, b), (c, d) = OPERATIONS[sign], left, right
    corners = apply(a, c), apply(a, d), apply(b, c), apply(b, d)
    return min(corners), max(corners)


def span(node: Node, of_pool: Callable[[LikeDice], Span]) -> Span:
    match node:
        case Number():
            return node.value, node.value
        case LikeDice():
            return of_pool(node)
        case RollGroup():
            return group_span(node, of_pool)
        case Brackets() | Labelled():
            return span(node.inner, of_pool)
        case Negative():
            low, high = span(node.inner, of_pool)
            return -high, -low
        case Chain():
            reach = span(node.first, of_pool)
            for sign, part in node.rest:
                reach = combine(sign, reach, span(part, of_pool))
            return reach
