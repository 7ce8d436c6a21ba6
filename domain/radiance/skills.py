"""Skills and ranks as people type them.

Any words are a Skill, so a slip of the pen must be caught here, or it would quietly cost dice.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..refusal import AgainstTheRules, NotUnderstood
from ..text.decoding import read_value
from ..text.names import listed, matches, meant, plain, tidy
from .terms import ATTRIBUTES, Attribute, AttributeRank, SkillRank

_ATTRIBUTES: dict[str, Attribute] = {plain(it): it for it in ATTRIBUTES}
_RANKED = re.compile(r"\s*([^,]*?[^\s,=:])[\s=:]+(?:to\s+)?([-+]?[0-9]{1,9})(?:\s*,|\s+|$)")
_RANK_IN_A_NAME = re.compile(rf"\s(?:{'|'.join(ATTRIBUTES)}) \d|\s\d+ \D+ \d+$", re.IGNORECASE)


class Ranks(NamedTuple):
    attributes: dict[Attribute, int]
    skills: dict[str, int]


def _resembling(typed: str, names: Iterable[str]) -> list[str]:
    """Slips seldom touch the first letter, and Deception is no slip for Perception."""
    from difflib import get_close_matches

    wanted = plain(typed)
    alike = {plain(it): it for it in names if plain(it)[:1] == wanted[:1]}
    return [alike[key] for key in get_close_matches(wanted, alike, cutoff=0.8)]


@lru_cache(maxsize=4096)
def spelling_of(skill: str, *known: str) -> str | None:
    """The one of `known` that is this Skill, however it is capitalised or spaced."""
    return meant(skill, known)


def skill_name(name: str) -> str:
    if plain(name) in _ATTRIBUTES:
        raise AgainstTheRules(f"{name} is an Attribute, so it cannot also be a Skill.")
    return tidy(name)


def read_skill(typed: str, known: Sequence[str], untrained: bool) -> str:
    """A known Skill, or a new one that is either unlike them all or said to be `untrained`."""
    skill = typed if typed in known else meant(typed, known) or tidy(typed)
    if skill in known:
        return skill
    if skill.rpartition(" ")[2].lstrip("+-").isdecimal():
        raise NotUnderstood(f"{skill!r} ends in a number. A difficulty follows the word vs.")
    if not untrained and (near := matches(skill, known) or _resembling(skill, known)):
        raise NotUnderstood(
            f"The Skill {skill!r} would have no ranks. Did you mean {listed(near, 'or')}? "
            "If not, add: untrained"
        )
    return skill_name(skill)


def read_ranks(text: str) -> Ranks:
    """'Logic 4, Navigation 2': whatever is not an Attribute is a Skill."""
    ranks, at, seen = Ranks({}, {}), 0, set[str]()
    while text[at:].strip():
        found = _RANKED.match(text, at)
        if not found:
            raise NotUnderstood(f"Cannot read {text[at:].strip()!r}. Type: Logic 4, Navigation 2")
        name, rank, at = tidy(found[1]), int(found[2]), found.end()
        if plain(name) in seen:
            raise NotUnderstood(f"{name} is given twice.")
        seen.add(plain(name))
        if attribute := _ATTRIBUTES.get(plain(name)):
            ranks.attributes[attribute] = read_value(rank, AttributeRank, attribute)
        else:
            ranks.skills[name] = read_value(rank, SkillRank, name)
    return ranks


def read_newcomer(name: str, text: str) -> Ranks:
    """The ranks of `NAME with RANKS`, where a forgotten `with` must not make one long name."""
    if not text and _RANK_IN_A_NAME.search(name):
        raise NotUnderstood("Ranks follow the word with, as in: Ada with Logic 4, Navigation 2")
    ranks = read_ranks(text)
    for skill in ranks.skills:
        if near := _resembling(skill, ATTRIBUTES):
            raise NotUnderstood(
                f"{skill!r} is no Attribute. Did you mean {near[0]}? "
                "If it is a Skill, train it afterwards."
            )
    return ranks
