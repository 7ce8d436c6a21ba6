"""What the GM calls for: tests, hazards, damage, conditions, mishaps and outcomes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final, Literal

from ..commands import Action, After, Command, Pick, Text, Typed, Who
from ..common.rulings import carry_on
from ..events import Change
from ..refusal import AgainstTheRules, NotUnderstood
from .abilities import shut_down
from .amounts import read_amount
from .blows import hurt
from .catalogue import look_up, names
from .checks import ADVANTAGE, EDGES, Granted, outmatched, take_test
from .clock import end
from .effects import Condition, Count, Effect, Feat, Harm, Positive, Stat, every_effect
from .fighter import Fighter, Play
from .gear import roll_amount
from .hero import Hero
from .resolve import Scene
from .turns import Target, body, refuse

Threat = Literal[
    "force",
    "dodgeable",
    "poison",
    "disease",
    "radiation",
    "death",
    "psionics",
    "deception",
    "illusion",
    "charm",
]
_SAVES: Final[dict[Threat, Stat]] = {
    "force": "STR",
    "dodgeable": "DEX",
    "poison": "CON",
    "disease": "CON",
    "radiation": "CON",
    "death": "CON",
    "psionics": "INT",
    "deception": "WIS",
    "illusion": "WIS",
    "charm": "CHA",
}
_GM = "The GM"


def _conscious(table: Play, who: str) -> Hero:
    hero = table.game.get(who, Hero)
    refuse(f"{who} is {'dead' if hero.dead else 'Out of Action'}." if hero.down else "")
    return hero


class Test(Action):
    """Test a stat. It takes no turn; a positive modifier makes it harder. The GM says whether it
    is within a `profession`, or an `elitist` Human's among their own kind."""

    verb = "test"

    stat: Stat
    modifier: Annotated[int, Typed.BARE, Typed.GM_ONLY] = 0
    hd: Count = 0
    versus: Annotated[Who, After("against")] = ""
    feat: Annotated[Feat | None, After("for")] = None
    profession: Annotated[bool, Typed.GM_ONLY] = False
    elitist: Annotated[bool, Typed.GM_ONLY] = False
    edge: Granted = None

    def run(self, table: Play) -> None:
        hero, edge = _conscious(table, self.actor), EDGES[self.edge]
        if self.profession and not hero.profession:
            raise AgainstTheRules(f"{hero.name} has no profession.")
        if self.elitist and (hero.kind, self.stat) != ("Human", "CHA"):
            raise AgainstTheRules("Elitist is for a Human's CHA tests against Mutants.")
        edge |= ADVANTAGE * (self.profession or self.elitist)
        hd = table.game.get(self.versus, Fighter).level if self.versus else self.hd
        added = (("the GM's ruling", self.modifier),) * bool(self.modifier) + outmatched(hero, hd)
        tags = (self.feat,) if self.feat else ()
        take_test(table, hero, self.stat, "", edge, added, tags, self.versus)


class Hazard(Command):
    """Have a character test the stat that fits a threat, and take `damage` on a failure."""

    verb = "hazard"

    who: Who
    threat: Threat
    damage: str = ""
    edge: Granted = None

    def run(self, table: Play) -> None:
        hero, threat = _conscious(table, self.who), self.threat
        if hero.immune(threat) or (threat == "psionics" and hero.machine):
            raise AgainstTheRules(f"{hero.name} is immune to {threat}.")
        try:
            refuse(
                "Give the damage in dice and numbers." * bool(read_amount(self.damage or 0).names)
            )
        except ValueError as error:
            raise NotUnderstood(f"{error}.") from None
        tested = take_test(table, hero, _SAVES[threat], "", EDGES[self.edge], (), (threat,))
        if self.damage and not tested.success:
            amount = max(0, roll_amount(table, "The hazard", "damage", self.damage))
            hurt(table, _GM, hero, amount, ("pierce",) * (_SAVES[threat] == "CON"))
            carry_on(table)


class Damage(Command):
    """Deal damage to a character or vehicle. With `pierce` it skips armour."""

    verb = "damage"

    target: Target
    amount: Positive
    pierce: bool = False
    nonlethal: bool = False
    harm: Harm | None = None

    def run(self, table: Play) -> None:
        flags = ("pierce",) * self.pierce + ("nonlethal",) * self.nonlethal
        flags += (self.harm,) if self.harm else ()
        hurt(table, _GM, body(table.game, self.target), self.amount, flags)
        carry_on(table)


