"""A fight: spreads, turn order and turns, round after round, until a side is gone."""

from collections.abc import Iterable
from itertools import chain

from ...aggregates import Character
from ...commands import Command
from ...encounter import Outcome
from ..basics.placing import deploy
from ..combat.order import roll_turn_order
from ..events.rounds import RoundOpened
from ..events.scenes import ScenicTimeResumed
from ..state.combat import Combat
from ..state.fighters import Fighter
from ..state.world import RadsTable, RadsWorld
from .candidates import spread_candidates, turn_candidates
from .turns import begin_turn, finish_turn


class Fight(Combat, kw_only=True):
    def candidates(self, game: RadsWorld) -> Iterable[Command]:
        if self.choosing:
            return chain.from_iterable(map(spread_candidates, self.choosing))
        return turn_candidates(game, self)

    def begin(self, table: RadsTable) -> None:
        self._deploy(table)
        self.next_round(table)

    def admit(self, table: RadsTable, character: Character) -> None:
        super().admit(table, character)
        self._deploy(table)

    def _deploy(self, table: RadsTable) -> None:
        deploy(table, (table.game.the(who, Fighter) for who in self.on_their_feet()))

    def next_round(self, table: RadsTable) -> None:
        table.emit(RoundOpened(self.name, self.round + 1, (*self.party, *self.foes)))

    def end_turn(self, table: RadsTable, who: str) -> None:
        finish_turn(table, self, who)
        self.carry_on(table)

    def carry_on(self, table: RadsTable) -> None:
        if outcome := self.decided(table.game):
            self.finish(table, outcome)
        elif not (self.choosing or self.acting):
            if not self.ordered:
                roll_turn_order(table, self)
            if self.waiting:
                begin_turn(table, self)
            else:
                self.next_round(table)

    def decided(self, game: RadsWorld) -> Outcome | None:
        if not self.party:
            return "fled" if self.escaped else "lost"
        return "won" if self.opposed and not self.foes else None

    def finish(self, table: RadsTable, outcome: Outcome) -> None:
        super().finish(table, outcome)
        table.emit(ScenicTimeResumed())
