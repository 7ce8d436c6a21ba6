"""The names of seats, and the two that every game has."""

from collections.abc import Iterable
from typing import Final

from .names import caseless, plain

GM: Final = "gm"
SPECTATOR: Final = "table"


def called(seat: str) -> str:
    """A seat at the start of a sentence."""
    return "The GM" if seat == GM else seat


def seat_named(name: str, seats: Iterable[str]) -> str | None:
    """The seat that already has this name. Players whose names differ by more than case are two."""
    if plain(name) in (GM, SPECTATOR):
        return plain(name)
    return next((seat for seat in seats if caseless(seat) == caseless(name)), None)
