"""What the GM calls for: skill rolls, traps and falls, the light, and waking somebody."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final, Literal

from ...commands import Action, After, Command, Label, Pick, Typed, Who
from ...encounter import Recovered, carry_on
from ...events import Sum
from ...text.names import resolve
from ..dice.modifiers import Pool, RollUse, pool_of
from ..dice.points import cannot_spend
from ..dice.rolls import lacks_dice, roll_against, roll_total
from ..dice.wild import roll_harm
from ..events.combat import VisibilityChanged
from ..events.rolls import SucceededUnrolled
from ..events.time import EffectEnded
from ..events.wounds import Harmed
from ..harm.body_points import heal
from ..harm.wounds import Blow, strike, take_damage
from ..healing.recovery import is_dead, roll_healing
from ..picks import Location, Points, Target
from ..state.codes import MOST_DICE, MOST_PIPS, Code, read_code
from ..state.fighter import Fighter
from ..state.gear import DamageType
from ..state.tables import Count, Percent
from ..state.wasteland import FalloutTable, Visibility, Wasteland
from ..turns import cannot_act, is_down, take_a_round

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


def _skills(game: Wasteland, said: Mapping[str, Any]) -> Iterable[str]:
    return dict.fromkeys((*game.all_skills(), *game.get(said["actor"], Fighter).codes))


class Check(Action):
    """Roll a skill or attribute. It takes no turn unless you say `action`."""

    verb = "check"
    aliases = ("test",)

    skill: Annotated[str, Pick("skill", _skills)]
    difficulty: Annotated[Count | None, After("vs"), Label("Difficulty, as a number")] = None
    rung: Annotated[Rung | None, Label("Or by name")] = None
    luck: bool = False
    points: Points = 0
    action: bool = False
    sight: bool = False
    dice: Annotated[int, Typed.GM_ONLY] = 0
    pips: Annotated[int, Typed.GM_ONLY] = 0

    @property
    def _use(self) -> RollUse:
        return "by sight" if self.sight else "action"

    def _pool(self, game: Wasteland, fighter: Fighter) -> Pool:
        skill = resolve(self.skill, _skills(game, {"actor": self.actor}), "skill")
        ruling = (("the GM's ruling", Code(self.dice, self.pips)),)
        return pool_of(game, fighter, skill, self._use, self.luck, ruling)

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.actor, Fighter)
        if self.rung and self.difficulty is not None:
            return "Give the difficulty as a number or by name, not both."
        if abs(self.dice) > MOST_DICE or abs(self.pips) > MOST_PIPS:
            return f"The modifier has at most {MOST_DICE} dice and {MOST_PIPS} pips."
        return (
            (cannot_act(game, fighter) if self.action else is_down(fighter))
            or cannot_spend(game, fighter, self.luck, self.points)
            or lacks_dice(fighter, self._pool(game, fighter))
        )

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.actor]
        pool = self._pool(table.game, fighter)
        against = LADDER[self.rung] if self.rung else self.difficulty
        if against is None:
            roll_total(table, fighter, pool.skill, pool, self.points)
        elif against:
            roll_against(table, fighter, pool.skill, pool, against, self.points, self._use)
        else:
            table.emit(SucceededUnrolled(self.actor, pool.skill))
        if self.action:
            take_a_round(table, fighter)

    def is_secret(self, game: Wasteland) -> bool:
        return game.get(self.actor, Fighter).sealed


class Damage(Command):
    """Deal damage, as a die code or a number, as a trap or a fall does. It is resisted as usual."""

    verb = "damage"

    target: Target
    amount: Annotated[str, Label("Amount, or dice such as 4D")]
    location: Location = ""
    kind: DamageType = "physical"
    radiation: Percent = 0
    behind: bool = False
    unresisted: bool = False

    def check(self, game: Wasteland) -> str | None:
        target, code = game.body(self.target), read_code(self.amount, "Damage", True)
        if isinstance(target, Fighter) and target.dead:
            return f"{target.name} is dead."
        if self.location and not isinstance(target, Fighter):
            return "A vehicle has no hit locations."
        return "Damage is not negative." if code.pips < 0 and not code.dice else None

    def run(self, table: FalloutTable) -> None:
        target, code = table.game.body(self.target), read_code(self.amount, "Damage", True)
        part = None
        if self.location and isinstance(target, Fighter):
            part = target.part_called(self.location)
        secret = target.sealed and self.unresisted  # It is then the Body Points lost.
        damage = roll_harm(table, target.name, "harm", code, secret)
        (table.seal if secret else table.emit)(Harmed(target.name, damage, code, True))
        blow = Blow(damage, self.kind, self.radiation, part, self.behind)
        if self.unresisted:
            take_damage(table, target, damage, blow)
        else:
            strike(table, target, blow)
        carry_on(table)

    def is_secret(self, game: Wasteland) -> bool:
        return game.body(self.target).sealed


class Heal(Command):
    """Restore Body Points, as a die code or a number, with no roll to treat."""

    verb = "heal"

    who: Who
    amount: str

    def check(self, game: Wasteland) -> str | None:
        code = read_code(self.amount, "Healing", True)
        if code.pips < 0:
            return "Healing takes nothing away."
        return is_dead(game.get(self.who, Fighter))

    def run(self, table: FalloutTable) -> None:
        patient, code = table.game.the(self.who, Fighter), read_code(self.amount, "Healing", True)
        given = Sum(code.pips, (), (("the GM's word", code.pips),))
        heal(table, patient, roll_healing(table, patient, "healing", code) if code.dice else given)
        carry_on(table)

    def is_secret(self, game: Wasteland) -> bool:
        return game.get(self.who, Fighter).sealed


class SetVisibility(Command):
    """Set the smoke or darkness that makes every attack harder."""

    verb = "visibility"
    routine = True

    visibility: Visibility

    def run(self, table: FalloutTable) -> None:
        table.emit(VisibilityChanged(self.visibility))


class Wake(Command):
    """Wake an unconscious character early."""

    verb = "wake"

    who: Who

    def check(self, game: Wasteland) -> str | None:
        asleep = "unconscious" in game.get(self.who, Fighter).effects
        return None if asleep else f"{self.who} is not unconscious."

    def run(self, table: FalloutTable) -> None:
        table.emit(EffectEnded(self.who, "unconscious"))
        table.emit(Recovered(self.who))
