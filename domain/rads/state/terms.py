"""The words of RADS. Their order is that of the tables for random creation."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

Aspect = Literal["attack", "defence", "tactics"]
Approach = Literal["forceful", "quick", "careful"]
Speciality = Literal["brutal", "tough", "alert", "strategic", "speedy", "unconventional"]
TacticalMove = Literal[
    "advance",
    "delay",
    "aid",
    "sabotage",
    "quicken",
    "slow",
    "flurry",
    "savage",
    "counter",
    "protect",
]
Range = Literal["melee", "thrown", "sight"]
Die = Literal["d6", "d8", "d10", "2d6"]

ASPECTS: Final[tuple[Aspect, ...]] = get_args(Aspect)
APPROACHES: Final[tuple[Approach, ...]] = get_args(Approach)
SPECIALITIES: Final[tuple[Speciality, ...]] = get_args(Speciality)
MOVES: Final[tuple[TacticalMove, ...]] = get_args(TacticalMove)
RANGES: Final[tuple[Range, ...]] = get_args(Range)
"""The shortest first."""

FULL_ENERGY: Final = 24
DEATH: Final = -6
MOVEMENT: Final = 6

Score = Annotated[int, Meta(ge=-100, le=100)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Count = Annotated[int, Meta(ge=1, le=100)]
Spaces = Annotated[int, Meta(ge=0, le=100)]


def half(roll: int) -> int:
    """Rounded up, and never a penalty."""
    return (roll + 1) // 2 if roll > 0 else 0
