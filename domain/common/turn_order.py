"""Bending the turn order by hand."""

from typing import Annotated

from ..aggregates import Character
from ..commands import Action, TableCommand, Typed, Who
from ..encounter import Encounter, which_encounter
from ..events import TableEvent, table_tag
from ..game import Game
from ..table import Table


class TurnGiven(TableEvent):
    who: str

    def tell(self) -> str:
        return f"The GM gives the turn to {self.who}."


class TurnPutOff(TableEvent):
    who: str
    after: str

    def tell(self) -> str:
        return f"{self.who} waits, and will act after {self.after}."


class OrderSetByHand(TableEvent):
    who: str
    order: tuple[str, ...]

    def apply(self, game: Game) -> None:
        game.the(self.who, Encounter).order_by_hand = self.order

    def tell(self) -> str:
        if not self.order:
            return f"From the next round, {self.who} goes in the order that the rules give."
        return f"The GM sets the turn order: {', '.join(self.order)}."


def _takes_no_turn(game: Game, who: str) -> str | None:
    character = game.get(who, Character)
    if not character.encounter:
        return f"{who} is in no encounter."
    return f"{who} is down." if character.down else None


def _encounter(game: Game, who: str) -> Encounter:
    return game.the(game.the(who, Character).encounter, Encounter)


class Next(TableCommand):
    """Give the turn to somebody now, even to a neutral or to one who has had theirs."""

    verb = "next"

    who: Who

    def check(self, game: Game) -> str | None:
        return _takes_no_turn(game, self.who)

    def run(self, table: Table[Game]) -> None:
        encounter = _encounter(table.game, self.who)
        table.emit(TurnGiven(self.who))
        encounter.rearrange(table, [*dict.fromkeys([self.who, *encounter.waiting])])


class TurnOrder(TableCommand):
    """Have these go first, in this order, in this round and every later one. With no names, the
    rules set the order again."""

    verb = "turn order"

    order: Annotated[tuple[Who, ...], Typed.BARE] = ()

    def check(self, game: Game) -> str | None:
        for who in self.order:
            if reason := _takes_no_turn(game, who):
                return reason
            if _encounter(game, who) is not _encounter(game, self.order[0]):
                return f"{who} and {self.order[0]} are in different encounters."
        return None if len({*self.order}) == len(self.order) else "Name each of them only once."

    def run(self, table: Table[Game]) -> None:
        game = table.game
        encounter = _encounter(game, self.order[0]) if self.order else which_encounter(game, "")
        table.emit(OrderSetByHand(encounter.name, self.order))
        if self.order:
            ranked = [who for who in self.order if who in encounter.waiting]
            encounter.rearrange(table, [*dict.fromkeys(ranked + encounter.waiting)])


class Later(Action, tag=table_tag):
    """Wait, and take your turn after somebody else's or at the end of the round."""

    verb = "later"

    after: Who = ""

    def check(self, game: Game) -> str | None:
        if reason := _takes_no_turn(game, self.actor):
            return reason
        encounter = _encounter(game, self.actor)
        others = [who for who in encounter.waiting if who != self.actor]
        if reason := encounter.out_of_turn(self.actor):
            return reason
        if self.actor not in encounter.waiting or not others:
            return f"There is nobody for {self.actor} to wait for in this round."
        if self.after and self.after not in others:
            return f"{self.after} has no turn to come in this round."
        return None

    def run(self, table: Table[Game]) -> None:
        encounter = _encounter(table.game, self.actor)
        waiting = [who for who in encounter.waiting if who != self.actor]
        after = self.after or waiting[-1]
        waiting.insert(waiting.index(after) + 1, self.actor)
        table.emit(TurnPutOff(self.actor, after))
        encounter.rearrange(table, waiting)
