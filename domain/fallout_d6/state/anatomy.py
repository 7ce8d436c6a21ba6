"""Hit locations: what aiming at each costs and gains, and which a random hit finds."""

from functools import cache, lru_cache
from typing import Annotated, Final, Literal

from msgspec import Meta

from ...scenario import Entry
from .tables import read_table

PartKind = Literal["head", "torso", "arm", "leg", "senses", "sensor", "inhibitor", "core"]


class Part(Entry, cache_hash=True):
    """A location of a body. Whatever attacks is an arm, and whatever moves it is a leg."""

    name: str
    kind: PartKind
    legs: Annotated[int, Meta(ge=1, le=2)] = 1
    """How many legs a single conveyor counts as."""
    flies: bool = False


TORSO: Final = Part("torso", "torso")
FUSION_CORE: Final = Part("fusion core", "core")
HELD_WEAPON: Final = "weapon"

AIMED: Final[dict[PartKind, tuple[int, int]]] = {
    "head": (1, 12),
    "torso": (0, 0),
    "arm": (1, -2),
    "leg": (1, -2),
    "senses": (4, 12),
    "sensor": (4, 0),
    "inhibitor": (4, -2),
    "core": (4, -2),
}
"""Dice of difficulty, and points of damage."""

RANDOM: Final[dict[int, PartKind]] = {
    2: "senses",
    3: "head",
    4: "leg",
    5: "arm",
    6: "torso",
    7: "torso",
    8: "torso",
    9: "leg",
    10: "arm",
    11: "head",
    12: "senses",
}

COMMON_NAMES: Final[dict[str, PartKind]] = {
    "head": "head",
    "torso": "torso",
    "arm": "arm",
    "leg": "leg",
    "eyes": "senses",
    "combat inhibitor": "inhibitor",
    "fusion core": "core",
}
"""What an attacker may call out at any target."""


@cache
def anatomies() -> dict[str, tuple[Part, ...]]:
    return read_table("anatomies", dict[str, tuple[Part, ...]])


@lru_cache(maxsize=256)
def of_kind(parts: tuple[Part, ...], kind: PartKind) -> tuple[Part, ...]:
    """A sensor stands in for eyes, and the torso for whatever else a body lacks."""
    if found := tuple(part for part in parts if part.kind == kind):
        return found
    if kind == "torso":
        return (TORSO,)
    return of_kind(parts, "sensor" if kind == "senses" else "torso")


@lru_cache(maxsize=256)
def can_fly(parts: tuple[Part, ...]) -> bool:
    return any(part.flies for part in parts)


@lru_cache(maxsize=1024)
def kinds_of(parts: tuple[Part, ...], locations: tuple[str, ...]) -> tuple[PartKind, ...]:
    """The kind of each location, and twice that of a conveyor that counts as two legs."""
    return tuple(it.kind for it in parts for _ in range(locations.count(it.name) * it.legs))
