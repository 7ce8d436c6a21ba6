"""A fight: spreads, turn order and turns, round after round, until a side is gone."""

from collections.abc import Iterator
from typing import Any

from ..aggregates import Character
from ..commands import Command
from ..encounter import Joined, Outcome
from ..sheet import Row, Section, Sheet
from ..table import Table
from ..text.names import counted
from .combat import Combat
from .options import spread_options, spreads_of, turn_options
from .order import roll_turn_order
from .placing import deploy, hex_map
from .scenes import ScenicTimeResumed
from .spreads import RoundOpened
from .turns import begin_turn, finish_turn


class Fight(Combat, kw_only=True):
    def next_options(self, game: Any) -> list[Command]:
        if self.choosing:
            return [*spreads_of(game, self, self.choosing[0])]
        return [*turn_options(game, self)]

    def options(self, game: Any) -> Iterator[Command]:
        return spread_options(game, self) if self.choosing else turn_options(game, self)

    def begin(self, table: Table[Any]) -> None:
        self._deploy(table)
        self.next_round(table)

    def admit(self, table: Table[Any], character: Character) -> None:
        table.emit(Joined(character.name, self.name))
        self._deploy(table)

    def _deploy(self, table: Table[Any]) -> None:
        deploy(table, [table.game.named[who] for who in self.party + self.foes])

    def next_round(self, table: Table[Any]) -> None:
        table.emit(RoundOpened(self.name, self.round + 1, (*self.party, *self.foes)))

    def end_turn(self, table: Table[Any], who: str) -> None:
        finish_turn(table, self, who)
        self.carry_on(table)

    def carry_on(self, table: Table[Any]) -> None:
        if outcome := self.decided(table.game):
            self.finish(table, outcome)
        elif not (self.choosing or self.acting):
            if not self.ordered:
                roll_turn_order(table, self)
            if self.waiting:
                begin_turn(table, self)
            else:
                self.next_round(table)

    def decided(self, game: Any) -> Outcome | None:
        if not self.party:
            return "fled" if self.escaped else "lost"
        return "won" if self.opposed and not self.foes else None

    def finish(self, table: Table[Any], outcome: Outcome) -> None:
        super().finish(table, outcome)
        table.emit(ScenicTimeResumed())

    def up(self) -> list[str]:
        return [] if self.outcome else self.choosing[:] or self.waiting[:1]

    def sheet(self, game: Any) -> Sheet:
        plain = super().sheet(game)
        sections = [*plain.sections]
        if not self.outcome:
            sections.append(Section("Attack, defence, tactics", tuple(map(self._dice, self.party))))
            if self.acting:
                left = [
                    Row("Actions", self.actions),
                    Row("Movement", counted(self.spaces, "space")),
                ]
                sections.append(Section(f"Left for {self.acting}", tuple(left)))
        return Sheet(self.name, plain.kind, plain.summary, (), (), tuple(sections), hex_map(game))

    def _dice(self, who: str) -> Row:
        dice = self.spreads.get(who)
        if dice is None:
            return Row(who, "to be picked")
        place = f"; place {self.places[who]}" if who in self.places else ""
        return Row(who, f"{dice.attack}, {dice.defence}, {dice.tactics}{place}")
