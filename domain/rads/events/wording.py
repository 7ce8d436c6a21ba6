"""How sentences show their working."""

from ...events import Modifiers, Sum

Faces = tuple[int, ...]


def rolled(total: int, faces: Faces, modifiers: Modifiers) -> Sum | None:
    """Nothing for an event of radlog 0.1, which did not hold its faces."""
    return Sum(total, faces, modifiers) if faces else None


def working(total: int, faces: Faces, modifiers: Modifiers) -> str:
    """'9 (3 + 4, Strategic +2)'. With no faces, what is left of the total stands in for them."""
    return str(Sum(total, faces or (total - sum(amount for _, amount in modifiers),), modifiers))


def with_unit(amount: Sum, unit: str) -> str:
    """'5 damage (margin +2, Radknife +3)'."""
    total, _, parts = str(amount).partition(" ")
    return f"{total} {unit} {parts}".rstrip()
