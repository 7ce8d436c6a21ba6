"""Sittings: the real evenings that a game is played over."""

from ..commands import Command
from ..events import Event
from ..game import Game
from ..table import Table


class SittingEnded(Event):
    sitting: int

    def apply(self, game: Game) -> None:
        game.sitting = self.sitting + 1

    def tell(self) -> str:
        return f"Sitting {self.sitting} ends."


class EndSitting(Command):
    """End the evening and reveal its key. Abilities that work once a sitting come back."""

    verb = "end sitting"

    def run(self, table: Table[Game]) -> None:
        table.emit(SittingEnded(table.game.sitting))
        table.game.begin_sitting(table)
