"""A tiny ruleset for the core's tests: a strike, which its target may parry and then counter."""

import sys
from typing import Annotated

from msgspec import Meta

from radlog.domain.aggregates import FOES, PARTY, Arrival, Character
from radlog.domain.commands import Action, Who
from radlog.domain.decisions import NO, YES
from radlog.domain.encounter import Encounter
from radlog.domain.events import Change, Fact
from radlog.domain.game import Game
from radlog.domain.ruleset import Ruleset
from radlog.domain.scenario import Scenario


class Duellist(Character, kw_only=True):
    FIELDS = {"wounds": Annotated[int, Meta(ge=0)]}

    wounds: int = 0


class DuellistArrived(Arrival):
    side: str

    def build(self):
        return Duellist(name=self.who, side=self.side)


class Wounded(Change):
    amount: int

    def apply(self, duellist):
        duellist.wounds += self.amount


class Strike(Action):
    """Wound by the best d20, less the d6 of a parry. Whoever parries may counter with a d4."""

    verb = "strike"

    target: Who
    advantage: bool = False

    def run(self, table):
        blow = max(table.roll(self.actor, "strike", (20,) * (1 + self.advantage)))
        if table.ask(self.target, "parry", "Parry?", (YES, NO)) == YES:
            blow = max(0, blow - table.die(self.target, "parry", 6))
            if table.ask(self.target, "counter", "Counter?", (YES, NO), usually=NO) == YES:
                table.emit(Wounded(self.actor, table.die(self.target, "counter", 4)))
        table.emit(Wounded(self.target, blow))


class Practise(Action):
    """Roll so many d1000, and nothing comes of it."""

    verb = "practise"

    dice: int = 1

    def run(self, table):
        table.roll(self.actor, "practice", (1000,) * self.dice)


class Bow(Action):
    """A choice of one, and a roll of no dice before a real one."""

    verb = "bow"

    def run(self, table):
        table.ask(self.actor, "bow", "How?", ("low",))
        table.roll(self.actor, "flourish", ())
        table.die(self.actor, "grace", 6)


class Bout(Encounter):
    def options(self, game):
        return (Strike(who, foe) for who in self.party for foe in self.foes)


class DuellistEntry(Fact, forbid_unknown_fields=True):
    name: str
    player: str = ""


class DuelScenario(Scenario, frozen=True, kw_only=True):
    duellists: tuple[DuellistEntry, ...] = ()

    def arrive(self, table):
        for it in self.duellists:
            table.emit(DuellistArrived(table.game.new_name(it.name), PARTY if it.player else FOES))
        return table.game.each(Duellist)

    def players(self):
        return {it.name: it.player for it in self.duellists if it.player}


class Duel(Game):
    ENCOUNTER = Bout
    SCENARIO = DuelScenario
    QUESTIONS = {"parry": (YES, NO), "counter": (YES, NO)}


RULES = Ruleset("duel", "Duel", Duel, [sys.modules[__name__]])

DUEL = """
rules = "duel"
duellists = [{ name = "Ada", player = "Sam" }, { name = "Bo", player = "Kim" }, { name = "Rex" }]
"""
