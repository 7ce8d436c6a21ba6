"""A whole roll in standard notation: its dice, its target and its comment."""

from functools import lru_cache

from msgspec import Struct

from ..refusal import PastLimit
from .contract import Draw, Odds, Outcome, Rollable
from .limits import MAX_DICE
from .reader import read_tree
from .tree import Node
from .typed import split_roll


class Roll(Struct, frozen=True):
    text: str
    comment: str
    root: Node
    target: int | None
    roll_under: bool
    open_ended: bool

    def throw(self, draw: Draw) -> Outcome:
        total, working = self.root.throw(_rationed(draw) if self.open_ended else draw)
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
    root, open_ended = read_tree(body, text)
    tidy = root.text if target is None else f"{root.text} vs {target}"
    return Roll(tidy, comment, root, target, roll_under, open_ended)


def _rationed(draw: Draw) -> Draw:
    left = MAX_DICE

    def rationed(sides: int) -> int:
        nonlocal left
        if left == 0:
            raise PastLimit(
                f"A roll has at most {MAX_DICE:,} dice, counting explosions and rerolls."
            )
        left -= 1
        return draw(sides)

    return rationed
