"""Dodging and parrying, whose roll replaces the passive 10 until the defender's next turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from ..events import Change
from ..refusal import AgainstTheRules
from .condition import note
from .fighter import Fighter
from .gear import Item
from .pools import pool_of
from .rolls import Points, require_usable, roll_total
from .turns import Deed, actor_of, fight_of, require_whole_turn, spend_action

if TYPE_CHECKING:
    from .fight import Fight
    from .game import Fallout, FalloutTable

PASSIVE: Final = ("passive defence", 10)
FULL_BONUS: Final = 10

Style = Literal["dodge", "parry"]


class Guard(NamedTuple):
    round: int
    skill: str
    full: bool
    difficulty: int | None = None
    """Players do not know an enemy's."""


class Defended(Change):
    character: str
    style: Style
    skill: str
    full: bool

    def apply(self, fight: Fight) -> None:
        fight.guards(self.style)[self.character] = Guard(fight.round, self.skill, self.full)

    def tell(self) -> str:
        verb = "dodges" if self.style == "dodge" else "parries"
        return f"{self.character} {verb} with {self.skill}{', in full defence' * self.full}."


class DefenceSet(Change):
    character: str
    style: Style
    difficulty: int

    def apply(self, fight: Fight) -> None:
        guards = fight.guards(self.style)
        guards[self.character] = guards[self.character]._replace(difficulty=self.difficulty)

    def tell(self) -> str:
        attacks = "Ranged" if self.style == "dodge" else "Close"
        return f"{attacks} attacks on {self.character} start from {self.difficulty}."


class DefenceLapsed(Change):
    character: str
    style: Style

    def apply(self, fight: Fight) -> None:
        del fight.guards(self.style)[self.character]


def defence_against(game: Fallout, fight: Fight, target: Fighter, weapon: Item) -> tuple[str, int]:
    """A dodge meets ranged attacks and a parry close ones. Bare hands parry no melee weapon."""
    guard = (fight.dodges if weapon.range else fight.parries).get(target.name)
    if guard is None or target.down or target.under("winded", game):
        return PASSIVE
    armed = guard.skill != "unarmed" and target.weapon().sturdy
    if not weapon.range and weapon.skill != "unarmed" and not armed:
        return PASSIVE
    style = "dodge" if weapon.range else "parry"
    if guard.difficulty is None:  # An enemy had no dice for it, which players are not to learn.
        return f"{style} with no dice", PASSIVE[1]
    return style, guard.difficulty


def parry_skill(fighter: Fighter) -> str:
    return "melee weapons" if fighter.weapon().sturdy else "unarmed"


def _check(game: Fallout, command: Dodge | Parry, skill: str) -> Fight:
    fighter = actor_of(game, command)
    fight = fight_of(game, fighter, "defending")
    if command.full:
        require_whole_turn(fight, fighter.name, "Full defence")
    require_usable(game, fighter, skill, command.luck, command.points)
    return fight


def _defend(table: FalloutTable, command: Dodge | Parry, style: Style, skill: str) -> None:
    fighter, fight = actor_of(table.game, command), _check(table.game, command, skill)
    table.emit(Defended(fight.name, fighter.name, style, skill, command.full))
    pool = pool_of(table.game, fighter, skill, luck=command.luck)
    if pool.dice:
        total = roll_total(table, fighter, style, pool, command.points) + FULL_BONUS * command.full
        note(table, fighter, DefenceSet(fight.name, fighter.name, style, total))
    spend_action(table, fighter)


class Dodge(Deed):
    """Dodge ranged attacks until your next turn. A full dodge adds 10 and is the only action."""

    verb = "dodge"

    full: bool = False
    skill: Literal["acrobat", "athlete"] | None = None
    luck: bool = False
    points: Points = 0

    def _skill(self, game: Fallout) -> str:
        """The better of the two. An enemy's choice would tell, so it is acrobat."""
        fighter = actor_of(game, self)
        if self.skill or fighter.sealed:
            return self.skill or "acrobat"
        pools = pool_of(game, fighter, "acrobat"), pool_of(game, fighter, "athlete")
        return max(pools, key=lambda it: (it.dice > 0, it.average)).skill

    def prepare(self, game: Fallout) -> None:
        _check(game, self, self._skill(game))

    def run(self, table: FalloutTable) -> None:
        _defend(table, self, "dodge", self._skill(table.game))


class Parry(Deed):
    """Parry close attacks until your next turn, with something sturdy in hand or unarmed."""

    verb = "parry"

    full: bool = False
    skill: Literal["melee weapons", "unarmed"] | None = None
    luck: bool = False
    points: Points = 0

    def _skill(self, game: Fallout) -> str:
        usual = parry_skill(actor_of(game, self))
        if self.skill == "melee weapons" and usual == "unarmed":
            raise AgainstTheRules(f"{self.actor} holds nothing sturdy to parry with.")
        return self.skill or usual

    def prepare(self, game: Fallout) -> None:
        _check(game, self, self._skill(game))

    def run(self, table: FalloutTable) -> None:
        _defend(table, self, "parry", self._skill(table.game))
