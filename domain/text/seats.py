"""The two seats that every game has."""

from typing import Final

GM: Final = "gm"
SPECTATOR: Final = "table"


def called(seat: str) -> str:
    """A seat at the start of a sentence."""
    return "The GM" if seat == GM else seat
