"""House rules: switches that a scenario sets, or the GM in play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from ..commands import Command, Pick, Text

if TYPE_CHECKING:
    from ..game import Game
    from ..table import Table


def _rules(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return game.house.__struct_fields__


class House(Command):
    """Change a house rule from now on."""

    verb = "house"
    mid_decision = True

    rule: Annotated[str, Pick("house rule", _rules)]
    value: Text

    def run(self, table: Table[Game]) -> None:
        table.emit(table.game.house_rule(self.rule, self.value))
