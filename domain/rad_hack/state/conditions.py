"""The conditions that somebody has, and what they add up to."""

from functools import lru_cache
from typing import Final

from ...events import Fact, Modifiers
from ..book.amounts import CALENDAR
from ..book.effects import STATS, Condition, Stat, Tags

CONTROLLED: Final = "controlled"
"""How the name of every order to a robot begins."""
TREATMENTS: Final = ("treated", "woken")
OVERRULED: Final = "willing to attack humans"
UNTIL = {
    "used": "for one roll",
    "turn": "for this turn",
    "fight": "for the fight",
    "long rest": "until a long rest",
    "treated": "until treated",
    "woken": "unless woken",
    **{stat: f"until a test of {stat} ends it" for stat in STATS},
}


class Status(Fact, cache_hash=True):
    """A condition that somebody has, and what its later effects need to know of its cause."""

    condition: Condition
    since: int = 0
    ends: int | None = None
    source: str = ""
    versus: str = ""
    level: int = 1
    dice: tuple[int, ...] = ()
    stat: Stat | None = None
    """What the source tests, to keep it on a creature."""
    ap: int = 0
    """Temporary AP not yet spent."""
    standing: bool = False
    """It follows from gear or from a seat in a vehicle, and ends with its cause."""
    secret: bool = False
    """It is a creature's trait, which players learn of only by its effects."""

    @property
    def name(self) -> str:
        return self.condition.name

    def describe(self, now: int) -> str:
        # Withdrawal begins one Moment past its hours.
        lasting, past = ("withdrawal after", 1) if self.condition.drug else ("for", 0)
        parts = (
            self.condition.describe(),
            self.versus and f"against {self.versus}",
            self.ends is not None and f"{lasting} {CALENDAR.words(self.ends - now - past)}",
            UNTIL.get(self.condition.until or ""),
        )
        details = ", ".join(part for part in parts if part)
        return f"{self.name} ({details})" if details else self.name


class Totals(Fact):
    """What all of somebody's conditions come to. It is worked out whenever they change."""

    stats: dict[str, int] = {}
    penalties: Modifiers = ()
    """On attack and defence rolls."""
    stops: dict[str, str] = {}
    """Each thing that is ruled out, with the condition that does so."""
    immune_to: Tags = ()
    ap: int = 0
    attacks: int = 1
    abilities: int = 1
    acts_first: bool = False
    radiates: int = 0
    clung_to: bool = False
    treatable: bool = False
    lasting: bool = False
    """Whether time, or another's fall, could set any of them off or end it."""
    subdued: bool = False
    """Whether they are seen to be asleep, in a panic or under control."""
    order: str = ""
    """The condition that is a Human's order to a robot."""
    control: str = ""
    """The condition, an order or another, that has them fight for whoever caused it."""


NO_TOTALS: Final = Totals()


@lru_cache(maxsize=4096)
def add_up(statuses: tuple[Status, ...]) -> Totals:
    stats: dict[str, int] = {}
    stops: dict[str, str] = {}
    penalties: Modifiers = ()
    ap, attacks, abilities, radiates, order, control = 0, 1, 1, 0, "", ""
    acts_first = clung_to = treatable = lasting = subdued = False
    for status in statuses:
        it = status.condition
        for stat in STATS if it.stats else ():
            stats[stat] = stats.get(stat, 0) + getattr(it.stats, stat)
        for thing in it.stops:
            stops.setdefault(thing, it.name)
        if it.penalty:
            penalties += ((it.name, it.penalty),)
        if it.name.startswith(CONTROLLED):
            order = control = it.name
        elif it.obeys:
            control = it.name
        ap += status.ap
        radiates += it.radiates
        attacks, abilities = max(attacks, it.attacks), max(abilities, it.abilities)
        acts_first |= it.acts_first
        clung_to |= it.clings
        treatable |= it.until in TREATMENTS
        subdued |= not status.secret and (it.until == "woken" or "attacks" in it.stops)
        ticks = it.until or it.each_moment or it.each_minute or it.drains or it.radiates
        lasting |= bool(ticks or it.held or it.obeys or status.versus) or status.ends is not None
    return Totals(
        stats,
        penalties,
        stops,
        tuple([harm for it in statuses for harm in it.condition.immune_to]),
        ap,
        attacks,
        abilities,
        acts_first,
        radiates,
        clung_to,
        treatable,
        lasting,
        subdued or bool(control),
        order,
        control,
    )
