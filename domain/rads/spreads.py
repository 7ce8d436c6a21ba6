"""The start of a round: each player picks a spread, in any order."""

from itertools import permutations
from typing import Annotated, Any, Final

from ..commands import Action, After
from ..encounter import RoundBegan
from ..events import Change
from ..refusal import AgainstTheRules
from ..table import Table
from .combat import Combat, Dice, fight_of
from .free_rad import FreeRad, living
from .terms import Aspect, Die

FOCUSED: Final[dict[Aspect, Dice]] = {
    "attack": Dice("2d6", "d6", "d6"),
    "defence": Dice("d6", "2d6", "d6"),
    "tactics": Dice("d6", "d6", "2d6"),
}
BALANCED: Final = Dice("d8", "d8", "d8")
_TILT: tuple[Die, ...] = ("d10", "d8", "d6")
SPREADS: Final[dict[tuple[Die, Die, Die], Dice]] = {
    (it.attack, it.defence, it.tactics): it
    for it in (BALANCED, *FOCUSED.values(), *(Dice(*dice) for dice in permutations(_TILT)))
}
_FOR_A_TEST = Dice("d6", "d6", "d6")


class RoundOpened(RoundBegan):
    """Its order stands only until the spreads are picked and tactics are rolled."""

    def apply(self, encounter: Any) -> None:
        fight: Combat = encounter
        fight.round, fight.waiting, fight.choosing = self.round, [*self.order], [*fight.party]
        fight.spreads, fight.places, fight.delays, fight.specialised = {}, {}, {}, {}
        fight.testing.clear()
        fight.manoeuvred.clear()
        fight.ordered, fight.turn = False, 0


class SpreadPicked(Change):
    character: str
    dice: Dice
    test: bool = False

    def apply(self, fight: Combat) -> None:
        who = self.character
        fight.spreads[who] = self.dice
        (fight.testing.add if self.test else fight.testing.discard)(who)
        if who in fight.choosing:
            fight.choosing.remove(who)

    def tell(self) -> str:
        if self.test:
            return f"{self.character} prepares an approach test, with a d6 for every aspect."
        dice = self.dice
        return (
            f"{self.character} takes attack {dice.attack}, defence {dice.defence} "
            f"and tactics {dice.tactics}."
        )


def _pick(table: Table[Any], rad: FreeRad, dice: Dice, test: bool = False) -> None:
    fight = fight_of(table.game, rad)
    if fight.ordered and rad.name not in fight.choosing:
        raise AgainstTheRules(f"{rad.name}'s dice are settled until the next round.")
    table.emit(SpreadPicked(fight.name, rad.name, dice, test))
    if not fight.choosing:
        fight.carry_on(table)


class Spread(Action):
    """Assign this round's dice to attack, defence and tactics, as in: spread d10 d8 d6."""

    verb = "spread"
    aliases = ("tilted",)

    attack: Annotated[Die, After("attack")]
    defence: Annotated[Die, After("defence")]
    tactics: Annotated[Die, After("tactics")]

    def run(self, table: Table[Any]) -> None:
        dice = SPREADS.get((self.attack, self.defence, self.tactics))
        if dice is None:
            raise AgainstTheRules(
                "A spread is tilted (d10, d8 and d6), balanced (three d8) "
                "or focused (2d6 and two d6)."
            )
        _pick(table, living(table.game, self.actor), dice)


class Focus(Action):
    """Pick the focused spread: 2d6 on one aspect, a d6 on each other."""

    verb = "focus"
    aliases = ("focused",)

    aspect: Annotated[Aspect, After("on")]

    def run(self, table: Table[Any]) -> None:
        _pick(table, living(table.game, self.actor), FOCUSED[self.aspect])


class Balance(Action):
    """Pick the balanced spread: a d8 on every aspect."""

    verb = "balance"
    aliases = ("balanced",)

    def run(self, table: Table[Any]) -> None:
        _pick(table, living(table.game, self.actor), BALANCED)


class Prepare(Action):
    """Declare an approach test in place of a spread: no attack or tactical move this round."""

    verb = "prepare"

    def run(self, table: Table[Any]) -> None:
        rad = living(table.game, self.actor)
        rad.require_energy(1, "An approach test in combat")
        _pick(table, rad, _FOR_A_TEST, test=True)
