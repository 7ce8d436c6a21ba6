"""Effects that run out. They are timed in seconds on the game's clock."""

from typing import Final, Literal

from ...events import Fact
from ...kit.clock import Calendar

ROUND: Final = 5
MINUTE: Final = 60
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR
MONTH: Final = 30 * DAY
CALENDAR: Final = Calendar(
    {"month": MONTH, "day": DAY, "hour": HOUR, "minute": MINUTE, "round": ROUND}, ROUND
)

Effect = Literal[
    "stunned", "on the defensive", "winded", "blind", "unconscious", "stung", "burning", "Rad-X",
    "dying", "overheating",
]  # fmt: skip


class Span(Fact):
    start: int
    end: int
    amount: int = 0
    """A sting's or a burn's damage, or Rad-X's dice."""
    dealer: str = ""
    """Who stung or burnt."""
