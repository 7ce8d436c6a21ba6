import sys
from pathlib import Path

from radlog.domain.aggregates import FOES, PARTY, Arrival, Character
from radlog.domain.commands import Action, Who
from radlog.domain.decisions import NO, YES
from radlog.domain.encounter import Downed, Encounter, Recovered
from radlog.domain.events import Change, Verdict
from radlog.domain.game import Game
from radlog.domain.refusal import AgainstTheRules
from radlog.domain.ruleset import Ruleset
from radlog.domain.scenario import Scenario
from radlog.domain.sheet import Gauge, Sheet


class Brawler(Character, kw_only=True):
    FIELDS = {"grit": int}
    grit: int

    def settle(self, table):
        if self.down != (self.grit <= 0):
            table.emit(Recovered(self.name) if self.down else Downed(self.name))

    def sheet(self, game):
        return Sheet(self.name, "character", gauges=(Gauge("Grit", self.grit, 12, "grit"),))


class BrawlerArrived(Arrival):
    side: str
    grit: int

    def build(self):
        return Brawler(name=self.who, side=self.side, grit=self.grit)


class Swung(Verdict):
    def tell(self):
        return f"{self.who} {'hits' if self.success else 'misses'} with {self.total}."


class Bruised(Change):
    grit: int

    def apply(self, brawler):
        brawler.grit = self.grit

    def tell(self):
        return f"{self.who} is down to {self.grit} grit."


class Punch(Action):
    """Roll 2d6. On 7 or more the target loses 2 grit. You may push a 6, for 1 grit of your own."""

    verb = "punch"
    target: Who

    def run(self, table):
        me, target = table.game.get(self.actor, Brawler), table.game.get(self.target, Brawler)
        fight = table.game.named.get(me.encounter)
        if not fight or self not in fight.options(table.game):
            raise AgainstTheRules("A brawler punches a standing opponent, on their own turn.")
        total, added = sum(table.roll(me.name, "punch", (6, 6))), ()
        if total == 6 and me.grit > 1 and table.ask(me.name, "push", "Push?", (YES, NO)) == YES:
            table.emit(Bruised(me.name, me.grit - 1))
            total, added = 7, (("pushing", 1),)
        table.emit(Swung(me.name, total, 7, total >= 7, added))
        if total >= 7:
            table.emit(Bruised(target.name, target.grit - 2))
            target.settle(table)
        fight.end_turn(table, me.name)


class Fight(Encounter):
    def options(self, game):
        for who in self.up():
            yield from (Punch(who, it) for it in (self.foes if who in self.party else self.party))


class Tavern(Scenario, frozen=True, kw_only=True):
    party: dict[str, int]
    foes: dict[str, int]

    def arrive(self, table):
        arrived = []
        for side, cast in ((PARTY, self.party), (FOES, self.foes)):
            for name, grit in cast.items():
                table.emit(BrawlerArrived(name := table.game.new_name(name), side, grit))
                arrived.append(table.game.named[name])
        return arrived


class Brawl(Game):
    ENCOUNTER, SCENARIO, QUESTIONS = Fight, Tavern, {"push": (YES, NO)}


SCENARIOS = Path(__file__).with_name("scenarios")
RULES = Ruleset("brawl", "Brawl", Brawl, [sys.modules[__name__]], scenarios=SCENARIOS)
