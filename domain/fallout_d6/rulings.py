"""What the GM calls for: skill rolls, traps and falls, the light, and waking somebody."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal

from ..commands import Action, After, Command, Pick, Typed, Who
from ..common.rulings import carry_on
from ..encounter import Recovered
from ..events import Event
from ..refusal import AgainstTheRules, NotUnderstood
from ..text.names import resolve
from .codes import Code, read_code
from .crippling import Location, part_called
from .effects import EffectEnded
from .fighter import Fighter
from .gear import DamageType
from .pools import Use, pool_of
from .rolls import Points, check, require_dice, require_points, roll_total
from .shots import Visibility
from .skills import standard_skills
from .tables import Count, Percent
from .turns import actor_of, spend_action, turn_of
from .vehicles import Car, Target, target_named
from .wild import roll_wild
from .wounds import Blow, strike, wound

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

Rung = Literal[
    "automatic", "very easy", "easy", "moderate", "difficult", "very difficult", "heroic",
    "legendary",
]  # fmt: skip
LADDER: Final[dict[Rung, int]] = {
    "automatic": 0,
    "very easy": 5,
    "easy": 10,
    "moderate": 15,
    "difficult": 20,
    "very difficult": 25,
    "heroic": 30,
    "legendary": 31,
}
"""A name stands for the top of its band, and Legendary for the foot of its own."""


def _skills(game: Fallout, said: Mapping[str, Any]) -> Iterable[str]:
    return dict.fromkeys((*standard_skills(), *game.skills, *game.named[said["actor"]].codes))


class Check(Action):
    """Roll a skill or attribute. It takes no turn unless you say `action`."""

    verb = "check"
    aliases = ("test",)

    skill: Annotated[str, Pick("skill", _skills)]
    difficulty: Annotated[Count | None, After("vs")] = None
    rung: Rung | None = None
    luck: bool = False
    points: Points = 0
    action: bool = False
    sight: bool = False
    dice: Annotated[int, Typed.GM_ONLY] = 0
    pips: Annotated[int, Typed.GM_ONLY] = 0

    def run(self, table: FalloutTable) -> None:
        game, fighter = table.game, actor_of(table.game, self)
        skill = resolve(self.skill, _skills(game, {"actor": self.actor}), "skill")
        if self.rung and self.difficulty is not None:
            raise NotUnderstood("Give the difficulty as a number or by name, not both.")
        if self.action:
            turn_of(game, fighter)
        read_code(f"{abs(self.dice)}D{self.pips:+}", "The modifier")
        use: Use = "by sight" if self.sight else "action"
        ruling = (("the GM's ruling", Code(self.dice, self.pips)),)
        pool = pool_of(game, fighter, skill, use, ruling, self.luck)
        require_points(game, fighter, self.luck, self.points)
        require_dice(fighter, pool)
        against = LADDER[self.rung] if self.rung else self.difficulty
        if against is None:
            roll_total(table, fighter, skill, pool, self.points)
        elif against:
            check(table, fighter, skill, pool, against, self.points, use)
        else:
            table.emit(SucceededUnrolled(self.actor, skill))
        if self.action:
            spend_action(table, fighter)

    def is_secret(self, game: Fallout) -> bool:
        return game.get(self.actor, Fighter).sealed


class SucceededUnrolled(Event):
    who: str
    skill: str

    def tell(self) -> str:
        return f"{self.who}'s {self.skill} succeeds with no roll."


class Harmed(Event):
    who: str
    damage: int
    code: Code

    def tell(self) -> str:
        rolled = f" ({self.code})" if self.code.dice else ""
        return f"The GM deals {self.damage} damage{rolled} to {self.who}."


class Damage(Command):
    """Deal damage, as a die code or a number, as a trap or a fall does. It is resisted as usual."""

    verb = "damage"

    target: Target
    amount: str
    location: Location = ""
    kind: DamageType = "physical"
    radiation: Percent = 0
    behind: bool = False
    unresisted: bool = False

    def run(self, table: FalloutTable) -> None:
        target, code = target_named(table.game, self.target), read_code(self.amount, "Damage", True)
        if isinstance(target, Fighter) and target.dead:
            raise AgainstTheRules(f"{target.name} is dead.")
        if isinstance(target, Car) and self.location:
            raise AgainstTheRules("A vehicle has no hit locations.")
        if code.pips < 0 and not code.dice:
            raise AgainstTheRules("Damage is not negative.")
        part = None
        if self.location and isinstance(target, Fighter):
            part = part_called(target, self.location)
        secret = target.sealed and self.unresisted  # It is then the Body Points lost.
        rolled = roll_wild(table, target.name, "harm", code.dice, secret)
        damage = max(0, rolled + code.pips)
        (table.seal if secret else table.emit)(Harmed(target.name, damage, code))
        blow = Blow(damage, self.kind, self.radiation, part, self.behind)
        if isinstance(target, Fighter):
            wound(table, target, damage, blow) if self.unresisted else strike(table, target, blow)
        elif self.unresisted:
            target.lose_health(table, damage)
            target.settle(table)
        else:
            target.strike(table, blow)
        carry_on(table)

    def is_secret(self, game: Fallout) -> bool:
        return target_named(game, self.target).sealed


class VisibilityChanged(Event):
    visibility: Visibility

    def apply(self, game: Fallout) -> None:
        game.visibility = self.visibility

    def tell(self) -> str:
        return f"Visibility: {self.visibility}."


class SetVisibility(Command):
    """Set the smoke or darkness that makes every attack harder."""

    verb = "visibility"

    visibility: Visibility

    def run(self, table: FalloutTable) -> None:
        table.emit(VisibilityChanged(self.visibility))


class Wake(Command):
    """Wake an unconscious character early."""

    verb = "wake"

    who: Who

    def run(self, table: FalloutTable) -> None:
        if "unconscious" not in table.game.get(self.who, Fighter).effects:
            raise AgainstTheRules(f"{self.who} is not unconscious.")
        table.emit(EffectEnded(self.who, "unconscious"))
        table.emit(Recovered(self.who))
