"""The GM's word on an ability: what its 20 does, and what comes of a narrative one."""

from typing import Annotated, Literal

from ...commands import Command, Text, Typed, Who
from ...encounter import carry_on
from ...events import Change
from ..book.effects import Condition, Effect, every_effect
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.wasteland import Play, Wasteland
from .abilities import shut_down
from .scene import Scene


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
    routine = True

    who: Who
    kind: Literal["reversed", "ally", "backlash", "nothing"]
    ally: Annotated[Who, Typed.BARE] = ""

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.who, Hero)
        if not hero.ability(hero.mishap):
            return f"{self.who} has rolled no mishap."
        return "Name the ally, and only then." if (self.kind == "ally") != bool(self.ally) else None

    def run(self, table: Play) -> None:
        hero, victim = (
            table.game.the(self.who, Hero),
            table.game.get(self.ally or self.who, Fighter),
        )
        (ability,) = [it for it in hero.abilities if it.name == hero.mishap]
        table.emit(MishapChosen(hero.name, ability.name, f"{self.kind} {self.ally}".strip()))
        move, scene = ability.moves[0], Scene(table, hero, ability.name, victim)
        effects = move.does[0].then if move.attack else move.does
        if self.kind == "backlash":
            scene.bestow(_backlash(ability.kind, shut_down(ability)), hero)
        elif self.kind == "ally" or (self.kind == "reversed" and move.target == "foe"):
            scene.run(effects, [victim])
        elif self.kind == "reversed":
            scene.run(tuple(filter(None, map(_reversed, every_effect(effects)))), [victim])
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
    routine = True

    who: Who
    outcome: Text

    def run(self, table: Play) -> None:
        table.emit(OutcomeRuled(table.game.get(self.who, Fighter).name, self.outcome))
