"""What a Free Rad has to hand, and what becomes of a thrown weapon."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import msgspec

from ...commands import Action, Command, Pick
from ...values.gm_layer import Thing
from ..basics.placing import grid_in_play
from ..events.blows import WeaponPickedUp
from ..events.fighters import WeaponGained, WeaponGivenUp
from ..state.combat import Combat
from ..state.entries import ALWAYS_TO_HAND, RADKNIFE, Weapon
from ..state.fighters import AnyRad, Fighter, FreeRad, no_living_rad
from ..state.world import WEAPONS, RadsTable, RadsWorld


def in_hand(fight: Combat, rad: FreeRad) -> dict[str, Weapon]:
    """The radknife first, then whatever else is carried, then fists and debris."""
    arms = rad.weapons | ALWAYS_TO_HAND
    for who, weapon, _ in fight.dropped:
        if who == rad.name:
            arms.pop(weapon, None)
    return arms


def wielded(fight: Combat, rad: FreeRad, name: str = "", thrown: bool = False) -> Weapon | None:
    """The weapon of this name, or else the first in hand."""
    arms = in_hand(fight, rad)
    weapon = arms.get(name or next(iter(arms)))
    return weapon.thrown() if weapon and thrown else weapon


def pick_up(table: RadsTable, fight: Combat, fighter: Fighter) -> None:
    """A thrown weapon comes back when its owner stands next to where it fell."""
    for who, weapon, hex in sorted(fight.dropped):
        if who == fighter.name and grid_in_play(table.game).distance(fighter.hex, hex) <= 1:
            table.emit(WeaponPickedUp(fight.name, who, weapon, hex))


def _carried(game: RadsWorld, said: Mapping[str, Any]) -> Iterable[str]:
    rad = game.find(said["actor"], FreeRad)
    return (*(rad.weapons if rad else ()), *ALWAYS_TO_HAND)


Carried = Annotated[str, Pick("weapon", _carried)]


def spare_weapons(game: RadsWorld, rad: FreeRad) -> list[str]:
    """Those that a Free Rad can part with: not the radknife, and none that lies where it fell."""
    fight = game.find(rad.encounter, Combat)
    arms = in_hand(fight, rad) if fight else rad.weapons
    return [name for name in rad.weapons if name != RADKNIFE and name in arms]


def as_weapon(game: RadsWorld, thing: Thing) -> Weapon | None:
    """What a thing from the stash or the ground is in a fight."""
    if thing.details:
        return msgspec.json.decode(thing.details, type=Weapon)
    return WEAPONS.find(game, thing.name)


class Give(Command):
    """Give a Free Rad a weapon."""

    verb = "give"
    routine = True

    who: AnyRad
    weapon: Annotated[str, WEAPONS.pick]

    def check(self, game: RadsWorld) -> str | None:
        if reason := no_living_rad(game.get(self.who, Fighter)):
            return reason
        weapon = WEAPONS.get(game, self.weapon)
        if (game.rads[self.who].weapons | ALWAYS_TO_HAND).get(weapon.name) == weapon:
            return f"{self.who} has that already."
        return None

    def run(self, table: RadsTable) -> None:
        table.emit(WeaponGained(self.who, WEAPONS.get(table.game, self.weapon)))


class Drop(Action):
    """Give up a weapon."""

    verb = "drop"

    weapon: Carried

    def check(self, game: RadsWorld) -> str | None:
        if reason := no_living_rad(game.get(self.actor, Fighter)):
            return reason
        rad = game.rads[self.actor]
        if self.weapon in spare_weapons(game, rad):
            return None
        if self.weapon == RADKNIFE:
            return "Every Free Rad carries a radknife."
        fight = game.find(rad.encounter, Combat)
        for who, weapon, hex in fight.dropped if fight else ():
            if (who, weapon) == (rad.name, self.weapon):
                return f"{who}'s {weapon} lies on {hex}."
        return f"{rad.name} carries no {self.weapon}."

    def run(self, table: RadsTable) -> None:
        table.emit(WeaponGivenUp(self.actor, self.weapon))
