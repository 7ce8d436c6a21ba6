"""A fight from initiative to its end."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from ..aggregates import PARTY, Character
from ..commands import Command
from ..encounter import Encounter, Joined, Outcome, RoundBegan
from .agent.options import all_but_attacks, attacks, in_a_fight
from .combat.aftermath import after_the_fight, wind_down
from .core.d20 import passes
from .core.modifiers import Situation
from .core.sides import opponents
from .core.turns import TurnSpent
from .effects.scene import Scene
from .state.creature import Creature
from .state.fighter import Fighter
from .state.hero import DRONE, Hero
from .state.turn_order import OrderedFight, OrderSettled
from .state.wasteland import Play, Wasteland


class Fight(OrderedFight):
    def begin(self, table: Play) -> None:
        game = table.game
        party = game.those(self.party, Fighter)
        self._roll_initiative(table, party, game.clock)
        for who in self.on_their_feet():
            _meet(table, game.fighters[who])
        self.carry_on(table)

    def admit(self, table: Play, character: Character) -> None:
        newcomer = table.game.fighters[character.name]
        table.emit(Joined(newcomer.name, self.name, not _is_drone(newcomer)))
        if type(newcomer) is Creature:
            _meet(table, newcomer)
            self.carry_on(table)
        elif newcomer.side == PARTY and newcomer.name not in (*self.quick, *self.slow):
            self._roll_initiative(table, [newcomer], self.began)

    def dismiss(self, table: Play, character: Character) -> None:
        super().dismiss(table, character)
        wind_down(table, table.game.fighters[character.name])

    def _roll_initiative(self, table: Play, party: list[Fighter], began: int) -> None:
        quick, slow = self.quick, self.slow
        for it in party:
            if type(it) is Hero and it.kind != DRONE:
                if passes(table, it, _INITIATIVE):
                    quick += (it.name,)
                else:
                    slow += (it.name,)
        table.emit(OrderSettled(self.name, quick, slow, began, self.first))

    def turn_order(self, table: Play) -> tuple[str, ...]:
        """Those of the party who rolled no initiative come last, and a drone has no turn."""
        party, rolled = self.party, self.quick + self.slow
        order = [*filter(party.__contains__, self.quick), *self.foes]
        order += filter(party.__contains__, self.slow)
        for who in party:
            if who not in rolled and not _is_drone(table.game.fighters[who]):
                order.append(who)
        return tuple(order)

    def next_round(self, table: Play) -> None:
        """A round is a Moment. Fights side by side share their Moments."""
        game = table.game
        game.pass_time(table, self.began + self.round)
        order = self.turn_order(table)
        if outcome := self.decided(game):
            self.finish(table, outcome)
        elif len(order) == len(self.foes):
            # Drones have no turns, so they cannot hold the field alone.
            self.finish(table, "fled" if self.escaped else "lost")
        else:
            table.emit(RoundBegan(self.name, self.round + 1, self.hurried(table, order)))
            if not self.waiting:
                self.next_round(table)
        for name in tuple(game.active):
            if name != self.name and (other := game.fights[name]).round and not other.outcome:
                other.carry_on(table)

    def options(self, game: Wasteland) -> Iterator[Command]:
        """The attacks come first.

        The rest are listed only on demand, as few agents get that far.
        """
        fighter = game.fighters[self.waiting[0]]
        rest = chain.from_iterable(map(self._beyond_attacks, [game]))
        return chain(attacks(game, fighter, opponents(game, fighter)), rest)

    def _beyond_attacks(self, game: Wasteland) -> Iterator[Command]:
        first, *others = game.those(self.up(), Fighter)
        later = chain.from_iterable(map(partial(in_a_fight, game), others))
        return chain(all_but_attacks(game, first, opponents(game, first)), later)

    def next_options(self, game: Wasteland) -> list[Command]:
        return in_a_fight(game, game.fighters[self.waiting[0]])

    def end_turn(self, table: Play, who: str) -> None:
        fighter = table.game.fighters[who]
        if fighter.spent:
            table.emit(TurnSpent(who, ()))
        for status in fighter.statuses:
            if status.condition.until == "turn":
                fighter.lose(table, [status])
        Encounter.end_turn(self, table, who)

    def decided(self, game: Wasteland) -> Outcome | None:
        """With no foe left the party has won, even if the last blast has felled them all."""
        if self.opposed and not self.foes:
            return "won"
        return None if self.party else "fled" if self.escaped else "lost"

    def finish(self, table: Play, outcome: Outcome) -> None:
        super().finish(table, outcome)
        after_the_fight(table, self)


_INITIATIVE = Situation("DEX", "initiative")


def _is_drone(fighter: Fighter) -> bool:
    return type(fighter) is Hero and fighter.kind == DRONE


def _meet(table: Play, fighter: Fighter) -> None:
    if type(fighter) is Creature and fighter.on_meeting:
        Scene(table, fighter, fighter.name).run(fighter.on_meeting, [fighter])
