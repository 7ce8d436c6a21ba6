"""Spreads, turn order, and the beginning and end of a turn."""

from ...encounter import Encounter, RoundBegan, TurnEnded
from ...events import Change, Event, Modifiers
from ..state.combat import Combat, SpreadDice
from .wording import working


class RoundOpened(RoundBegan):
    """Its order stands only until the spreads are picked and tactics are rolled."""

    def apply(self, encounter: Encounter) -> None:
        fight = encounter
        assert isinstance(fight, Combat)
        fight.round, fight.waiting, fight.choosing = self.round, [*self.order], [*fight.rads]
        fight.spreads, fight.places, fight.delays, fight.specialised = {}, {}, {}, {}
        fight.testing, fight.manoeuvred = set(), set()
        fight.ordered, fight.turn = False, 0


class SpreadPicked(Change):
    character: str
    dice: SpreadDice
    test: bool = False

    def apply(self, fight: Combat) -> None:
        who = self.character
        fight.spreads[who] = self.dice
        (fight.testing.add if self.test else fight.testing.discard)(who)
        if who in fight.choosing:
            fight.choosing.remove(who)

    def tell(self) -> str:
        if self.test:
            return f"{self.character} prepares an approach test, with a d6 for every aspect."
        dice = self.dice
        return (
            f"{self.character} takes attack {dice.attack}, defence {dice.defence} "
            f"and tactics {dice.tactics}."
        )


class PlaceRolled(Change):
    character: str
    place: int
    modifiers: Modifiers = ()

    def apply(self, fight: Combat) -> None:
        fight.places[self.character] = self.place

    def tell(self) -> str:
        return f"{self.character}'s place is {working(self.place, self.modifiers)}."


class Delayed(Change):
    character: str
    target: str
    amount: int
    modifiers: Modifiers = ()

    def apply(self, fight: Combat) -> None:
        fight.delays[self.target] = fight.delays.get(self.target, 0) + self.amount

    def tell(self) -> str:
        return f"{self.character} delays {self.target} by {working(self.amount, self.modifiers)}."


class OrderSettled(Change):
    order: tuple[str, ...]

    def apply(self, fight: Combat) -> None:
        if fight.ordered:
            fight.waiting = [*self.order]
        else:
            fight.line_up(self.order)
        fight.ordered = True

    def tell(self) -> str:
        return f"The order is {', '.join(self.order)}."


class TurnBegan(Change):
    character: str
    actions: int
    spaces: int

    def apply(self, fight: Combat) -> None:
        fight.turn += 1
        fight.acting, fight.opening = self.character, True
        fight.actions, fight.spaces = self.actions, self.spaces


class ActionTaken(Change):
    def apply(self, fight: Combat) -> None:
        fight.actions -= 1
        fight.opening = False


class SpecialityUsed(Change):
    character: str

    def apply(self, fight: Combat) -> None:
        fight.specialised[self.character] = fight.turn


class Passed(Event):
    who: str
    idle: bool
    """Whether an action went unused."""

    def tell(self) -> str:
        return f"{self.who} passes." if self.idle else f"{self.who} ends the turn."


class TurnFinished(TurnEnded):
    """Aid lasts until the end of the turn of whoever has it."""

    def apply(self, encounter: Encounter) -> None:
        fight, who = encounter, self.character
        assert isinstance(fight, Combat)
        fight.waiting.remove(who)
        fight.acting = ""
        if fight.aids:
            fight.aids = {aid for aid in fight.aids if aid[0] != who}
