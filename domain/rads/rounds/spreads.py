"""The start of a round: each player picks a spread, in any order."""

from itertools import permutations
from typing import Annotated, Final

from ...commands import Action, After
from ..combat.acting import not_fighting
from ..events.rounds import SpreadPicked
from ..scenic.approaches import cannot_pay_for_a_test
from ..state.combat import BALANCED, SpreadDice
from ..state.fighters import Fighter, no_living_rad
from ..state.terms import Aspect, Die
from ..state.world import RadsTable, RadsWorld

FOCUSED: Final[dict[Aspect, SpreadDice]] = {
    "attack": SpreadDice("2d6", "d6", "d6"),
    "defence": SpreadDice("d6", "2d6", "d6"),
    "tactics": SpreadDice("d6", "d6", "2d6"),
}
_TILT: tuple[Die, ...] = ("d10", "d8", "d6")
SPREADS: Final[dict[tuple[Die, Die, Die], SpreadDice]] = {
    (it.attack, it.defence, it.tactics): it
    for it in (BALANCED, *FOCUSED.values(), *(SpreadDice(*dice) for dice in permutations(_TILT)))
}
_FOR_A_TEST = SpreadDice("d6", "d6", "d6")


def _cannot_pick(game: RadsWorld, who: str) -> str | None:
    """A spread may be changed until the last is in."""
    fighter = game.get(who, Fighter)
    if reason := no_living_rad(fighter) or not_fighting(fighter):
        return reason
    fight = game.fights[fighter.encounter]
    if fight.ordered and who not in fight.choosing:
        return f"{who}'s dice are settled until the next round."
    return None


def _pick(table: RadsTable, who: str, dice: SpreadDice, test: bool = False) -> None:
    fight = table.game.fights[table.game.fighters[who].encounter]
    table.emit(SpreadPicked(fight.name, who, dice, test))
    if not fight.choosing:
        fight.carry_on(table)


class Spread(Action):
    """Assign this round's dice to attack, defence and tactics, as in: spread d10 d8 d6."""

    verb = "spread"
    aliases = ("tilted",)

    attack: Annotated[Die, After("attack")]
    defence: Annotated[Die, After("defence")]
    tactics: Annotated[Die, After("tactics")]

    def check(self, game: RadsWorld) -> str | None:
        if (self.attack, self.defence, self.tactics) not in SPREADS:
            return (
                "A spread is tilted (d10, d8 and d6), balanced (three d8) "
                "or focused (2d6 and two d6)."
            )
        return _cannot_pick(game, self.actor)

    def run(self, table: RadsTable) -> None:
        _pick(table, self.actor, SPREADS[self.attack, self.defence, self.tactics])


class Focus(Action):
    """Pick the focused spread: 2d6 on one aspect, a d6 on each other."""

    verb = "focus"
    aliases = ("focused",)

    aspect: Annotated[Aspect, After("on")]

    def check(self, game: RadsWorld) -> str | None:
        return _cannot_pick(game, self.actor)

    def run(self, table: RadsTable) -> None:
        _pick(table, self.actor, FOCUSED[self.aspect])


class Balance(Action):
    """Pick the balanced spread: a d8 on every aspect."""

    verb = "balance"
    aliases = ("balanced",)

    def check(self, game: RadsWorld) -> str | None:
        return _cannot_pick(game, self.actor)

    def run(self, table: RadsTable) -> None:
        _pick(table, self.actor, BALANCED)


class Prepare(Action):
    """Declare an approach test in place of a spread: no attack or tactical move this round."""

    verb = "prepare"

    def check(self, game: RadsWorld) -> str | None:
        return _cannot_pick(game, self.actor) or cannot_pay_for_a_test(game.rads[self.actor])

    def run(self, table: RadsTable) -> None:
        _pick(table, self.actor, _FOR_A_TEST, test=True)
