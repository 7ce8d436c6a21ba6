"""Spreads, turn order, and the beginning and end of a turn."""

from ...encounter import Encounter, RoundBegan, TurnEnded
from ...events import Change, Event, Modifiers, Sum
from ..state.combat import Combat, SpreadDice
from ..state.world import RadsWorld
from .wording import Faces, rolled, working


class RoundOpened(RoundBegan):
    """Its order stands only until the spreads are picked and tactics are rolled."""

    def apply(self, encounter: Encounter) -> None:
        fight = encounter
        assert isinstance(fight, Combat)
        fight.round, fight.waiting, fight.choosing = self.round, [*self.order], [*fight.rads]
        fight.spreads, fight.places, fight.delays, fight.specialised = {}, {}, {}, {}
        fight.testing, fight.manoeuvred, fight.paused = set(), set(), {}
        fight.first, fight.ordered, fight.turn = "", False, 0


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
    faces: Faces = ()

    def apply(self, fight: Combat) -> None:
        fight.places[self.character] = self.place

    def sum_shown(self) -> Sum | None:
        return rolled(self.place, self.faces, self.modifiers)

    def tell(self) -> str:
        return f"{self.character}'s place is {working(self.place, self.faces, self.modifiers)}."


class Delayed(Change):
    character: str
    target: str
    amount: int
    modifiers: Modifiers = ()
    faces: Faces = ()

    def apply(self, fight: Combat) -> None:
        fight.delays[self.target] = fight.delays.get(self.target, 0) + self.amount

    def sum_shown(self) -> Sum | None:
        return rolled(self.amount, self.faces, self.modifiers)

    def tell(self) -> str:
        amount = working(self.amount, self.faces, self.modifiers)
        return f"{self.character} delays {self.target} by the lower roll, {amount}."


class TurnPromised(Change):
    character: str

    def apply(self, fight: Combat) -> None:
        fight.first = self.character

    def tell(self) -> str:
        return f"{self.character} will go first, once the spreads are picked."


class OrderSettled(Change):
    order: tuple[str, ...]

    def apply(self, fight: Combat) -> None:
        fight.waiting, fight.ordered = [*self.order], True

    def tell(self) -> str:
        return f"The order is {', '.join(self.order)}." if self.order else ""


class TurnBegan(Change):
    character: str
    actions: int
    spaces: int

    def apply(self, fight: Combat) -> None:
        fight.open_turn(self.character, self.actions, self.spaces)


class ExtraTurnBegan(Event):
    """It holds no numbers, as an Extra's attacks and movement are secret until it uses them."""

    who: str
    encounter: str
    acts: bool = True

    def apply(self, game: RadsWorld) -> None:
        extra = game.extras[self.who]
        actions = extra.attacks if self.acts else 0
        game.fights[self.encounter].open_turn(self.who, actions, extra.movement)


class TurnPaused(Change):
    def apply(self, fight: Combat) -> None:
        fight.pause_turn()


class TurnResumed(Change):
    character: str

    def apply(self, fight: Combat) -> None:
        fight.open_turn(self.character, *fight.paused.pop(self.character))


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
