"""Time passes, and effects begin and end."""

from typing import Final

from ...events import Change, Event
from ...text.names import listed
from ..state.car import Body
from ..state.codes import Code
from ..state.effects import CALENDAR, Effect, Span
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland

_BEGINS: Final[dict[Effect, str]] = {
    "stunned": "{who} rolls 1D less for the rest of this round and the next.",
    "on the defensive": "{who} can only defend or retreat next round.",
    "winded": "{who} is winded, and can only defend passively for {time}.",
    "blind": "{who} is blind for a round.",
    "unconscious": "{who} is unconscious for {time}.",
    "stung": "{who} is stung, and it will hurt again next round.",
    "burning": "{who} is burning, and it will hurt again next round.",
    "Rad-X": "{who} is protected from radiation for {time}.",
    "dying": "Without treatment, radiation will kill {who} in {time}.",
    "overheating": "{who} will explode in {time}.",
}
_ENDS: Final[dict[Effect, str]] = {
    "stunned": "{who} shakes off the stun.",
    "on the defensive": "{who} shakes off the stun.",
    "winded": "{who} can act again.",
    "blind": "{who} can see again.",
    "stung": "{who} feels the sting again.",
    "burning": "{who} feels the burn again.",
    "Rad-X": "{who}'s Rad-X wears off.",
}


class EffectBegan(Change):
    effect: Effect
    start: int
    end: int
    amount: int = 0
    dealer: str = ""
    rolled: Code | None = None
    """The dice of a countdown, in rounds."""

    def apply(self, body: Body) -> None:
        body.effects[self.effect] = Span(self.start, self.end, self.amount, self.dealer)
        if isinstance(body, Fighter):
            body.sum_up_condition()

    def tell(self) -> str:
        time = CALENDAR.words(self.end - self.start) + (f" ({self.rolled})" if self.rolled else "")
        return _BEGINS[self.effect].format(who=self.who, time=time)


class EffectEnded(Change):
    effect: Effect

    def apply(self, body: Body) -> None:
        del body.effects[self.effect]
        if isinstance(body, Fighter):
            body.sum_up_condition()

    def tell(self) -> str:
        return _ENDS.get(self.effect, "").format(who=self.who)


class TimePassed(Event):
    seconds: int

    def apply(self, game: Wasteland) -> None:
        game.clock += self.seconds

    def tell(self) -> str:
        return f"Time passes: {CALENDAR.words(self.seconds)}."


class WaitCutShort(Event):
    dead: tuple[str, ...]
    seconds: int
    """What was still to come."""

    def tell(self) -> str:
        left = CALENDAR.words(self.seconds)
        return f"The wait stops at the death of {listed(self.dead)}, with {left} to go."


class ClockMoved(Event):
    """A round's five seconds begin, and nobody has yet declared, acted or moved in them."""

    who: str
    clock: int

    def apply(self, game: Wasteland) -> None:
        fight = game.fights[self.who]
        fight.round_began = self.clock
        game.clock = max(game.clock, self.clock)
        fight.declared.clear()
        fight.taken.clear()
        fight.moved.clear()