class Heal(Command):
    """Give back HP, up to the maximum. A defeated enemy gets up again."""

    verb = "heal"

    who: Who
    amount: Positive

    def run(self, table: Play) -> None:
        fighter = table.game.get(self.who, Fighter)
        refuse(f"{self.who} is dead." if fighter.dead else "")
        fighter.heal(table, self.amount)
        if fighter.SEALED:
            fighter.settle(table)

    def is_secret(self, game: Any) -> bool:
        return game.get(self.who, Fighter).SEALED


def _conditions(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return names(game, Condition)


def _suffered(game: Any, said: Mapping[str, Any]) -> Iterable[str]:
    return [it.name for it in game.get(said["who"], Fighter).statuses if not it.standing]


class Inflict(Command):
    """Give somebody a poison, which a character may resist, or another condition."""

    verb = "inflict"
    aliases = ("poison",)

    who: Who
    condition: Annotated[str, Pick("condition", _conditions), After("with")]
    lasts: Annotated[str, Typed.WORDS, After("for")] = ""

    def run(self, table: Play) -> None:
        victim = table.game.get(self.who, Fighter)
        condition = look_up(table.game, Condition, self.condition)
        refuse(f"{self.who} is down." if victim.down else "")
        try:
            effect = Effect(gain=condition, lasts=self.lasts)
        except ValueError as error:
            raise NotUnderstood(f"{error}.") from None
        Scene(table, victim, condition.name).run((effect,), victim)
        carry_on(table)


class Cure(Command):
    """End a condition."""

    verb = "cure"

    who: Who
    condition: Annotated[str, Pick("condition", _suffered), After("of")]

    def run(self, table: Play) -> None:
        fighter = table.game.get(self.who, Fighter)
        status = fighter.status(self.condition)
        if status is None or status.standing:
            raise AgainstTheRules(f"{self.who} has no condition {self.condition} to cure.")
        end(table, fighter, status)


class MishapChosen(Change):
    ability: str
    mishap: str

    def apply(self, hero: Hero) -> None:
        hero.mishap = ""

    def tell(self) -> str:
        return f"The mishap of {self.who}'s {self.ability}: {self.mishap}."


class Mishap(Command):
    """Choose what an ability's 20 does: it is `reversed`, hits an `ally`, has the `backlash` of
    its kind, or does `nothing` that radlog tracks."""

    verb = "mishap"

    who: Who
    kind: Literal["reversed", "ally", "backlash", "nothing"]
    ally: Annotated[Who, Typed.BARE] = ""

    def run(self, table: Play) -> None:
        hero = table.game.get(self.who, Hero)
        ability = hero.ability(hero.mishap)
        if ability is None:
            raise AgainstTheRules(f"{self.who} has rolled no mishap.")
        refuse("Name the ally, and only then." if (self.kind == "ally") != bool(self.ally) else "")
        victim = table.game.get(self.ally or self.who, Fighter)
        table.emit(MishapChosen(hero.name, ability.name, f"{self.kind} {self.ally}".strip()))
        move, scene = ability.moves[0], Scene(table, hero, ability.name, victim)
        effects = move.does[0].then if move.attack else move.does
        if self.kind == "backlash":
            scene.bestow(_backlash(ability.kind, shut_down(ability)), hero)
        elif self.kind == "ally" or (self.kind == "reversed" and move.target == "foe"):
            scene.run(effects, victim)
        elif self.kind == "reversed":
            scene.run(tuple(filter(None, map(_reversed, every_effect(effects)))), victim)
        carry_on(table)


def _backlash(kind: str, shutdown: str) -> Condition:
    if kind == "power":
        return Condition("blacked out", "d6 moments", stops=("moves", "actions"))
    return Condition(shutdown, "d6 minutes") if kind == "module" else Condition("changed looks")


def _reversed(effect: Effect) -> Effect | None:
    """Healing harms, and Advantage turns to Disadvantage. The rest is the GM's to tell."""
    if effect.change == "hp":
        return Effect(damage=effect.by, flags=("pierce",))
    if isinstance(it := effect.gain, Condition) and it.advantage:
        return Effect(gain=Condition("", it.lasts, it.until or "fight", disadvantage=it.advantage))
    return None


class OutcomeRuled(Change):
    outcome: str

    def tell(self) -> str:
        return f"The GM's outcome for {self.who}: {self.outcome}"


class RuleOutcome(Command):
    """Record what came of an ability whose result is the GM's to decide."""

    verb = "outcome"

    who: Who
    outcome: Text

    def run(self, table: Play) -> None:
        table.emit(OutcomeRuled(table.game.get(self.who, Fighter).name, self.outcome))
