"""A whole roll in standard notation: its dice, its target and its comment."""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import Struct

from ..refusal import PastLimit
from .contract import Draw, Odds, Outcome, Rollable
from .die import Scoring
from .grammar import parse
from .limits import MAX_DICE
from .reader import read_tree
from .suffixes import TypedRoll, meeting
from .tree import Node, pools
from .typed import split_roll

Thrower = Callable[[Draw], tuple[int, str]]
"""Throws a roll, to its total and its working."""


class StandardRoll(Struct, frozen=True):
    text: str
    comment: str
    root: Node
    target: int | None
    roll_under: bool
    thrower: Thrower

    def throw(self, draw: Draw) -> Outcome:
        total, working = self.thrower(draw)
        return Outcome(total, working, None if self.target is None else self.succeeds(total))

    def succeeds(self, total: int) -> bool:
        return self.target is not None and (total < self.target) == self.roll_under

    def odds(self) -> Odds:
        from .distribution import odds_of_tree  # icepool is slow to import

        return odds_of_tree(self.root, self.target, self.succeeds)


@lru_cache(maxsize=1024)
def read_dice(text: str, *, roll_under: bool = False) -> Rollable:
    """Read a roll. "EXPR vs N" succeeds on N or more, or below N with `roll_under`."""
    body, target, comment = split_roll(text)
    phrase, judge = parse(body, text), None
    versus = "" if target is None else f" vs {target}"
    if phrase.rule == "repeat" and target is not None:
        # Each roll is judged by itself, and the total is how many succeed.
        judge, target = Scoring(meeting("<" if roll_under else ">=", target)), None
    root = read_tree(phrase, TypedRoll(body, text, {}), judge)
    return StandardRoll(root.text + versus, comment, root, target, roll_under, thrower(root))


def is_open_ended(root: Node) -> bool:
    """Whether explosions or rerolls can add dice."""
    return any(pool.die.explodes or pool.die.rerolled for pool in pools(root))


def thrower(root: Node) -> Thrower:
    """A function that throws the roll, and keeps to the limit on dice."""
    return partial(_throw_rationed, root) if is_open_ended(root) else root.throw


def _throw_rationed(root: Node, draw: Draw) -> tuple[int, str]:
    left = MAX_DICE

    def rationed(sides: int) -> int:
        nonlocal left
        if left == 0:
            raise PastLimit(
                f"A roll has at most {MAX_DICE:,} dice, counting explosions and rerolls."
            )
        left -= 1
        return draw(sides)

    return root.throw(rationed)
