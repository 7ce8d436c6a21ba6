"""Going over a game of practice with the screen down: what each choice did, and what was luck.

Only the critic reads this. The policy is never given more than players see.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....domain.aggregates import PARTY
from ....domain.dice import DiceRolled
from ....domain.game import Game
from ....domain.table import Table
from .rows import Floats, column_of

KINDS_OF_LUCK = 48


class Review(NamedTuple):
    """Each has a row for every choice."""

    harm: Floats
    """All that the party and the foes had taken before it, in secret too."""
    luck: Floats
    """How far the dice fell above their means, from it to the next, by side and purpose."""


def review(table: Table[Game], moments: Sequence[int]) -> Review:
    """`moments` are how many public events there had been at each choice."""
    sealed, events = {*table.sealed}, table.events
    places = [n for n in range(len(events)) if n not in sealed] + [len(events)]
    party = {name for name, it in table.game.named.items() if getattr(it, "side", "") == PARTY}
    harm = np.zeros((len(moments), 2), np.float32)
    luck = np.zeros((len(moments), KINDS_OF_LUCK), np.float32)
    for n, (start, end) in enumerate(zip(moments, (*moments[1:], -1), strict=True)):
        for event in events[places[start] : places[end]]:
            if isinstance(event, DiceRolled):
                luck[n, _kind(event.who in party, event.purpose)] += _above_the_mean(event)
            elif done := event.harm_done():
                harm[n + 1 :, int(done.victim not in party)] += done.amount
    return Review(harm, luck)


@lru_cache(maxsize=1024)
def _kind(of_the_party: bool, purpose: str) -> int:
    return column_of(f"{of_the_party} {purpose}", KINDS_OF_LUCK)


def _above_the_mean(roll: DiceRolled) -> float:
    dice = zip(roll.faces, roll.sides, strict=True)
    return sum([(2 * face - sides - 1) / sides for face, sides in dice])
