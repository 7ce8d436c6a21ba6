"""The command that brings a scenario into a game."""

from typing import Any

from ..commands import Command
from ..game import Game
from ..table import Table
from .adventures import regroup


class Load(Command):
    """Bring in a scenario. The game stores it, so that a replay needs no other file."""

    scenario: dict[str, Any]

    def run(self, table: Table[Game]) -> None:
        scenario = table.game.SCENARIO.read(self.scenario)
        if table.game.encounters and scenario.start and getattr(scenario, "enemies", ()):
            regroup(table)
        scenario.set_up(table)

    def is_secret(self, game: Game) -> bool:
        return True
