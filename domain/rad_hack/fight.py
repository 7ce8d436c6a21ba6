"""A fight: those who pass initiative, then the enemies, then those who failed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ..aggregates import Character
from ..commands import Command
from ..encounter import Encounter, Joined, Outcome, RoundBegan, TurnEnded
from ..events import Change
from .burdens import restore_ap
from .checks import take_test
from .clock import ClockMoved, drain, end, fuel_due, pass_time
from .combat import Attack
from .creature import Creature
from .fighter import Fighter, Moved, Play
from .hero import DRONE, Hero
from .injury import come_round
from .options import AllOptions, fight_options, obvious_attack
from .resolve import Scene
from .turns import TurnSpent
from .usage import wear
from .vehicle import Car

if TYPE_CHECKING:
    from .game import RadHack

_NOBODY: tuple[list[Fighter], list[Car]] = [], []


class Fight(Encounter, kw_only=True):
    quick: tuple[str, ...] = ()
    slow: tuple[str, ...] = ()
    first: tuple[str, ...] = ()
    """Those whom an effect puts ahead of everybody."""
    began: int = 0
    escaped: bool = False
    """Whether any of the party has got away."""

    def begin(self, table: Play) -> None:
        named = table.game.named
        self._roll_initiative(table, [named[who] for who in self.party], table.game.clock)
        for creature in [named[who] for who in self.foes if named[who].on_meeting]:
            _meet(table, creature)
        self.carry_on(table)

    def admit(self, table: Play, character: Character) -> None:
        table.emit(Joined(character.name, self.name, getattr(character, "kind", "") != DRONE))
        if isinstance(character, Creature):
            _meet(table, character)
            self.carry_on(table)
        elif isinstance(character, Hero) and character.name not in (*self.quick, *self.slow):
            self._roll_initiative(table, [character], self.began)

    def _roll_initiative(self, table: Play, heroes: list[Hero], began: int) -> None:
        quick, slow = self.quick, self.slow
        for hero in heroes:
            if hero.kind == DRONE:
                continue
            if take_test(table, hero, "DEX", "initiative").success:
                quick += (hero.name,)
            else:
                slow += (hero.name,)
        table.emit(OrderSettled(self.name, quick, slow, began, self.first))

    def next_round(self, table: Play) -> None:
        """A round is a Moment. Fights side by side share their Moments."""
        game = table.game
        fighters, cars = game.restless() if game.lasting else _NOBODY
        eventful = fighters or self.first
        if (now := self.began + self.round) > game.clock:
            if eventful or (cars and fuel_due(game, cars) <= now):
                pass_time(table, now)
            else:
                table.emit(ClockMoved(now))
        order: list[str] = []
        for who in self.quick:
            if who in self.party:
                order.append(who)
        order += self.foes
        for who in self.slow:
            if who in self.party:
                order.append(who)
        if len(order) == len(self.foes):
            # Drones have no turns, so they cannot hold the field alone.
            self.finish(table, "fled" if self.escaped else "lost")
        elif not eventful:
            table.emit(RoundBegan(self.name, self.round + 1, tuple(order)))
        elif outcome := self.decided(game):
            self.finish(table, outcome)
        else:
            table.emit(RoundBegan(self.name, self.round + 1, tuple(self._hurry(table, order))))
        if eventful and game.active != [self.name]:
            for other in [game.named[name] for name in game.active]:
                if other is not self and not other.outcome and other.round:
                    other.carry_on(table)

    def _hurry(self, table: Play, order: list[str]) -> list[str]:
        named = table.game.named
        fast = [who for who in order for it in named[who].statuses if it.condition.acts_first]
        if not fast and not self.first:
            return order
        first = sorted(dict.fromkeys(fast), key=self.foes.__contains__)
        if tuple(first) != self.first:
            table.emit(OrderSettled(self.name, self.quick, self.slow, self.began, tuple(first)))
        return first + [who for who in order if who not in first]

    def up(self) -> Sequence[str]:
        """A group acts in the order that it likes."""
        if not self.waiting:
            return ()
        head, first = self.waiting[0], self.first
        group = self.foes if head in self.foes else self.quick if head in self.quick else self.slow
        if head in first:
            group = [who for who in first if (who in self.foes) == (head in self.foes)]
        elif first:
            group = [who for who in group if who not in first]
        return [*takewhile(group.__contains__, self.waiting)] or [head]

    def toe_to_toe(self, attacker: Any, target: Any) -> bool:
        """Whether the next to act can just strike a Close opponent, with no rule left to ask."""
        # Each kind has lines of its own, which lets the interpreter specialise them.
        if type(attacker) is Creature and type(target) is Hero:
            return (
                not (attacker.statuses or attacker.spent or attacker.moves)
                and attacker.place == target.place
                and attacker.name == self.waiting[0]
                and target.name in self.party
            )
        if type(attacker) is Hero and type(target) is Creature and attacker.place == target.place:
            weapon = attacker.items.get(attacker.weapon)
            return (
                not (attacker.statuses or attacker.spent)
                and (weapon is None or (weapon.kind == "melee" and not weapon.tech))
                and attacker.name == self.waiting[0]
                and target.name in self.foes
            )
        return False

    def options(self, game: RadHack) -> Iterator[Command]:
        named = game.named
        who = self.waiting[0]
        fighter = named[who]
        opponents = self.foes if type(fighter) is Hero else self.party
        if opponents and self.toe_to_toe(fighter, named[opponents[0]]):
            obvious = Attack(who, opponents[0])
            return AllOptions((obvious,), _OtherOptions(game, self, obvious))
        return AllOptions(_OtherOptions(game, self, None))

    def next_options(self, game: RadHack) -> list[Command]:
        return fight_options(game, game.named[self.waiting[0]])

    def end_turn(self, table: Play, who: str) -> None:
        fighter: Fighter = table.game.named[who]
        if fighter.spent:
            table.emit(TurnSpent(who, ()))
        for status in fighter.statuses:
            if status.condition.until == "turn":
                fighter.lose(table, [status])
        self.end_plain_turn(table, who)

    def end_plain_turn(self, table: Play, who: str) -> None:
        ended = TurnEnded(self.name, who)
        # `emit`, spelled out: this runs for every action of every simulation.
        table.events.append(ended)
        ended.apply(self)
        if not (self.party and self.foes):
            self.carry_on(table)
        elif not self.waiting:
            self.next_round(table)

    def decided(self, game: RadHack) -> Outcome | None:
        if not self.party:
            return "fled" if self.escaped else "lost"
        return "won" if self.opposed and not self.foes else None

    def finish(self, table: Play, outcome: Outcome) -> None:
        super().finish(table, outcome)
        game = table.game
        apart = False
        for who in tuple(self.members):
            fighter: Any = game.named.get(who)
            if type(fighter) is Creature:
                if (fighter.statuses or fighter.spent) and not fighter.down:
                    self.wind_down(table, fighter)
            elif type(fighter) is Hero and not fighter.dead:
                apart = apart or fighter.place != 0
                self.wind_down(table, fighter)
                if not fighter.down:
                    continue
                # A party that loses or runs cannot retrieve its fallen.
                if outcome == "lost" or (outcome == "fled" and not fighter.vehicle):
                    fighter.die(table)
                else:
                    come_round(table, fighter)
        if apart or self.escaped:
            _regroup(table)

    def wind_down(self, table: Play, fighter: Fighter) -> None:
        """What the end of the fight ends for one who was in it."""
        if fighter.spent:
            table.emit(TurnSpent(fighter.name, ()))
        for status in fighter.statuses:
            if status.condition.held or status.condition.until in ("fight", "turn"):
                drain(table, fighter, status)
                end(table, fighter, status)
        if type(fighter) is Hero:
            for item in tuple(fighter.items.values()):
                if item.tech and item.worn and fighter.works(item):
                    if item.mends:
                        restore_ap(table, fighter)
                    if item.powered and item.use is None:
                        wear(table, fighter, fighter.first("pack") or item)


class _OtherOptions(Struct, gc=False):
    """Worked out only as far as somebody looks, which in a simulation is seldom far."""

    game: RadHack
    fight: Fight
    obvious: Command | None
    """The first option, if that has been given already."""

    def __iter__(self) -> Iterator[Command]:
        game, fight, obvious = self.game, self.fight, self.obvious
        if obvious is None and (obvious := obvious_attack(game, fight)):
            yield obvious
        options = fight.next_options(game)
        yield from options[1:] if options[0] == obvious else options
        for who in fight.up()[1:]:
            yield from fight_options(game, game.named[who])


def _meet(table: Play, creature: Creature) -> None:
    Scene(table, creature, creature.name).run(creature.on_meeting, creature)


def _regroup(table: Play) -> None:
    """Whoever is in no fight gathers at place 0, from which newcomers' ranges are counted."""
    game = table.game
    cars = [it for it in game.each(Car) if not it.encounter(game)]
    for it in (*game.around("", 0, 1_000_000_000), *cars):
        if it.place and (isinstance(it, Hero | Car) or it.vehicle):
            table.emit(Moved(it.name, 0))


class OrderSettled(Change):
    quick: tuple[str, ...]
    slow: tuple[str, ...]
    began: int
    first: tuple[str, ...] = ()

    def apply(self, fight: Fight) -> None:
        fight.quick, fight.slow, fight.first = self.quick, self.slow, self.first
        fight.began = self.began
