"""What the GM calls for: tests, hazards, damage and conditions."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Final, Literal

from ...commands import Action, After, Command, Pick, Typed, Who, one_of
from ...encounter import carry_on
from ...events import Sum
from ...refusal import NotUnderstood
from ..book.amounts import USUAL_DURATIONS, read_amount
from ..book.effects import Count, Effect, Feat, HarmKind, Positive, Stat
from ..core.burdens import end_condition
from ..core.d20 import passes, roll_d20
from ..core.modifiers import ADVANTAGE, GRANTED, Granted, Situation
from ..core.throws import roll_plainly
from ..effects.scene import Scene
from ..harm.damage import hurt
from ..harm.falling import settle_fighter
from ..state.catalogues import CONDITIONS
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Target, body
from ..state.wasteland import Play, Wasteland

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
_GM = "the GM"


def _unconscious(hero: Hero) -> str | None:
    return f"{hero.name} is {'dead' if hero.dead else 'Out of Action'}." if hero.down else None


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

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if self.profession and not hero.profession:
            return f"{hero.name} has no profession."
        if self.elitist and (hero.kind, self.stat) != ("Human", "CHA"):
            return "Elitist is for a Human's CHA tests against Mutants."
        return _unconscious(hero)

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        helps = [hero.profession] if self.profession else []
        if self.elitist:
            helps.append("Elitist")
        test = Situation(
            self.stat,
            opponent=table.game.get(self.versus, Fighter) if self.versus else None,
            own=(self.feat,) if self.feat else (),
            edges=(*GRANTED[self.edge], *[(cause, ADVANTAGE) for cause in helps]),
            added=(("the GM's ruling", self.modifier),) if self.modifier else (),
            hd=None if self.versus else self.hd,
        )
        roll_d20(table, hero, test)


class Hazard(Command):
    """Have a character test the stat that fits a threat, and take `damage` on a failure."""

    verb = "hazard"
    routine = True

    who: Who
    threat: Threat
    damage: str = ""
    edge: Granted = None

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.who, Hero)
        if hero.immune(self.threat) or (self.threat == "psionics" and hero.machine):
            return f"{hero.name} is immune to {self.threat}."
        try:
            amount = read_amount(self.damage or 0)
        except ValueError as error:
            raise NotUnderstood(f"{error}.") from None
        return (
            "Give the damage in dice and numbers."
            if amount.names or amount.times < 0
            else _unconscious(hero)
        )

    def run(self, table: Play) -> None:
        hero, stat = table.game.the(self.who, Hero), _SAVES[self.threat]
        save = Situation(stat, own=(self.threat,), edges=GRANTED[self.edge])
        if not passes(table, hero, save) and self.damage:
            damage = roll_plainly(table, "The hazard", "damage", self.damage)
            hurt(table, "", "the hazard", hero, damage, ("pierce",) if stat == "CON" else ())
            carry_on(table)


class Damage(Command):
    """Deal damage to a character or vehicle. With `pierce` it skips armour."""

    verb = "damage"

    target: Target
    amount: Positive
    pierce: bool = False
    nonlethal: bool = False
    harm: HarmKind | None = None

    def run(self, table: Play) -> None:
        flags = (("pierce",) if self.pierce else ()) + (("nonlethal",) if self.nonlethal else ())
        flags += (self.harm,) if self.harm else ()
        hurt(table, "", _GM, body(table.game, self.target), Sum(self.amount), flags)
        carry_on(table)


class Heal(Command):
    """Give back HP, up to the maximum. A defeated enemy gets up again."""

    verb = "heal"

    who: Who
    amount: Positive

    def check(self, game: Wasteland) -> str | None:
        return f"{self.who} is dead." if game.get(self.who, Fighter).dead else None

    def run(self, table: Play) -> None:
        fighter = table.game.fighters[self.who]
        fighter.heal(table, Sum(self.amount))
        if fighter.SEALED:
            settle_fighter(table, fighter)

    def is_secret(self, game: Wasteland) -> bool:
        return game.get(self.who, Fighter).SEALED


def _suffered(game: Wasteland, said: Mapping[str, str]) -> Iterable[str]:
    return [it.name for it in game.get(said["who"], Fighter).statuses if not it.standing]


class Inflict(Command):
    """Give somebody a poison, which a character may resist, or another condition."""

    verb = "inflict"
    aliases = ("poison",)

    who: Who
    condition: Annotated[str, CONDITIONS.pick, After("with")]
    lasts: Annotated[str, Typed.WORDS, After("for"), one_of(*USUAL_DURATIONS)] = ""

    def check(self, game: Wasteland) -> str | None:
        return f"{self.who} is down." if game.get(self.who, Fighter).down else None

    def run(self, table: Play) -> None:
        victim = table.game.fighters[self.who]
        condition = CONDITIONS.get(table.game, self.condition)
        try:
            effect = Effect(gain=condition, lasts=self.lasts)
        except ValueError as error:
            raise NotUnderstood(f"{error}.") from None
        Scene(table, victim, condition.name).run((effect,), [victim])
        carry_on(table)


class Cure(Command):
    """End a condition."""

    verb = "cure"

    who: Who
    condition: Annotated[str, Pick("condition", _suffered), After("of")]

    def check(self, game: Wasteland) -> str | None:
        if self.condition not in _suffered(game, {"who": self.who}):
            return f"{self.who} has no condition {self.condition} to cure."
        return None

    def run(self, table: Play) -> None:
        fighter = table.game.fighters[self.who]
        if status := fighter.status(self.condition):
            end_condition(table, fighter, status)
