"""House rules: switches that a scenario sets, or the GM in play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import structs

from .commands import Command, Pick, Text
from .entries import read_value, show_value
from .events import Event
from .names import spelled

if TYPE_CHECKING:
    from .game import Game
    from .table import Table


class HouseRuleSet(Event):
    rule: str
    value: bool | int | float | str

    def apply(self, game: Game) -> None:
        game.house = structs.replace(game.house, **{self.rule: self.value})

    def tell(self) -> str:
        return f"House rule: {self.rule.replace('_', ' ')} is {show_value(self.value)}."


def change_house_rule(table: Table[Game], rule: str, value: object) -> None:
    kinds = {it.name: it.type for it in structs.fields(table.game.house)}
    rule = spelled(rule, kinds, "house rule")
    table.emit(HouseRuleSet(rule, read_value(value, kinds[rule], rule)))


def _rules(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return game.house.__struct_fields__


class House(Command):
    """Change a house rule from now on."""

    verb = "house"

    rule: Annotated[str, Pick("house rule", _rules)]
    value: Text

    def run(self, table: Table[Game]) -> None:
        change_house_rule(table, self.rule, self.value)
