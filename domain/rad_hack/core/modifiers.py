"""All that bears on a d20, gathered in one place for every test, attack, defence and save."""

from functools import lru_cache
from typing import Annotated, Final, Literal

from msgspec import Struct

from ...commands import Typed
from ...events import Modifiers
from ...text.names import listed
from ..book.effects import Condition, Stat, Tags
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import IN_MOTION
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
RAMMING: Final = "ramming"
_OPPOSITE: dict[Role | None, Role | None] = {
    "attacking": "defending",
    "defending": "attacking",
    None: None,
}


class Situation(Struct, gc=False):
    """What a d20 is rolled for."""

    stat: Stat
    purpose: str = ""
    role: Role | None = None
    opponent: Fighter | None = None
    """Whose HD, conditions and tags count against the roll."""
    versus: str = ""
    """What the roll is aimed at, if that is not the opponent: the vehicle that they drive, say."""
    own: Tags = ()
    """The feat that the roller attempts, or the threat that they face."""
    theirs: Tags = ()
    """The same for the opponent."""
    edges: Modifiers = ()
    """What the circumstances give the roll."""
    stand_in_for: Fighter | None = None
    """Who attacks, if it is their master who rolls."""
    added: Modifiers = ()
    hd: int | None = None
    """What counts in place of the opponent's HD."""


def modifiers_of(table: Play, roller: Fighter, it: Situation) -> tuple[Modifiers, Modifiers]:
    """What is added to the roll, and what gives it an edge. A one-roll condition is used up."""
    opponent, added, edges = it.opponent, it.added, it.edges
    tagged, doer = table.game.tags_of, it.stand_in_for
    hd = opponent.level if opponent and it.hd is None else it.hd
    if hd and hd > roller.level:
        added += (("HD", hd - roller.level),)
    if roller.statuses or tagged or it.own or doer:
        versus = it.versus or (opponent.name if opponent else "")
        role = None if doer else it.role
        more, further = _borne_by(table, roller, role, (it.stat, *it.own), versus)
        added, edges = added + more, edges + further
        if doer:
            more, further = _borne_by(table, doer, it.role, it.own, versus)
            added += _named(more, doer.name, 1)
            edges += _named(further, doer.name, 1)
    if opponent and (opponent.statuses or tagged or it.theirs):
        # Only one side rolls, so what helps the other side hinders the roll.
        felt = (it.stat, *it.theirs) if it.role and not doer else it.theirs
        role = _OPPOSITE[it.role]
        more, further = _borne_by(table, opponent, role, felt, (doer or roller).name)
        added += more and _named(more, opponent.name, -1)
        edges += further and _named(further, opponent.name, -1)
    return added, edges


def _borne_by(
    table: Play, bearer: Fighter, role: Role | None, kinds: Tags, versus: str
) -> tuple[Modifiers, Modifiers]:
    """What somebody's class, conditions and tags do to their side of a roll."""
    added = bearer.totals.penalties if role else ()
    edges: Modifiers = ()
    if "psionics" in kinds and type(bearer) is Hero and bearer.kind == "Psionic":
        edges += (("Mental Fortitude", ADVANTAGE),)
    for status in bearer.statuses:
        if status.versus in ("", versus) and (more := _edges_from(status.condition, role, kinds)):
            edges += more
            if status.condition.until == "used":
                bearer.lose(table, [status])
    for tag in table.game.tags_on(bearer.name) if table.game.tags_of else ():
        if tag.modifier:
            added += ((tag.text, -tag.modifier),)  # Low is good, so what helps is taken off.
        if tag.edge:
            edges += ((tag.text, ADVANTAGE if tag.edge == "advantage" else DISADVANTAGE),)
    return added, edges


@lru_cache(maxsize=4096)
def _edges_from(it: Condition, role: Role | None, kinds: Tags) -> Modifiers:
    felt = {"any", role, *kinds}
    # Motion spoils a passenger's aim, but it is what makes a ram.
    if not felt.isdisjoint(it.unless) or (RAMMING in felt and it == IN_MOTION):
        return ()
    sides = (ADVANTAGE, it.advantage), (DISADVANTAGE, it.disadvantage)
    return tuple([(it.name, edge) for edge, rolls in sides if not felt.isdisjoint(rolls)])


@lru_cache(maxsize=4096)
def _named(modifiers: Modifiers, bearer: str, sign: int) -> Modifiers:
    return tuple([(f"{bearer}: {cause}", sign * amount) for cause, amount in modifiers])


@lru_cache(maxsize=1024)
def net_edge(edges: Modifiers) -> int:
    return sum({sign for _, sign in edges})


def edges_in_words(edges: Modifiers) -> str:
    """'Advantage for Aggro', or how Advantage and Disadvantage cancel."""
    sides = [
        f"{word} for {listed(causes)}"
        for word, sign in (("Advantage", ADVANTAGE), ("Disadvantage", DISADVANTAGE))
        if (causes := [_as_reason(cause) for cause, edge in edges if edge == sign])
    ]
    return " cancels ".join(sides)


def _as_reason(cause: str) -> str:
    """'in a moving vehicle' cannot follow 'for' as it stands."""
    return f"being {cause}" if cause.startswith("in ") else cause.replace(": in ", " being in ")
