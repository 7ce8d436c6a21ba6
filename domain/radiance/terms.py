"""Attributes, ranks and the ladder of difficulties."""

from functools import lru_cache
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from ..text.decoding import read_value
from ..text.names import spelled

Attribute = Literal[
    "Coordination",
    "Stamina",
    "Strength",
    "Logic",
    "Memory",
    "Perception",
    "Charm",
    "Intuition",
    "Resolve",
]
ATTRIBUTES: Final[tuple[Attribute, ...]] = get_args(Attribute)

AVERAGE: Final = 3
TOP_RANK: Final = 6
AttributeRank = Annotated[int, Meta(ge=1, le=TOP_RANK)]
SkillRank = Annotated[int, Meta(ge=0, le=TOP_RANK)]
Amount = Annotated[int, Meta(ge=-100, le=100)]
Positive = Annotated[int, Meta(ge=1)]

ATTRIBUTE_RANKS: Final = (
    "",
    "deficient",
    "poor",
    "average",
    "exceptional",
    "extraordinary",
    "human peak",
)
SKILL_RANKS: Final = (
    "untrained",
    "basic training",
    "competent",
    "experienced",
    "professional",
    "genius",
    "peerless",
)

DIFFICULTIES: Final = {
    "Routine": 6,
    "Easy": 8,
    "Average": 10,
    "Hard": 13,
    "Very Hard": 15,
    "Extraordinary": 18,
    "Superhuman": 21,
    "Unfathomable": 25,
    "Impossible": 30,
}
_RUNGS = {number: name for name, number in DIFFICULTIES.items()}


@lru_cache(maxsize=256)
def read_difficulty(given: int | str) -> int:
    """A rung of the ladder by name, or any positive whole number."""
    if isinstance(given, str) and not any(map(str.isdecimal, given)):
        return DIFFICULTIES[spelled(given, DIFFICULTIES, "difficulty")]
    return read_value(given, Positive, "A difficulty")


def show_difficulty(difficulty: int) -> str:
    return f"{difficulty} ({_RUNGS[difficulty]})" if difficulty in _RUNGS else str(difficulty)
