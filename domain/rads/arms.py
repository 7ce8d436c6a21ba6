"""What a Free Rad has to hand, and what becomes of a thrown weapon."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from ..commands import Action, Command, Pick
from ..events import Change
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.names import resolve
from .board import grid_of
from .catalogue import DEBRIS, RADKNIFE, UNARMED, Weapon, built_in, weapon_names, weapons
from .combat import Combat
from .free_rad import FreeRad, WeaponGained, WeaponGivenUp, living
from .openers import Ally


def in_hand(fight: Combat, rad: FreeRad) -> dict[str, Weapon]:
    """The radknife first, then whatever else is carried, then fists and debris."""
    always = built_in().weapons
    found = {**rad.weapons, UNARMED: always[UNARMED], DEBRIS: always[DEBRIS]}
    for who, weapon, _ in fight.dropped:
        if who == rad.name:
            found.pop(weapon, None)
    return found


def primary(fight: Combat, rad: FreeRad) -> Weapon:
    return next(iter(in_hand(fight, rad).values())) if fight.dropped else rad.weapons[RADKNIFE]


def pick_up(table: Table[Any], fight: Combat, rad: FreeRad) -> None:
    """A thrown weapon comes back when its owner stands next to where it fell."""
    for who, weapon, hex in sorted(fight.dropped):
        if who == rad.name and grid_of(table.game.board).distance(rad.hex, hex) <= 1:
            table.emit(WeaponPickedUp(fight.name, who, weapon, hex))


def _carried(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    return (*getattr(game.named[said["actor"]], "weapons", ()), UNARMED, DEBRIS)


Carried = Annotated[str, Pick("weapon", _carried)]


class WeaponFell(Change):
    character: str
    weapon: str
    hex: str

    def apply(self, fight: Combat) -> None:
        fight.dropped.add((self.character, self.weapon, self.hex))

    def tell(self) -> str:
        return f"{self.character}'s {self.weapon} falls on {self.hex}."


class WeaponPickedUp(Change):
    character: str
    weapon: str
    hex: str

    def apply(self, fight: Combat) -> None:
        fight.dropped.remove((self.character, self.weapon, self.hex))

    def tell(self) -> str:
        return f"{self.character} picks up the {self.weapon}."


class Give(Command):
    """Give a Free Rad a weapon."""

    verb = "give"

    who: Ally
    weapon: Annotated[str, Pick("weapon", weapon_names)]

    def run(self, table: Table[Any]) -> None:
        rad, known = living(table.game, self.who), weapons(table.game)
        weapon = known[resolve(self.weapon, known, "weapon")]
        if weapon.name in (UNARMED, DEBRIS) or rad.weapons.get(weapon.name) == weapon:
            raise AgainstTheRules(f"{rad.name} has that already.")
        table.emit(WeaponGained(rad.name, weapon))


class Drop(Action):
    """Give up a weapon."""

    verb = "drop"

    weapon: Carried

    def run(self, table: Table[Any]) -> None:
        rad = living(table.game, self.actor)
        if self.weapon == RADKNIFE:
            raise AgainstTheRules("Every Free Rad carries a radknife.")
        if self.weapon not in rad.weapons:
            raise AgainstTheRules(f"{rad.name} carries no {self.weapon}.")
        for who, weapon, hex in table.game.named[rad.encounter].dropped if rad.encounter else ():
            if (who, weapon) == (rad.name, self.weapon):
                raise AgainstTheRules(f"{who}'s {weapon} lies on {hex}.")
        table.emit(WeaponGivenUp(rad.name, self.weapon))
