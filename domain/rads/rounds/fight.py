"""A fight: spreads, turn order and turns, round after round, until a side is gone."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ...aggregates import Character
from ...commands import Command
from ...encounter import Outcome
from ..basics.placing import deploy, make_room
from ..combat.order import roll_turn_order
from ..events.rounds import RoundOpened, TurnPaused, TurnPromised
from ..events.scenes import ScenicTimeResumed
from ..state.combat import Combat
from ..state.fighters import Fighter
from ..state.world import RadsTable, RadsWorld
from .options import spread_options, turn_options
from .turns import begin_turn, finish_turn


class Fight(Combat, kw_only=True):
    def options(self, game: RadsWorld) -> Iterator[Command]:
        if self.choosing:
            return chain.from_iterable(spread_options(game, self, who) for who in self.choosing)
        return turn_options(game, self)

    def next_options(self, game: RadsWorld) -> list[Command]:
        if self.choosing:
            return spread_options(game, self, self.choosing[0])
        return [*turn_options(game, self)]

    def begin(self, table: RadsTable) -> None:
        deploy(table, table.game.those(self.on_their_feet(), Fighter))
        self.next_round(table)

    def admit(self, table: RadsTable, character: Character) -> None:
        super().admit(table, character)
        make_room(table, table.game.fighters[character.name])

    def next_round(self, table: RadsTable) -> None:
        table.emit(RoundOpened(self.name, self.round + 1, (*self.party, *self.foes)))
        if not self.choosing:
            self.carry_on(table)

    def end_turn(self, table: RadsTable, who: str) -> None:
        finish_turn(table, self, who)
        self.carry_on(table)

    def carry_on(self, table: RadsTable) -> None:
        if outcome := self.decided(table.game):
            self.finish(table, "fled" if outcome == "lost" and self.escaped else outcome)
        elif not (self.choosing or self.acting):
            if not self.ordered:
                roll_turn_order(table, self)
            if self.waiting:
                begin_turn(table, self)
            else:
                self.next_round(table)

    def rearrange(self, table: RadsTable, waiting: Sequence[str]) -> None:
        """Whoever is interrupted keeps what is left of their turn, and no more."""
        if not self.ordered:
            table.emit(TurnPromised(self.name, waiting[0]))
            return
        if self.acting and self.acting != waiting[0]:
            table.emit(TurnPaused(self.name))
        super().rearrange(table, waiting)

    def finish(self, table: RadsTable, outcome: Outcome) -> None:
        super().finish(table, outcome)
        table.emit(ScenicTimeResumed())
