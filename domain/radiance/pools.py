"""Typed pools, such as `3d6+2d8+1 vs 13` or `4d6 vs hard`."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..dice import spell
from ..notation import Draw, Odds, Outcome, Rollable, read_dice, split_roll
from ..refusal import AgainstTheRules
from .sets import HIGHEST, FailureChoice, Preference, against, quality
from .state import RadianceHouse
from .terms import TOP_RANK, read_difficulty

_TERM = r"(?:[0-9]*d[68]|[0-9]+)"
_POOL = re.compile(rf" *(?=.*d){_TERM}(?: *\+ *{_TERM}| *- *[0-9]+)*")
_PART = re.compile(r"(-?) *([0-9]*)d([68])|(-?) *([0-9]+)")
_RUNG = re.compile(r"^([^#]*?vs)\s+([a-z][a-z\s-]*?)(?=\s*(?:#|$))", re.IGNORECASE)


class TypedPool(NamedTuple):
    sides: tuple[int, ...]
    bonus: int
    difficulty: int | None
    on_failure: FailureChoice
    comment: str

    @property
    def text(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return spell(self.sides) + bonus + (f" vs {self.difficulty}" if self.difficulty else "")

    @property
    def preference(self) -> Preference:
        if self.difficulty is None:
            return HIGHEST
        return against(self.difficulty - self.bonus, self.on_failure)

    def throw(self, draw: Draw) -> Outcome:
        faces = tuple(map(draw, self.sides))
        taken = self.preference.best(faces)
        total, bonus = taken.total + self.bonus, f" {self.bonus:+}" if self.bonus else ""
        working = f"{spell(self.sides)} ({', '.join(map(str, faces))}): {taken}{bonus}"
        if self.difficulty is None:
            return Outcome(total, working)
        success = total >= self.difficulty
        return Outcome(total, f"{working} ({quality(taken.dice, success)})", success)

    def odds(self) -> Odds:
        from .odds import pool_odds

        return pool_odds(self.sides, self.bonus, self.difficulty, self.preference)


def read_pool(text: str, house: RadianceHouse) -> Rollable:
    """A sum of d6s, d8s and whole numbers is a pool. Anything else is ordinary notation."""
    return _read(text, house.failure_choice)


@lru_cache(maxsize=256)
def _read(text: str, on_failure: FailureChoice) -> Rollable:
    text = _RUNG.sub(lambda it: f"{it[1]} {read_difficulty(it[2])}", text)
    body, target, comment = split_roll(text)
    if not _POOL.fullmatch(body):
        return read_dice(text)
    parts = _PART.findall(body)
    dice = [(int(count or 1), int(sides)) for _, count, sides, _, _ in parts if sides]
    attribute, skill = (sum(count for count, sides in dice if sides == size) for size in (6, 8))
    if not (1 <= attribute <= TOP_RANK and skill <= TOP_RANK):
        raise AgainstTheRules(
            f"A pool is 1 to {TOP_RANK} d6s for the Attribute and 0 to {TOP_RANK} d8s for the "
            f"Skill. For a plain sum, put it in brackets: ({body.strip()})"
        )
    return TypedPool(
        tuple(sides for count, sides in dice for _ in range(count)),
        sum(int(minus + number) for *_, minus, number in parts if number),
        None if target is None else read_difficulty(target),
        on_failure,
        comment,
    )
