"""How hard an attack is: the defence, the range, V.A.T.S., cover and the light."""

from typing import Final

from msgspec import Struct

from ...events import Modifiers
from ..dice.modifiers import total_of
from ..dice.rolls import harder, poor_sight
from ..state.anatomy import AIMED, HELD_WEAPON
from ..state.car import Car
from ..state.fight import Fight
from ..state.fighter import Cover, Fighter
from ..state.gear import Item
from ..state.wasteland import FalloutTable, Visibility
from .defence import defence_against

LEAST_DIFFICULTY: Final = 3
BANDS: Final = (("Point Blank", -5), ("Short", 0), ("Medium", 5), ("Long", 10))
OBSCURED: Final[dict[Cover | Visibility, int]] = {
    "quarter": 1,
    "light smoke": 1,
    "twilight": 1,
    "half": 2,
    "thick smoke": 2,
    "moonlight": 2,
    "three-quarters": 4,
    "very thick smoke": 4,
    "darkness": 4,
}
"""Dice of difficulty."""


class Shot(Struct, frozen=True, gc=False):
    """An attack that the rules allow."""

    fight: Fight
    attacker: Fighter
    target: Fighter | Car
    weapon: Item
    band: int
    location: str = ""
    cover: Cover | None = None
    behind: bool = False
    modifier: int = 0


def aimed_dice(target: Fighter, location: str) -> int:
    if location == HELD_WEAPON:
        return 1 if target.weapon.large else 4
    return AIMED[target.part_called(location).kind][0]


def poor_view(table: FalloutTable, attacker: Fighter) -> Modifiers:
    """What hinders an attack whoever its target is."""
    parts, visibility = poor_sight(table, attacker), table.game.visibility
    if visibility != "clear":
        parts += (harder(table, attacker, visibility, OBSCURED[visibility]),)
    return parts


def difficulty_of(table: FalloutTable, shot: Shot, view: Modifiers) -> tuple[int, Modifiers]:
    """The difficulty, and its parts, of which the first is the defence."""
    attacker, target = shot.attacker, shot.target
    parts: Modifiers = (defence_against(table.game, shot.fight, target, shot.weapon),)
    if BANDS[shot.band][1]:
        parts += (BANDS[shot.band],)
    aimed = shot.location and isinstance(target, Fighter) and aimed_dice(target, shot.location)
    if aimed:
        parts += (harder(table, attacker, shot.location, aimed),)
    if (cover := cover_against(shot.weapon, target.cover, shot.cover)) != "none":
        parts += (harder(table, attacker, "cover", OBSCURED[cover]),)
    parts += view
    if shot.modifier:
        parts += (("the GM's ruling", shot.modifier),)
    against = total_of(parts)
    if against < LEAST_DIFFICULTY:
        return LEAST_DIFFICULTY, (*parts, ("the least difficulty", LEAST_DIFFICULTY - against))
    return against, parts


def cover_against(weapon: Item, cover: Cover, ruling: Cover | None = None) -> Cover:
    """Cover hinders ranged attacks only, unless the GM rules on the one attack."""
    return ruling or (cover if weapon.range else "none")
