"""Effects that run out. They are timed in seconds on the game's clock."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal

from ..events import Change, Fact
from ..text.names import counted, listed

if TYPE_CHECKING:
    from .fighter import Fighter

ROUND: Final = 5
MINUTE: Final = 60
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR
MONTH: Final = 30 * DAY
UNITS: Final = {"months": MONTH, "days": DAY, "hours": HOUR, "minutes": MINUTE, "rounds": ROUND}

Effect = Literal[
    "stunned", "on the defensive", "winded", "blind", "unconscious", "stung", "burning", "Rad-X",
    "dying", "overheating",
]  # fmt: skip


class Span(Fact):
    start: int
    end: int
    amount: int = 0
    """A sting's or a burn's damage, or Rad-X's dice."""


_BEGINS: Final[dict[Effect, str]] = {
    "stunned": "{who} rolls 1D less for the rest of this round and the next.",
    "on the defensive": "{who} can only defend or retreat next round.",
    "winded": "{who} is winded, and can only defend passively for {time}.",
    "blind": "{who} is blind for a round.",
    "unconscious": "{who} is unconscious for {time}.",
    "stung": "{who} is stung, and it will hurt again next round.",
    "burning": "{who} is burning, and it will hurt again next round.",
    "Rad-X": "{who} is protected from radiation for {time}.",
    "dying": "Without treatment, radiation will kill {who} in {time}.",
    "overheating": "{who} will explode in {time}.",
}
_ENDS: Final[dict[Effect, str]] = {
    "stunned": "{who} shakes off the stun.",
    "on the defensive": "{who} shakes off the stun.",
    "winded": "{who} can act again.",
    "blind": "{who} can see again.",
    "stung": "{who}'s sting hurts again.",
    "burning": "{who}'s burn hurts again.",
    "Rad-X": "{who}'s Rad-X wears off.",
}


def duration(seconds: int) -> str:
    """'3 rounds', or '2 hours and 5 minutes'."""
    parts: list[str] = []
    for unit, size in UNITS.items():
        many, seconds = divmod(seconds, size)
        if many:
            parts.append(counted(many, unit.removesuffix("s")))
    return listed(parts or ["0 rounds"])


class EffectBegan(Change):
    effect: Effect
    start: int
    end: int
    amount: int = 0

    def apply(self, fighter: Fighter) -> None:
        fighter.effects[self.effect] = Span(self.start, self.end, self.amount)

    def tell(self) -> str:
        return _BEGINS[self.effect].format(who=self.who, time=duration(self.end - self.start))


class EffectEnded(Change):
    effect: Effect

    def apply(self, fighter: Fighter) -> None:
        del fighter.effects[self.effect]

    def tell(self) -> str:
        return _ENDS.get(self.effect, "").format(who=self.who)
