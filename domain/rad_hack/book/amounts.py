"""Amounts and durations as the catalogues write them: 'd6+L', 'dealt/2', 'd4 moments'."""

import re
from functools import lru_cache
from typing import Final

from ...events import Fact
from ...kit.clock import Calendar
from ...text.decoding import BadValue

MINUTE: Final = 10
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR
CALENDAR: Final = Calendar(
    {"month": 30 * DAY, "week": 7 * DAY, "day": DAY, "hour": HOUR, "Minute": MINUTE, "Moment": 1},
    round=1,
)
"""The clock counts Moments, and a round is one."""
USUAL_DURATIONS: Final = ("1 Moment", "d4 Moments", "1 Minute", "d4 Minutes", "1 hour", "1 day")

_TERM = r"(?:[1-9][0-9]?)?d[1-9][0-9]{0,2}|[0-9]{1,4}|dealt|[lwuh]"
_AMOUNT = re.compile(
    rf"([+-]?)((?:{_TERM})(?:\+(?:{_TERM})){{0,9}})(-[0-9]{{1,4}})?([*x/][1-9]\d?)?"
)


class Amount(Fact):
    dice: tuple[int, ...]
    flat: int
    names: tuple[str, ...]
    """l: level. w and u: armed and unarmed damage. h: damage by HD. dealt: past armour."""
    times: int
    over: int

    def scaled(self, total: int) -> int:
        return max(0, total) // self.over * self.times

    def scaling(self) -> str:
        """What `scaled` does to a total, in words."""
        if self.over > 1:
            return f"divided by {self.over}"
        return {1: "never below 0", -1: "as a loss"}.get(self.times, f"times {self.times}")


@lru_cache(maxsize=1024)
def read_amount(text: str | int) -> Amount:
    found = _AMOUNT.fullmatch("".join(str(text).lower().split()))
    if not found:
        raise BadValue(f"{text!r} is no amount; write it like 3, 2d6, d6+L or W*2", str(text))
    sign, terms, less, scale = found.groups("")
    dice, flat, names = list[int](), int(less or 0), list[str]()
    for term in terms.split("+"):
        if term.isalpha():
            names.append(term)
        elif term.isdecimal():
            flat += int(term)
        else:
            count, sides = term.split("d")
            dice += [int(sides)] * int(count or 1)
    factor = int(scale[1:] or 1)
    times, over = (1, factor) if scale.startswith("/") else (factor, 1)
    return Amount(tuple(dice), flat, tuple(names), -times if sign == "-" else times, over)


@lru_cache(maxsize=1024)
def read_duration(text: str) -> tuple[str, int]:
    """How many units, as an amount, and the Moments in each."""
    many, _, unit = text.strip().rpartition(" ")
    moments = CALENDAR.ticks(unit)
    if not moments or not many:
        raise ValueError(f"{text!r} is no duration; write it like 'd4 moments' or '1 hour'")
    read_amount(many)
    return many, moments


def time_of_day(clock: int) -> str:
    return f"day {clock // DAY + 1}, {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"
