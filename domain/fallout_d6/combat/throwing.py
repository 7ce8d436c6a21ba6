"""Throwing a weapon, which needs no drawing."""

from typing import Annotated

from ...commands import Action, After
from ..picks import Carried, Points, Target
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland
from .attacks import Attack


class Throw(Action):
    """Throw a knife, a spear or a grenade, straight from the pack."""

    verb = "throw"

    weapon: Carried
    target: Annotated[Target, After("at")]
    luck: bool = False
    points: Points = 0

    def _attack(self) -> Attack:
        return Attack(self.actor, self.target, "", self.weapon, self.luck, self.points)

    def check(self, game: Wasteland) -> str | None:
        if not game.get(self.actor, Fighter).weapon_called(self.weapon).thrown:
            return f"{self.actor} has no {self.weapon} that is made for throwing."
        return self._attack().check(game)

    def run(self, table: FalloutTable) -> None:
        self._attack().run(table)
