"""The GM's word on who is down, and the rules that can be typed without a file."""

from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from ..commands import Command, Cue, Text, Who
from ..encounter import carry_on
from ..table import Table
from ..text.names import plain
from .changes import apply_new_rules, is_spent
from .persona import GotUp, Persona, WentDown
from .rule_checks import check_system
from .state import AnyGame, SystemAdopted


class TakeOut(Command):
    """Put somebody down, whatever their sheet says, until `revive`."""

    verb = "down"

    who: Who

    def check(self, game: AnyGame) -> str | None:
        return f"{self.who} is already out." if game.get(self.who, Persona).taken_out else None

    def run(self, table: Table[AnyGame]) -> None:
        table.emit(WentDown(self.who, taken_out=True))
        carry_on(table)


def at_their_limit(game: AnyGame) -> Iterator[Cue]:
    """Where no rule says who is down, the GM is asked about a fighter whose health is gone."""
    for fight in game.under_way():
        for it in game.those(fight.on_their_feet(), Persona):
            health = it.gauges[0] if it.gauges else ""
            if health in it.values and not it.left(health) and is_spent(game, it) is None:
                text = f"{it.name}'s {it.labels[health]} is at {it.values[health]}."
                yield Cue(text, (TakeOut(it.name),))


class Revive(Command):
    """Put somebody back on their feet."""

    verb = "revive"

    who: Who

    def check(self, game: AnyGame) -> str | None:
        persona = game.get(self.who, Persona)
        if is_spent(game, persona):
            return f"{self.who} stays down while {game.system.down}. Change that first."
        return None if persona.down else f"{self.who} is not down."

    def run(self, table: Table[AnyGame]) -> None:
        table.emit(GotUp(self.who))


class SetRule(Command):
    """Set a rule of this game, or with `none` drop it: `rule initiative d20 + @DEX`,
    `rule down @hp <= 0`, `rule lost @party.alarm >= 6`."""

    verb = "rule"

    rule: Literal["initiative", "down", "won", "lost"]
    text: Text

    def run(self, table: Table[AnyGame]) -> None:
        text = "" if plain(self.text) == "none" else self.text
        system = structs.replace(table.game.system, **{self.rule: text})
        check_system(system)
        table.emit(SystemAdopted(system))
        apply_new_rules(table)
