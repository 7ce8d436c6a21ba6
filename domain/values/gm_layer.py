"""What a game holds for the GM's layer: tags, trackers, things, treasure and absentees."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal

from ..aggregates import Character
from ..events import Beat, Fact, TableEvent
from ..text.names import listed

if TYPE_CHECKING:
    from ..game import Game

GROUND: Final = ""
"""What lies on the ground is nobody's."""


class Tag(Fact):
    """A condition that the GM, or a file's action, has improvised."""

    text: str
    modifier: int = 0
    """How much it helps the bearer's rolls; below 0, it hinders."""
    edge: Literal["", "advantage", "disadvantage"] = ""
    ends: int | None = None
    """The first round in which it is over."""
    breaks: int = 0
    """The bearer's `breaks_for` when it was given. A timed tag is over once that has risen."""


class TagEnded(TableEvent):
    who: str
    text: str

    def apply(self, game: Game) -> None:
        if left := tuple([it for it in game.tags_of.pop(self.who) if it.text != self.text]):
            game.tags_of[self.who] = left

    def tell(self) -> str:
        return f"{self.who} is no longer tagged: {self.text}."


class Tracker(Fact):
    """A counter or, with a `most`, a clock."""

    name: str
    value: int
    most: int | None = None
    secret: bool = False


class Thing(Fact):
    """So many of an item, in the stash or on the ground."""

    name: str
    count: int = 1
    details: str = ""
    """What the system needs in order to give it back as it was, as JSON. Players can read it."""

    def __str__(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ({self.count:,})"


def add_things(game: Game, holder: str, thing: Thing, sign: int) -> None:
    """Things stack if they are alike in name and details."""
    counts = {(it.name, it.details): it.count for it in game.things_of.pop(holder, ())}
    alike = thing.name, thing.details
    counts[alike] = counts.get(alike, 0) + sign * thing.count
    if left := [Thing(name, count, details) for (name, details), count in counts.items() if count]:
        game.things_of[holder] = tuple(left)


class Treasure(Fact):
    """What the party has yet to find."""

    thing: Thing
    encounter: str = ""
    """Winning this one uncovers it."""

    def describe(self) -> str:
        return f"{self.thing.count:,}{self.encounter and f', in {self.encounter}'}"


class TreasureUncovered(TableEvent):
    """Always sealed. The players get the TreasureFound that follows."""

    treasure: Treasure

    def apply(self, game: Game) -> None:
        place = game.treasure.index(self.treasure)
        game.treasure = game.treasure[:place] + game.treasure[place + 1 :]


class TreasureFound(TableEvent):
    things: tuple[Thing, ...]

    def apply(self, game: Game) -> None:
        for thing in self.things:
            add_things(game, GROUND, thing, 1)

    def tell(self) -> str:
        return f"The party finds {listed(map(str, self.things))}."

    def story_beat(self) -> Beat | None:
        return "find"


class Absence(Fact):
    character: Character
    """As they left. Nothing changes them until they are back."""
    retired: bool = False
