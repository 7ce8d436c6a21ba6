"""Tests: roll a d20, add modifiers, and come in below the stat."""

from typing import Annotated, Final, Literal

from ..commands import Typed
from ..events import Modifiers, Verdict
from .effects import Stat
from .fighter import Fighter, Play
from .hero import Hero
from .precognition import foresees

Edge = Literal["advantage", "disadvantage"]
Granted = Annotated[Edge | None, Typed.GM_ONLY]
Tags = tuple[str, ...]
"""What a roll is, in the words of a condition's `advantage`."""

ADVANTAGE: Final = 1
DISADVANTAGE: Final = 2
EDGES: dict[Edge | None, int] = {None: 0, "advantage": ADVANTAGE, "disadvantage": DISADVANTAGE}
"""Bits, joined with `|`: they never stack, and one of each cancels."""
REVERSED: Final = (0, DISADVANTAGE, ADVANTAGE, ADVANTAGE | DISADVANTAGE)
"""Enemies do not roll, so their Advantage is the character's Disadvantage."""
FOR_HD: Final[list[Modifiers]] = [(), *[(("HD", lead),) for lead in range(1, 100)]]
"""By how far an opponent's HD exceed the level."""


def edges(table: Play, fighter: Fighter, tags: Tags, versus: str = "") -> int:
    """What its conditions do to a roll. Those that are good for one roll are used up."""
    edge = 0
    for status in fighter.statuses:
        it, own = status.condition, 0
        for tag in it.advantage:
            if tag in tags or tag == "any":
                own = ADVANTAGE
        for tag in it.disadvantage:
            if tag in tags or tag == "any":
                own |= DISADVANTAGE
        if (
            own
            and (not status.versus or status.versus == versus)
            and not (it.unless and {*it.unless} & {*tags})
        ):
            edge |= own
            if it.until == "used":
                fighter.lose(table, [status])
    return edge


def roll_under(
    table: Play, hero: Hero, purpose: str, goal: int, edge: int, least: int = 0, most: int = 21
) -> tuple[int, bool]:
    """The natural face, and whether it passes. Up to `least` always does; from `most`, never."""
    if not edge or edge == ADVANTAGE | DISADVANTAGE:
        face = table.die(hero.name, purpose, 20)
    else:
        face, other = table.roll(hero.name, purpose, (20, 20))
        if (other < face) == (edge == ADVANTAGE):
            face = other
    passed = (face < goal and face < most) or face <= least
    if hero.precognition and foresees(table, hero, purpose, face, not passed):
        return roll_under(table, hero, purpose, goal, ADVANTAGE, least, most)
    return face, passed


def outmatched(hero: Hero, hd: int) -> Modifiers:
    """A powerful opponent adds what its HD exceed the character's level by."""
    return (("HD", hd - hero.level),) if hd > hero.level else ()


def working(verdict: Verdict, stat: str) -> str:
    """'9, with +2 for HD, against STR 12'."""
    causes = "".join(f", with {amount:+} for {cause}," for cause, amount in verdict.modifiers)
    return f"{verdict.total}{causes.replace(',,', ',')} against {stat} {verdict.against}"


class Tested(Verdict):
    stat: Stat
    purpose: str

    @property
    def natural(self) -> int:
        return self.total - sum(amount for _, amount in self.modifiers)

    def tell(self) -> str:
        result = "passes" if self.success else "fails"
        test = self.purpose.removesuffix(" test")
        return f"{self.who} {result} the {test} test ({working(self, self.stat)})."


def take_test(
    table: Play,
    hero: Hero,
    stat: Stat,
    purpose: str = "",
    edge: int = 0,
    added: Modifiers = (),
    tags: Tags = (),
    versus: str = "",
    most: int = 21,
) -> Tested:
    purpose = purpose or f"{stat} test"
    if hero.statuses:
        edge |= edges(table, hero, (stat, *tags), versus)
    if tags:
        edge |= fortitude(hero, tags)
    score = hero.stat(stat) if hero.statuses or hero.rads else hero.stats[stat]
    penalty = sum([amount for _, amount in added]) if added else 0
    face, passed = roll_under(table, hero, purpose, score - penalty, edge, 0, most)
    tested = Tested(hero.name, face + penalty, score, passed, added, stat, purpose)
    table.emit(tested)
    return tested


def fortitude(hero: Hero, tags: Tags) -> int:
    """A Psionic avoids psionics with Advantage."""
    return ADVANTAGE if hero.kind == "Psionic" and "psionics" in tags else 0
