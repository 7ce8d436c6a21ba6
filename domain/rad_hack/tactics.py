"""How a sensible player would choose."""

from collections.abc import Iterable
from typing import Any

from ..commands import Command
from .combat import Attack
from .hero import Hero


def greedy(game: Any, options: Iterable[Command]) -> Command:
    """Enemies go for the weakest character; characters gang up on the first enemy."""

    def worth(option: Command) -> int:
        if not isinstance(option, Attack):
            return -1_000_000
        target = game.named[option.target]
        return -(target.hp + target.ap) if isinstance(target, Hero) else 0

    return max(options, key=worth)
