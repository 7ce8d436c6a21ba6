"""A fight: five-second rounds, each in the order of a new Agility roll."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from ..commands import Command
from ..encounter import Encounter
from ..events import Event
from .attacks import Aiming
from .clock import run_out
from .codes import Code
from .defence import DefenceLapsed, Guard, Style
from .effects import ROUND
from .fighter import Fighter
from .options import every_option, in_a_fight
from .pools import Pool, pool_of
from .radiation import expose_to_sources
from .rolls import roll_total
from .vehicles import Car

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

_STYLES: Final[tuple[Style, ...]] = ("dodge", "parry")


class Fight(Encounter, kw_only=True):
    clock: int = 0
    """When this round began."""
    declared: dict[str, int] = {}
    taken: dict[str, int] = {}
    moved: set[str] = set()
    aims: dict[str, Aiming] = {}
    dodges: dict[str, Guard] = {}
    parries: dict[str, Guard] = {}

    def guards(self, style: Style) -> dict[str, Guard]:
        return self.dodges if style == "dodge" else self.parries

    def drop(self, who: str) -> None:
        super().drop(who)
        for stances in (self.aims, self.dodges, self.parries):
            stances.pop(who, None)

    def actions_left(self, who: str) -> int:
        return self.declared.get(who, 1) - self.taken.get(who, 0)

    def stances(self, who: str) -> Iterator[str]:
        if aim := self.aims.get(who):
            yield f"aiming at {aim.target} (+{aim.dice}D)"
        for style in _STYLES:
            if guard := self.guards(style).get(who):
                total = "" if guard.difficulty is None else f" {guard.difficulty}"
                yield f"{'full ' * guard.full}{style}{total}"
        if who in self.declared and who in self.waiting:
            yield f"{self.actions_left(who)} of {self.declared[who]} actions left"

    def options(self, game: Fallout) -> Iterator[Command]:
        return in_a_fight(game, self)

    def next_options(self, game: Fallout) -> list[Command]:
        return [*every_option(game, self)]

    def begin(self, table: FalloutTable) -> None:
        table.emit(ClockMoved(self.name, table.game.clock))
        super().next_round(table)

    def next_round(self, table: FalloutTable) -> None:
        game = table.game
        if game.sources:
            expose_to_sources(table, [game.named[who] for who in self.members])
        table.emit(ClockMoved(self.name, self.clock + ROUND))
        here = self.name, ""
        scene = [
            it
            for it in game.named.values()
            if (it.encounter in here if type(it) is Fighter else type(it) is Car) and not it.hidden
        ]
        run_out(table, scene, self.clock)
        if outcome := self.decided(game):
            self.finish(table, outcome)
        else:
            super().next_round(table)

    def turn_order(self, table: FalloutTable) -> tuple[str, ...]:
        """Ties go to Agility, then Perception, then player characters, then who joined first."""
        game = table.game
        ranks: list[tuple[int, Code, Code, bool, int, str]] = []
        shared: dict[tuple[str, Pool], int] = {}
        grouped = game.house.group_initiative
        for place, who in enumerate(self.members):
            fighter: Fighter = game.named[who]
            if fighter.down:
                continue
            pool = pool_of(game, fighter, "Agility", "initiative")
            if grouped and fighter.sealed:
                if (group := (fighter.kind, pool)) not in shared:
                    shared[group] = roll_total(table, fighter, "initiative", pool)
                total = shared[group]
            else:
                total = roll_total(table, fighter, "initiative", pool)
            perception = fighter.codes["Perception"]
            ranks.append((total, pool.code, perception, not fighter.sealed, -place, who))
        ranks.sort(reverse=True)
        return tuple([rank[-1] for rank in ranks])

    def end_turn(self, table: FalloutTable, who: str) -> None:
        if self.dodges or self.parries:
            for style in _STYLES:
                guard = self.guards(style).get(who)
                if guard and guard.round < self.round:
                    table.emit(DefenceLapsed(self.name, who, style))
        Encounter.end_turn(self, table, who)


class ClockMoved(Event):
    """A round's five seconds begin, and nobody has yet declared, acted or moved in them."""

    who: str
    clock: int

    def apply(self, game: Fallout) -> None:
        fight: Fight = game.named[self.who]
        fight.clock = self.clock
        game.clock = max(game.clock, self.clock)
        fight.declared.clear()
        fight.taken.clear()
        fight.moved.clear()
