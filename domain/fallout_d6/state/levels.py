"""Wound Levels and Radiation Levels: shares of a character's Body Points."""

from typing import Final, Literal, get_args

Wound = Literal["Unhurt", "Stunned", "Wounded", "Wounded Twice", "Incapacitated", "Dead"]
Radiation = Literal["None", "Minor", "Advanced", "Critical", "Deadly", "Fatal"]
WOUNDS: Final[tuple[Wound, ...]] = get_args(Wound)
RADIATION: Final[tuple[Radiation, ...]] = get_args(Radiation)
RANK: Final = {level: rank for rank, level in enumerate(WOUNDS)}


def percent_of(amount: int, body_points: int) -> int:
    """It rounds down, so 9 of 22 is still 40%."""
    return 100 * amount // body_points


def share_band(amount: int, body_points: int) -> int:
    """From 1 to 5."""
    percent = percent_of(amount, body_points)
    if percent <= 40:
        return 1 if percent <= 20 else 2
    return 3 if percent <= 60 else 4 if percent < 100 else 5


def radiation_level(rads: int, body_points: int) -> Radiation:
    return RADIATION[share_band(rads, body_points)] if rads else "None"


def lowered_maximum(rads: int, body_points: int) -> int:
    """Rads lower the maximum, but never below 1% of it."""
    return max(1, body_points // 100, body_points - rads)
