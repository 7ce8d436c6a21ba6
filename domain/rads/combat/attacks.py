"""The attack, as an action."""

from typing import Annotated

from ...commands import After, Command, Typed
from ..events.rounds import ActionTaken
from ..state.combat import Combat
from ..state.entries import DEBRIS, RADKNIFE, UNARMED
from ..state.fighters import AnyFighter, Extra, Fighter, FreeRad
from ..state.grid import THROW
from ..state.terms import Score
from ..state.world import RadsTable, RadsWorld
from .acting import TurnAction, is_opponent, no_action, no_target, proceed
from .arms import Carried, wielded
from .exchanges import extra_attacks, rad_attacks

_REACH = {
    "melee": "melee reaches 1",
    "thrown": f"a throw reaches {THROW} and needs a clear line",
    "sight": "a wall is in the way",
}


def cannot_attack(fight: Combat, who: str) -> str | None:
    """The reason against any attack at all in this turn, or nothing."""
    if fight.actions > 0 and who in fight.testing:
        return f"{who} cannot attack in the round of an approach test."
    return no_action(fight, who)


class Attack(TurnAction):
    """Attack, with the radknife unless you name a weapon. A Free Rad rolls to defend."""

    verb = "attack"

    target: AnyFighter
    weapon: Annotated[Carried, After("with")] = ""
    thrown: bool = False
    modifier: Annotated[Score, Typed.GM_ONLY] = 0

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        target = game.get(self.target, Fighter)
        if reason := no_target(fighter, target) or cannot_attack(fight, self.actor):
            return reason
        if type(fighter) is Extra:
            if self.weapon or self.thrown:
                return "An Extra's weapon is part of its scores."
            range = fighter.range
        elif not (weapon := wielded(fight, game.rads[self.actor], self.weapon, self.thrown)):
            return f"{self.actor} has no {self.weapon} in hand."
        elif self.thrown and weapon.name == UNARMED:
            return f"Bare hands cannot be thrown; {DEBRIS} can."
        else:
            range = weapon.range
        if game.in_range(fighter, target, range):
            return None
        return f"{target.name} is {game.gap(fighter, target)} spaces away, and {_REACH[range]}."

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        target = table.game.fighters[self.target]
        table.emit(ActionTaken(fight.name))
        if type(fighter) is Extra:
            extra_attacks(table, fight, fighter, target, self.modifier)
        elif weapon := wielded(fight, rad := table.game.rads[self.actor], self.weapon, self.thrown):
            rad_attacks(table, fight, rad, target, weapon, self.modifier)
        proceed(table, fight)

    def as_option(self, game: RadsWorld) -> Command | None:
        """Only a radknife is worth throwing, and only on a map. Debris matches the rest."""
        rad = game.find(self.actor, FreeRad)
        if rad and self.thrown and self.weapon != DEBRIS:
            weapon = wielded(game.fights[rad.encounter], rad, self.weapon)
            if not (game.board and weapon and weapon.name == RADKNIFE):
                return None
        return self if is_opponent(game, self.actor, self.target) else None
