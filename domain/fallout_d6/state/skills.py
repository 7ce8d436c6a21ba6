"""Attributes, and the skills that start from them."""

from functools import cache, lru_cache
from typing import Final, Literal, get_args

from ...scenario import Entry
from .tables import read_table

Attribute = Literal["Strength", "Perception", "Endurance", "Charisma", "Intelligence", "Agility"]
ATTRIBUTES: Final[tuple[Attribute, ...]] = get_args(Attribute)


class Skill(Entry, cache_hash=True):
    """`arms`, `legs` and `sight` say which crippled locations hinder it."""

    attribute: Attribute
    arms: bool = False
    legs: bool = False
    sight: bool = False


@cache
def standard_skills() -> dict[str, Skill]:
    """An attribute is rolled like a skill of its own."""
    return {it: Skill(it) for it in ATTRIBUTES} | read_table("skills", dict[str, Skill])


@lru_cache(maxsize=1024)
def specialisation(skill: str, subject: str) -> str:
    return f"{skill}: {subject}"


@lru_cache(maxsize=1024)
def general(skill: str) -> str:
    """The skill that a specialisation narrows."""
    return skill.partition(":")[0]
