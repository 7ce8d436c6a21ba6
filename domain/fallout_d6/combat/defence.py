"""Dodging and parrying, whose roll replaces the passive 10 until the defender's next turn."""

from typing import ClassVar, Final, Literal

from ...commands import Command
from ...events import Sum
from ..dice.modifiers import pool_of
from ..dice.rolls import cannot_roll, roll_total
from ..events.combat import DefenceSet, Defended
from ..picks import Points
from ..secrecy import emit_numbers
from ..state.car import Body
from ..state.fight import Fight, Style
from ..state.fighter import Fighter
from ..state.gear import Item
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import TurnAction, lacks_whole_turn, spend_action

PASSIVE: Final = ("passive defence", 10)
FULL_BONUS: Final = 10


def defence_against(game: Wasteland, fight: Fight, target: Body, weapon: Item) -> tuple[str, int]:
    """A dodge meets ranged attacks and a parry close ones. Bare hands parry no melee weapon."""
    style = "dodge" if weapon.range else "parry"
    guard = fight.guards(style).get(target.name)
    if guard is None or not isinstance(target, Fighter) or game.has_begun(target, "winded"):
        return PASSIVE
    armed = guard.skill != "unarmed" and target.weapon.sturdy
    if not weapon.range and weapon.skill != "unarmed" and not armed:
        return PASSIVE
    if guard.difficulty is None:  # An enemy had no dice for it, which players are not to learn.
        return f"{style} with no dice", PASSIVE[1]
    return style, guard.difficulty


def cannot_defend_fully(fight: Fight, fighter: Fighter) -> str | None:
    return lacks_whole_turn(fight, fighter.name, "Full defence")


class _Defence(TurnAction):
    doing = "defending"
    needs_a_fight = True
    style: ClassVar[Style]

    full: bool = False
    skill: str | None = None
    luck: bool = False
    points: Points = 0

    def _skill(self, game: Wasteland, fighter: Fighter) -> str:
        raise NotImplementedError

    def _weapon(self, fighter: Fighter) -> Item | None:
        """A specialisation in a weapon holds for parrying with it."""
        return fighter.weapon if self.style == "parry" else None

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        if self.full and (reason := cannot_defend_fully(game.fights[fighter.encounter], fighter)):
            return reason
        skill, weapon = self._skill(game, fighter), self._weapon(fighter)
        return cannot_roll(game, fighter, skill, self.luck, self.points, weapon)

    def run(self, table: FalloutTable) -> None:
        game, who, style = table.game, self.actor, self.style
        fighter = game.fighters[who]
        skill = self._skill(game, fighter)
        table.emit(Defended(fighter.encounter, who, style, skill, self.full))
        pool = pool_of(game, fighter, skill, luck=self.luck, weapon=self._weapon(fighter))
        if pool.dice:
            total, working = roll_total(table, fighter, style, pool, self.points), None
            if self.full:
                working = Sum(
                    total + FULL_BONUS, (), ((style, total), ("full defence", FULL_BONUS))
                )
                total = working.total
            emit_numbers(table, fighter, DefenceSet(fighter.encounter, who, style, total, working))
        spend_action(table, fighter)

    def as_option(self, game: Wasteland) -> Command | None:
        """Options take the better skill, and keep Luck for attacks."""
        return None if self.skill or self.luck else self


class Dodge(_Defence):
    """Dodge ranged attacks until your next turn. A full dodge adds 10 and is the only action."""

    verb = style = "dodge"

    skill: Literal["acrobat", "athlete"] | None = None

    def _skill(self, game: Wasteland, fighter: Fighter) -> str:
        """The better of the two. An enemy's choice would tell, so it is acrobat."""
        if self.skill or fighter.sealed:
            return self.skill or "acrobat"
        nimble, strong = pool_of(game, fighter, "acrobat"), pool_of(game, fighter, "athlete")
        better = (strong.dice > 0, strong.average) > (nimble.dice > 0, nimble.average)
        return "athlete" if better else "acrobat"


class Parry(_Defence):
    """Parry close attacks until your next turn, with something sturdy in hand or unarmed."""

    verb = style = "parry"

    skill: Literal["melee weapons", "unarmed"] | None = None

    def _skill(self, game: Wasteland, fighter: Fighter) -> str:
        return self.skill or ("melee weapons" if fighter.weapon.sturdy else "unarmed")

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        if self.skill == "melee weapons" and not fighter.weapon.sturdy:
            return f"{self.actor} holds nothing sturdy to parry with."
        return super().obstacle(game, fighter)
