"""All that bears on a d20, gathered in one place for every test, attack, defence and save."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from ...commands import Typed
from ...events import Modifiers
from ..book.effects import Stat, Tags
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.wasteland import Play

Edge = Literal["advantage", "disadvantage"]
Granted = Annotated[Edge | None, Typed.GM_ONLY]
Role = Literal["attacking", "defending"]

ADVANTAGE: Final = 1
DISADVANTAGE: Final = -1
"""An edge is recorded as a cause with one of these. They never stack, and one of each cancels."""
GRANTED: Final[dict[Edge | None, Modifiers]] = {
    None: (),
    "advantage": (("the GM's ruling", ADVANTAGE),),
    "disadvantage": (("the GM's ruling", DISADVANTAGE),),
}
_OPPOSITE: dict[Role | None, Tags] = {
    "attacking": ("defending",),
    "defending": ("attacking",),
    None: (),
}


class Situation(Struct, gc=False):
    """What a d20 is rolled for."""

    stat: Stat
    purpose: str = ""
    role: Role | None = None
    opponent: Fighter | None = None
    """Whose HD and conditions count against the roll."""
    versus: str = ""
    """What the roll is aimed at, if that is not the opponent: the vehicle that they drive, say."""
    tags: Tags = ()
    """The kind of attack, threat or feat."""
    edges: Modifiers = ()
    """What the circumstances give whoever acts. In a defence, that is the attacker."""
    added: Modifiers = ()
    hd: int | None = None
    """What counts in place of the opponent's HD."""


def modifiers_of(table: Play, roller: Fighter, it: Situation) -> tuple[Modifiers, Modifiers]:
    """What is added to the roll, and what gives it an edge. A one-roll condition is used up."""
    role, opponent, added = it.role, it.opponent, it.added
    edges = it.edges and (_reversed(it.edges) if role == "defending" else it.edges)
    hd = it.hd if it.hd is not None else opponent.level if opponent else 0
    if hd > roller.level:
        added += (("HD", hd - roller.level),)
    # A condition that helps against psionics or fire is no help in attacking with them.
    threat, weapon = ((), it.tags) if role == "attacking" else (it.tags, ())
    if roller.statuses:
        versus = it.versus or (opponent.name if opponent else "")
        edges += _of_conditions(table, roller, (it.stat, role or "", *threat), versus)
        added += roller.totals.penalties if role else ()
    if "psionics" in threat and isinstance(roller, Hero) and roller.kind == "Psionic":
        edges += (("Mental Fortitude", ADVANTAGE),)
    if opponent and opponent.statuses:
        theirs = _of_conditions(table, opponent, _OPPOSITE[role] + weapon, roller.name)
        edges += _reversed(theirs, opponent.name)
    return added, edges


def _of_conditions(table: Play, bearer: Fighter, tags: Tags, versus: str) -> Modifiers:
    edges: Modifiers = ()
    felt = {"any", *tags}
    for status in bearer.statuses:
        it, before = status.condition, edges
        if (status.versus and status.versus != versus) or not felt.isdisjoint(it.unless):
            continue
        if not felt.isdisjoint(it.advantage):
            edges += ((it.name, ADVANTAGE),)
        if not felt.isdisjoint(it.disadvantage):
            edges += ((it.name, DISADVANTAGE),)
        if it.until == "used" and edges != before:
            bearer.lose(table, [status])
    return edges


def _reversed(modifiers: Modifiers, whose: str = "") -> Modifiers:
    """Only one side rolls, so what helps the other side hinders the roll."""
    return tuple([(f"{whose}: {it}" if whose else it, -amount) for it, amount in modifiers])


def net_edge(edges: Modifiers) -> int:
    return sum({edge for _, edge in edges})
