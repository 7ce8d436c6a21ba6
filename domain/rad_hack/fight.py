"""A fight: those who pass initiative, then the enemies, then those who failed."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from msgspec import field

from ..aggregates import Character
from ..commands import Command
from ..encounter import Encounter, Joined, Outcome
from ..events import Change
from ..table import Table
from .checks import take_test
from .combat import Attack, Pass
from .hero import Hero
from .injury import come_round, perish

QUICK, ENEMIES, SLOW = range(3)


class Fight(Encounter, kw_only=True):
    groups: dict[str, int] = field(default_factory=dict[str, int])
    """Each player character's place; enemies are in the middle."""

    def begin(self, table: Table[Any]) -> None:
        for who in self.party:
            self._roll_initiative(table, table.game.named[who])
        self.next_round(table)

    def admit(self, table: Table[Any], character: Character) -> None:
        table.emit(Joined(character.name, self.name))
        if isinstance(character, Hero):
            self._roll_initiative(table, character)

    def _roll_initiative(self, table: Table[Any], hero: Hero) -> None:
        quick = take_test(table, hero, "DEX", "initiative")
        table.emit(InitiativeSettled(self.name, hero.name, QUICK if quick else SLOW))

    def turn_order(self, table: Table[Any]) -> tuple[str, ...]:
        place = self.groups.get
        return tuple(sorted((*self.party, *self.foes), key=lambda who: place(who, ENEMIES)))

    def up(self) -> Sequence[str]:
        """A group acts in the order that it likes."""
        place = self.groups.get
        return [*takewhile(lambda who: place(who) == place(self.waiting[0]), self.waiting)]

    def options(self, game: Any) -> Iterator[Command]:
        groups = self.groups
        for who in self.waiting:
            if groups.get(who) != groups.get(self.waiting[0]):
                return
            for target in self.foes if who in groups else self.party:
                yield Attack(who, target)
            yield Pass(who)

    def finish(self, table: Table[Any], outcome: Outcome) -> None:
        super().finish(table, outcome)
        for who in self.groups:
            hero: Hero | None = table.game.named.get(who)
            if hero and hero.down and not hero.dead and who in self.members:
                # A party that loses cannot retrieve its fallen.
                (perish if outcome == "lost" else come_round)(table, hero)


class InitiativeSettled(Change):
    character: str
    place: int

    def apply(self, fight: Fight) -> None:
        fight.groups[self.character] = self.place
