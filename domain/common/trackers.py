"""Counters and clocks, on a character or on the party, open or secret."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, structs

from ..aggregates import PARTY, Aggregate
from ..commands import After, Label, Pick, TableCommand, Typed
from ..encounter import carry_on
from ..events import Beat, TableEvent
from ..game import Game
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.decoding import read_value
from ..text.names import known_as
from ..values.gm_layer import Tracker

MOST_TRACKERS = 100


def owner_called(who: str) -> str:
    return "The party" if who == PARTY else who


class Tracked(TableEvent):
    who: str
    tracker: Tracker

    def apply(self, game: Game) -> None:
        game.trackers_of[self.who] = tuple(
            {**trackers(game, self.who), self.tracker.name: self.tracker}.values()
        )

    def tell(self) -> str:
        it = self.tracker
        most = (
            ""
            if it.most is None
            else f" of {it.most}{', and is full' if it.value == it.most else ''}"
        )
        return f"{owner_called(self.who)}'s {it.name} stands at {it.value}{most}."

    def story_beat(self) -> Beat | None:
        return "twist" if self.tracker.value == self.tracker.most else None


class Untracked(TableEvent):
    who: str
    name: str

    def apply(self, game: Game) -> None:
        if left := tuple([it for it in game.trackers_of.pop(self.who) if it.name != self.name]):
            game.trackers_of[self.who] = left

    def tell(self) -> str:
        return f"{owner_called(self.who)}'s {self.name} is no longer tracked."


def trackers(game: Game, who: str) -> dict[str, Tracker]:
    """In the order of their names, which is the same with the secret ones as without."""
    return {it.name: it for it in sorted(game.trackers_of.get(who, ()), key=lambda it: it.name)}


def track(table: Table[Game], who: str, tracker: Tracker) -> None:
    if tracker.most is not None and not 0 <= tracker.value <= tracker.most:
        raise AgainstTheRules(f"{tracker.name} stays between 0 and {tracker.most}.")
    (table.seal if tracker.secret else table.emit)(Tracked(who, tracker))


def _owners(game: Game, _: object) -> Iterable[str]:
    return [PARTY, *(it.name for it in game.each(Aggregate) if it.name not in game.active)]


Owner = Annotated[str, Pick("character", _owners)]


class Track(TableCommand):
    """Keep a counter or, with `of`, a clock, for somebody or for `party`. A number with + or -
    moves it. `secret` keeps it from the players, and `open` shows it to them."""

    verb = "track"
    mid_decision = True
    routine = True

    who: Owner
    name: Annotated[str, Typed.WORDS, Typed.BEFORE_NUMBER]
    value: Annotated[str, Label("Value, or +1 or -1 to move it")]
    most: Annotated[int, Meta(ge=1), After("of"), Label("Full at, for a clock")] | None = None
    secret: bool = False
    open: bool = False

    def _earlier(self, game: Game) -> Tracker:
        known = trackers(game, self.who)
        name = known_as(self.name, known)
        return known.get(name) or Tracker(name, 0)

    def check(self, game: Game) -> str | None:
        name, known = self._earlier(game).name, trackers(game, self.who)
        if self.who != PARTY:
            fields = game.get(self.who, Aggregate).fields()
            if (field := known_as(name, fields)) in fields:
                return f"{self.who}'s sheet already has {field}. Set its value instead."
        if name not in known and len(known) >= MOST_TRACKERS:
            return f"One sheet has at most {MOST_TRACKERS} counters and clocks."
        return "Say secret or open, not both." if self.secret and self.open else None

    def run(self, table: Table[Game]) -> None:
        earlier = self._earlier(table.game)
        value, most = read_value(self.value, int, earlier.name), self.most or earlier.most
        if not self.value[0].isdecimal():
            value += earlier.value
            value = value if most is None else max(0, min(value, most))
        tracker = structs.replace(earlier, value=value, most=most)
        secret = self.is_secret(table.game)
        if secret and not earlier.secret and earlier.name in trackers(table.game, self.who):
            table.emit(Untracked(self.who, earlier.name))
        track(table, self.who, structs.replace(tracker, secret=secret))
        carry_on(table)  # A system may end an encounter by a clock.

    def is_secret(self, game: Game) -> bool:
        return self.secret or (self._earlier(game).secret and not self.open)

    def in_secret(self) -> "Track":
        return structs.replace(self, secret=True)


def _names(game: Game, said: Mapping[str, Any]) -> Iterable[str]:
    return trackers(game, said["who"])


class Untrack(TableCommand):
    """Take a counter or clock off the sheet."""

    verb = "untrack"
    mid_decision = True
    routine = True

    who: Owner
    name: Annotated[str, Pick("counter or clock", _names)]

    def check(self, game: Game) -> str | None:
        known = self.name in trackers(game, self.who)
        return None if known else f"{owner_called(self.who)} has no counter or clock {self.name!r}."

    def run(self, table: Table[Game]) -> None:
        (table.seal if self.is_secret(table.game) else table.emit)(Untracked(self.who, self.name))

    def is_secret(self, game: Game) -> bool:
        tracker = trackers(game, self.who).get(self.name)
        return bool(tracker and tracker.secret)
