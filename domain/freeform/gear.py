"""What a character carries. It has no rules, and goes to the stash and back as in any system."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from ..commands import Action, NewName, Pick, Typed
from ..common.stash import Count, add_things, things
from ..events import Event
from ..game import Game
from ..table import Table
from ..text.names import known_as
from ..values.gm_layer import Thing


class GearChanged(Event):
    who: str
    thing: Thing
    gone: bool = False

    def apply(self, game: Game) -> None:
        add_things(game, self.who, self.thing, -1 if self.gone else 1)

    def tell(self) -> str:
        count = f" ({self.thing.count:,})" if self.thing.count > 1 else ""
        return f"{self.who} {'uses up' if self.gone else 'gets'} {self.thing.name}{count}."


def _carried(game: Game, said: Mapping[str, Any]) -> Iterable[str]:
    return things(game, said["actor"])


class GetGear(Action):
    """Add something to what you carry."""

    verb = "get"

    item: Annotated[NewName, Typed.BEFORE_NUMBER]
    count: Count = 1

    def run(self, table: Table[Game]) -> None:
        who = self.character(table.game).name
        name = known_as(self.item, things(table.game, who))
        table.emit(GearChanged(who, Thing(name, self.count)))


class UseUp(Action):
    """Strike something off what you carry."""

    verb = "use up"

    item: Annotated[str, Pick("item", _carried)]
    count: Count = 1

    def check(self, game: Game) -> str | None:
        has = things(game, self.character(game).name)[self.item]
        return f"{self.actor} has only {has:,} of {self.item}." if has < self.count else None

    def run(self, table: Table[Game]) -> None:
        table.emit(GearChanged(self.actor, Thing(self.item, self.count), gone=True))
