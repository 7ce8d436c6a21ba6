"""A tiny ruleset that uses every hook of the laws, for tests to break one rule at a time."""

import sys
from typing import Annotated

from radlog.domain.aggregates import FOES, PARTY, Arrival, Character
from radlog.domain.commands import Action, NewName, Pick, Who
from radlog.domain.encounter import Downed, Encounter
from radlog.domain.events import Event, Sum, Verdict
from radlog.domain.kit.clock import Calendar, Duration, TimedGame
from radlog.domain.kit.spawning import Adding, spawning
from radlog.domain.ruleset import Ruleset
from radlog.domain.scenario import Entry, Scenario, emitting, sealing


class Trick(Entry):
    note: str = ""
    uses: int = 1


class Beast(Entry):
    name: str
    size: int = 1
    tricks: tuple[Trick, ...] = ()


class BeastDefined(Event):
    beast: Beast

    def apply(self, game):
        game.beasts[self.beast.name] = self.beast


class Entered(Arrival):
    side: str
    size: int = 1
    tricks: tuple[Trick, ...] = ()

    def build(self):
        return Character(name=self.who, side=self.side)


class Shoved(Verdict):
    face: int

    def sum_shown(self):
        return Sum(self.total, (self.face,), self.modifiers)

    def tell(self):
        return f"{self.who} shoves with {self.sum_shown()}."


class Roared(Event):
    who: str
    ends: int

    def apply(self, game):
        game.roars[self.who] = self.ends


class Ticked(Event):
    now: int
    ended: tuple[str, ...]

    def apply(self, game):
        game.clock = self.now
        game.roars = {who: ends for who, ends in game.roars.items() if who not in self.ended}


class Move(Action):
    def check(self, game):
        name = self.character(game).encounter
        return game.the(name, Bout).out_of_turn(self.actor) if name else "There is no bout."

    def end_turn(self, table):
        game = table.game
        game.pass_time(table, game.clock + 1)
        game.the(self.character(game).encounter, Bout).end_turn(table, self.actor)


class Shove(Move):
    """Roll a d20, with 2 more if it is `hard`. On 20 or more the target is out."""

    verb = "shove"

    target: Who
    hard: bool = False

    def check(self, game):
        target = game.get(self.target, Character)
        fair = target.side != self.character(game).side and target.encounter and not target.down
        return super().check(game) or (None if fair else "Shove a standing opponent.")

    def run(self, table):
        face, added = table.die(self.actor, "shove", 20), (("effort", 2),) * self.hard
        total = face + 2 * self.hard
        table.emit(Shoved(self.actor, total, 20, total >= 20, added, face))
        if total >= 20:
            table.emit(Downed(self.target))
        self.end_turn(table)


class Roar(Move):
    """It echoes for three turns."""

    verb = "roar"

    def run(self, table):
        table.emit(Roared(self.actor, table.game.clock + 3))
        self.end_turn(table)


class Add(Adding):
    """Bring in a beast."""

    verb = "add"

    name: NewName
    like: Annotated[str, Pick("beast", lambda game, _: game.beasts)] = ""
    hidden: bool = False

    def arrivals(self, game):
        beast = game.beasts.get(self.like, Beast(""))
        return spawning(game, self.name, 1, self.hidden, lambda who: [enters(who, beast)])


def enters(who, beast):
    return emitting(Entered(who, FOES, beast.size))


class Bout(Encounter):
    def candidates(self, game):
        (who,) = self.up()
        yield from (Shove(who, it, hard) for it in self.members for hard in (False, True))
        yield Roar(who)


class PitScenario(Scenario, frozen=True, kw_only=True):
    SHOWN = ("beasts.size",)

    party: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    beasts: tuple[Beast, ...] = ()

    def arrivals(self, game):
        yield from (sealing(BeastDefined(it)) for it in self.beasts)
        yield from (emitting(Entered(who, PARTY)) for who in self.party)
        yield from (emitting(Entered(who, FOES)) for who in self.foes)


class Pit(TimedGame):
    ENCOUNTER, SCENARIO, CALENDAR = Bout, PitScenario, Calendar({"turn": 1}, 1)

    beasts: dict[str, Beast] = {}
    roars: dict[str, int] = {}

    def durations(self):
        return [Duration(who, "roar", ends) for who, ends in self.roars.items()]

    def advance(self, table, now):
        table.emit(Ticked(now, tuple(it.who for it in self.durations() if it.ends <= now)))


def tactics(game, who):
    return (Shove(who, it.name, True) for it in game.each(Character))


RULES = Ruleset("pit", "The Pit", Pit, [sys.modules[__name__]], tactics=tactics)

PIT = 'rules = "pit"\nparty = ["Ada", "Bo"]\nfoes = ["Rex", "Fang"]'
