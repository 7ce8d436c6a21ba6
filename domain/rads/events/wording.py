"""How sentences show their working."""

from ...events import Modifiers


def working(total: int, modifiers: Modifiers) -> str:
    """'9 including +2 for Strategic'."""
    causes = " and ".join(f"{amount:+} for {cause}" for cause, amount in modifiers)
    return f"{total} including {causes}" if causes else str(total)
