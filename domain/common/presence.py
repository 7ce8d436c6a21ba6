"""Who is at the table. To the rules, a character who is away or retired is not there."""

from collections.abc import Iterable
from typing import Annotated

from ..aggregates import NEUTRAL, Character
from ..commands import Pick, TableCommand, Who
from ..encounter import carry_on, join_the_only_encounter, take_leave
from ..events import Beat, TableEvent
from ..game import Game
from ..table import Table
from ..values.gm_layer import Absence


class WentAway(TableEvent):
    who: str
    retired: bool = False

    def apply(self, game: Game) -> None:
        earlier = game.absent.get(self.who)
        character = earlier.character if earlier else game.the(self.who, Character)
        game.absent[self.who] = Absence(character, self.retired)
        if not earlier:
            game.take_out(self.who)

    def tell(self) -> str:
        return f"{self.who} {self.deed()}."

    def deed(self) -> str:
        return "retires" if self.retired else "is away"

    def story_beat(self) -> Beat | None:
        return "twist" if self.retired else None


class CameBack(TableEvent):
    who: str

    def apply(self, game: Game) -> None:
        game.named[self.who] = game.absent.pop(self.who).character.copy()

    def tell(self) -> str:
        return f"{self.who} is back."


def _absent(game: Game, _: object) -> Iterable[str]:
    return game.absent


def _unretired(game: Game, _: object) -> Iterable[str]:
    away = [who for who, it in game.absent.items() if not it.retired]
    return [it.name for it in game.each(Character)] + away


def _leave(table: Table[Game], who: str, retired: bool) -> None:
    if who not in table.game.absent:
        take_leave(table, table.game.get(who, Character))
    table.emit(WentAway(who, retired))
    carry_on(table)


class Away(TableCommand):
    """Have a character sit out, untouched by fights, hazards and rewards, until they are `back`."""

    verb = "away"
    routine = True

    who: Who

    def check(self, game: Game) -> str | None:
        return f"{self.who} is not here." if self.who in game.absent else None

    def run(self, table: Table[Game]) -> None:
        _leave(table, self.who, False)


class Retire(TableCommand):
    """Take a character out of the campaign, and keep their sheet."""

    verb = "retire"
    routine = True

    who: Annotated[str, Pick("character", _unretired)]

    def run(self, table: Table[Game]) -> None:
        _leave(table, self.who, True)


class Back(TableCommand):
    """Bring back a character who is away or retired. They join the encounter under way."""

    verb = "back"
    routine = True

    who: Annotated[str, Pick("absent character", _absent)]

    def check(self, game: Game) -> str | None:
        return None if self.who in game.absent else f"{self.who} is not away."

    def run(self, table: Table[Game]) -> None:
        table.emit(CameBack(self.who))
        character = table.game.the(self.who, Character)
        table.game.settle(table, character)
        if character.side != NEUTRAL:
            join_the_only_encounter(table, character)
