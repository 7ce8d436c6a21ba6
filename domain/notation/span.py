"""The lowest and highest total that a part of a roll can reach, found without throwing it."""

from collections.abc import Callable

from .tree import OPERATIONS, Brackets, Chain, Negative, Node, Number, Pool

Span = tuple[int, int]


def pool_span(pool: Pool, most_faces: int) -> Span:
    """The span of a pool in which an exploding die adds up at most `most_faces` faces."""
    faces = pool.die.faces
    return pool.keep * faces[0], pool.keep * faces[-1] * (most_faces if pool.die.explodes else 1)


def combine(sign: str, left: Span, right: Span) -> Span:
    # No divisor spans zero, so every operation has its extremes at the corners.
    apply, (a, b), (c, d) = OPERATIONS[sign], left, right
    corners = apply(a, c), apply(a, d), apply(b, c), apply(b, d)
    return min(corners), max(corners)


def span(node: Node, of_pool: Callable[[Pool], Span]) -> Span:
    match node:
        case Number():
            return node.value, node.value
        case Pool():
            return of_pool(node)
        case Brackets():
            return span(node.inner, of_pool)
        case Negative():
            low, high = span(node.inner, of_pool)
            return -high, -low
        case Chain():
            reach = span(node.first, of_pool)
            for sign, part in node.rest:
                reach = combine(sign, reach, span(part, of_pool))
            return reach
