"""What a fight remembers from moment to moment. It all ends with the fight."""

from typing import Final

from ...aggregates import NEUTRAL, Character
from ...encounter import Encounter
from ...events import Fact
from ...text.names import listed
from .fighters import FreeRad
from .terms import Aspect, Die, TacticalMove

AID: Final = 2
SABOTAGE: Final = 2


class SpreadDice(Fact):
    attack: Die
    defence: Die
    tactics: Die


BALANCED: Final = SpreadDice("d8", "d8", "d8")


class Combat(Encounter, kw_only=True):
    rads: list[str] = []
    """The Free Rads who stand on either side, and so pick spreads and make tactical moves."""

    # This round
    choosing: list[str] = []
    """Who has yet to pick a spread."""
    spreads: dict[str, SpreadDice] = {}
    testing: set[str] = set()
    """Who gives this round to an approach test."""
    first: str = ""
    """Whom the GM gave the turn before the order was rolled."""
    ordered: bool = False
    places: dict[str, int] = {}
    delays: dict[str, int] = {}
    manoeuvred: set[str] = set()
    """Who has made their tactical move."""
    specialised: dict[str, int] = {}
    """The turn in which each speciality last gave its bonus. Turn order is turn 0."""

    paused: dict[str, tuple[int, int, bool]] = {}
    """What is left of each turn that was interrupted: `actions`, `spaces` and `opening`."""

    # This turn
    turn: int = 0
    acting: str = ""
    opening: bool = False
    """Whether it is still the start of the turn: no step taken and no action."""
    actions: int = 0
    spaces: int = 0
    """What is left of the two. For an Extra, only the GM's state has the true numbers."""
    last_defence: int = 0
    """The latest defence roll, for whoever weighs up a Protect."""

    # Longer
    aids: set[tuple[str, Aspect]] = set()
    cuts: set[tuple[str, Aspect, int]] = set()
    """Sabotaged scores, each with its round."""
    held: dict[str, tuple[TacticalMove, int]] = {}
    """Copied moves that wait for their trigger, each with the round of its test."""
    dropped: set[tuple[str, str, str]] = set()
    """Thrown weapons: whose, which, and the hex where it lies."""
    fleeing: dict[str, int] = {}
    """How far each has run where no map shows it."""
    escaped: list[str] = []
    heard: bool = False

    def stand(self, character: Character) -> None:
        super().stand(character)
        if type(character) is FreeRad and character.side != NEUTRAL:
            self.rads.append(character.name)
            if character.name not in self.spreads:
                self.choosing.append(character.name)

    def drop(self, who: str) -> None:
        super().drop(who)
        self.fleeing.pop(who, None)
        for names in (self.rads, self.choosing):
            if who in names:
                names.remove(who)
        if who == self.acting:
            self.pause_turn()

    def open_turn(self, who: str, actions: int, spaces: int, opening: bool = True) -> None:
        self.turn += 1
        self.acting, self.actions, self.spaces, self.opening = who, actions, spaces, opening

    def pause_turn(self) -> None:
        self.paused[self.acting] = self.actions, self.spaces, self.opening
        self.acting = ""

    def out_of_turn(self, who: str) -> str | None:
        if self.choosing:
            return f"{listed(self.choosing)} must pick a spread first."
        return super().out_of_turn(who)

    def up(self) -> list[str]:
        return [] if self.outcome else self.choosing[:] or self.waiting[:1]

    def first_up(self) -> str:
        up = self.choosing or self.waiting
        return up[0] if up and not self.outcome else ""

    def dice_of(self, who: str) -> SpreadDice:
        """A bystander picks no spread, and so has the balanced one."""
        return self.spreads.get(who, BALANCED)
