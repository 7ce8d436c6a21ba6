"""The register of seats, keys and contests, which undo does not touch, and its events."""

from typing import Any

from ..aggregates import State
from ..events import Beat, Event, TableEvent
from ..text.names import listed, plain, resolve
from ..text.seats import GM, SPECTATOR, called


class Register(State):
    seats: list[str] = []
    holders: dict[str, str] = {}
    """The seat that plays each character; the GM plays the rest."""
    own_dice: set[str] = set()
    """The seats that may enter physical dice."""
    makers: set[str] = set()
    """The seats that may make characters of their own."""
    key: int = 0
    secret_key: int = 0
    secret_keys: set[int] = set()
    """Every key that is or was for secret rolls."""
    commitments: dict[int, str] = {}
    revealed: dict[int, str] = {}
    counters: dict[str, int] = {}
    rollers: dict[str, str] = {}
    standing: dict[str, str] = {}
    contests: dict[int, "RollContested"] = {}
    """The contests that wait for the GM's ruling, by the roll's number."""

    def seat(self, typed: str) -> str:
        if typed in self.seats:
            return typed
        # Spelled out or not at all: a host's user called G must not become the GM.
        return GM if plain(typed) == GM else resolve(typed, (SPECTATOR, *self.seats), "seat")

    def holder(self, character: str) -> str:
        return self.holders.get(character, GM)

    def held_by(self, seat: str) -> list[str]:
        return [character for character, holder in self.holders.items() if holder == seat]


class GameCreated(Event):
    """The first event of every game."""

    format: int
    rules: str
    rules_version: int
    house: dict[str, Any]
    """Every switch as it then stood, so that a later change of default changes no old game."""
    title: str = ""
    seeded: bool = False

    def tell(self) -> str:
        return f"A game of {self.rules} begins{f': {self.title}' if self.title else ''}."


class KeyCommitted(Event):
    key: int
    commitment: str
    secret_rolls: bool = False

    def apply(self, register: Register) -> None:
        register.commitments[self.key] = self.commitment
        if self.secret_rolls:
            register.secret_key = self.key
            register.secret_keys.add(self.key)
        else:
            register.key = self.key

    def tell(self) -> str:
        rolls = "secret" if self.secret_rolls else "open"
        return f"The log commits to key {self.key}, for {rolls} rolls ({self.commitment[:12]})."


class KeyRevealed(Event):
    key: int
    secret: str

    def apply(self, register: Register) -> None:
        register.revealed[self.key] = self.secret

    def tell(self) -> str:
        return f"Key {self.key} is revealed, so its rolls can be proven."


class KeysRetired(TableEvent):
    """The keys in use came from another file, which may reveal them. New ones follow."""

    def tell(self) -> str:
        return "This game has been copied, restored or upgraded, so it moves to keys of its own."


class PhraseGiven(Event):
    seat: str
    phrase: str

    def tell(self) -> str:
        return f"{called(self.seat)} mixes a phrase into the dice: {self.phrase}"


class SeatAdded(Event):
    seat: str

    def apply(self, register: Register) -> None:
        register.seats.append(self.seat)

    def tell(self) -> str:
        return f"{self.seat} takes a seat."


class CharactersHanded(Event):
    seat: str
    characters: tuple[str, ...]

    def apply(self, register: Register) -> None:
        register.holders.update(dict.fromkeys(self.characters, self.seat))

    def tell(self) -> str:
        return f"Seat {self.seat} plays {listed(self.characters)}."


class OwnDiceAllowed(Event):
    seat: str
    allowed: bool

    def apply(self, register: Register) -> None:
        (register.own_dice.add if self.allowed else register.own_dice.discard)(self.seat)

    def tell(self) -> str:
        return f"The GM {'lets' if self.allowed else 'no longer lets'} {self.seat} enter dice."


class OwnCharactersAllowed(TableEvent):
    seat: str
    allowed: bool

    def apply(self, register: Register) -> None:
        (register.makers.add if self.allowed else register.makers.discard)(self.seat)

    def tell(self) -> str:
        lets = "lets" if self.allowed else "no longer lets"
        return f"The GM {lets} {self.seat} make characters."


class Noted(Event):
    seat: str
    text: str

    def tell(self) -> str:
        return f"{called(self.seat)} notes: {self.text}"

    def story_beat(self) -> Beat:
        return "note"


class FreeRollTotalled(Event):
    seat: str
    dice: str
    working: str
    total: int
    success: bool | None = None
    comment: str = ""

    def tell(self) -> str:
        result = {None: "", True: ", a success", False: ", a failure"}[self.success]
        comment = f" ({self.comment})" if self.comment else ""
        return f"{self.dice} comes to {self.total}{result}{comment}."


class RollContested(Event):
    seat: str
    roll: int
    reason: str = ""

    def apply(self, register: Register) -> None:
        register.contests[self.roll] = self

    def tell(self) -> str:
        reason = f": {self.reason}" if self.reason else "."
        return f"{called(self.seat)} contests roll {self.roll}{reason}"


class ContestRuled(Event):
    roll: int
    ruling: str

    def apply(self, register: Register) -> None:
        del register.contests[self.roll]

    def tell(self) -> str:
        return f"The GM rules on roll {self.roll}: {self.ruling}"


class Forked(Event):
    """The records before this one are also another game's, which keeps their unrevealed keys."""

    record: int

    def tell(self) -> str:
        return f"This game forks from another after record {self.record}, with keys of its own."


class ActionUndone(Event):
    seat: str
    record: int
    fresh_dice: bool = False
    """A new key or the GM's phrase came after its open rolls, so trying again rolls anew."""

    def tell(self) -> str:
        fresh = ", across a new key or phrase: its dice will be fresh" if self.fresh_dice else ""
        return f"{called(self.seat)} undoes record {self.record}{fresh}."


class ActionRedone(Event):
    seat: str
    record: int

    def tell(self) -> str:
        return f"{called(self.seat)} redoes record {self.record}."
