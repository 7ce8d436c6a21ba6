"""Commands that stand outside undo, in every system."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Final, NamedTuple

from ..aggregates import Character
from ..commands import After, Command, Text, Typed, Who
from ..dice import FREE_ROLL
from ..events import Event, table_tag
from ..game import Game
from ..refusal import AgainstTheRules
from ..ruleset import Ruleset
from ..table import Table
from ..text.names import tidy
from ..text.seats import GM, SPECTATOR, seat_named
from .register import (
    CharactersHanded,
    ContestRuled,
    FreeRollTotalled,
    Noted,
    OwnCharactersAllowed,
    OwnDiceAllowed,
    PhraseGiven,
    Register,
    RollContested,
    SeatAdded,
)

if TYPE_CHECKING:
    from .journal import Page

Audience = tuple[str, ...]
"""The players who get a record's sealed part. The GM gets every one."""
EVERYBODY: Final = (SPECTATOR,)


class Speaker(NamedTuple):
    """Who gives such a command, and in which game. The command only reads that game."""

    seat: str
    rules: Ruleset
    game: Game
    pages: Callable[[], Mapping[int, "Page"]]
    """The pages that this seat has prepared, by record."""


class OutsideUndo(Command):
    """A command that undo never takes back. It changes the register, and never the game."""

    gm_only = False

    def say(self, table: Table[Register], speaker: Speaker, /) -> None:
        raise NotImplementedError

    def audience(self, register: Register, speaker: Speaker, /) -> Audience:
        """If it has one, all of it is stored sealed, and only they and the GM get it."""
        return ()


def roll_freely(
    table: Table[Register], speaker: Speaker, typed: str, purpose: str = FREE_ROLL
) -> None:
    seat, dice = speaker.seat, speaker.rules.dice(typed, speaker.game.house)
    it = table.throw(seat, purpose, dice.throw)
    table.emit(FreeRollTotalled(seat, dice.text, it.working, it.total, it.success, dice.comment))


def _alone(speaker: Speaker) -> Audience:
    return () if speaker.seat == GM else (speaker.seat,)


class Roll(OutsideUndo):
    """Roll any dice. Free rolls have a stream of their own, which never rewinds."""

    verb = "roll"

    dice: Text

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        roll_freely(table, speaker, self.dice)


class SecretRoll(Roll):
    """Roll dice that only you and the GM see."""

    verb = "secret roll"

    def audience(self, register: Register, speaker: Speaker) -> Audience:
        return _alone(speaker)

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        with table.behind_the_screen():
            super().say(table, speaker)

    def is_secret(self, game: object) -> bool:
        return True


class Note(OutsideUndo):
    """Write a note in the log."""

    verb = "note"

    text: Text

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        table.emit(Noted(speaker.seat, self.text))

    def audience(self, register: Register, speaker: Speaker) -> Audience:
        """Words among the public bytes could never be retracted, so even open ones are sealed."""
        return EVERYBODY


class SecretNote(Note):
    """Write a note that only you and the GM see."""

    verb = "secret note"

    def audience(self, register: Register, speaker: Speaker) -> Audience:
        return _alone(speaker)

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        table.seal(Noted(speaker.seat, self.text))

    def is_secret(self, game: object) -> bool:
        return True


class Phrase(OutsideUndo):
    """Mix words of your own into the dice, so that the GM cannot have chosen them."""

    verb = "phrase"

    text: Text

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        table.emit(PhraseGiven(speaker.seat, self.text))


RollNumber = Annotated[int, After("roll")]


class Contest(OutsideUndo):
    """Challenge an open roll, by its number in the timeline. It stays open until the GM rules."""

    verb = "contest"

    roll: RollNumber
    reason: Annotated[Text, Typed.BARE, After("because")] = ""

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        if earlier := table.game.contests.get(self.roll):
            raise AgainstTheRules(f"Roll {self.roll} is already contested, by {earlier.seat}.")
        table.emit(RollContested(speaker.seat, self.roll, self.reason))


class Ruling(OutsideUndo):
    """Close a contest in your own words. The roll's key is revealed first, so all can check it."""

    verb = "ruling"
    gm_only = True

    roll: RollNumber
    text: Text

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        if self.roll not in table.game.contests:
            raise AgainstTheRules(f"Roll {self.roll} is not contested.")
        table.emit(ContestRuled(self.roll, self.text))


class Seat(OutsideUndo):
    """Add a seat, or hand characters to one. `seat gm Ada` takes Ada back."""

    verb = "seat"
    gm_only = True

    seat: str
    characters: Annotated[tuple[Who, ...], Typed.BARE, After("plays")] = ()

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        for name in self.characters:
            speaker.game.get(name, Character)
        seat = seat_named(self.seat, table.game.seats)
        if seat == SPECTATOR:
            raise AgainstTheRules(f"The seat {SPECTATOR!r} only watches.")
        if seat and not self.characters:
            raise AgainstTheRules(f"There is already a seat {seat}.")
        if not seat:
            seat = tidy(self.seat)
            table.emit(SeatAdded(seat))
        if self.characters:
            table.emit(CharactersHanded(seat, self.characters))


class Allow(OutsideUndo):
    """Let a seat enter physical dice, or with `off` no longer."""

    verb = "allow dice"
    gm_only = True

    seat: str
    off: bool = False

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        seat = table.game.seat(self.seat)
        if seat not in table.game.seats:
            raise AgainstTheRules(f"The seat {seat!r} is not a player's.")
        table.emit(self.permission(seat))

    def permission(self, seat: str) -> Event:
        return OwnDiceAllowed(seat, not self.off)


class AllowCharacters(Allow, tag=table_tag):
    """Let a seat make or enter characters of its own, or with `off` no longer."""

    verb = "allow characters"

    def permission(self, seat: str) -> Event:
        return OwnCharactersAllowed(seat, not self.off)
