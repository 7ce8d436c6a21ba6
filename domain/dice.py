"""Where faces come from. A keyed face is a hash of the key, the roller, purpose and count."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from hashlib import blake2b, sha256
from itertools import groupby
from struct import Struct as Layout
from typing import Final, Literal, Protocol

from msgspec import Struct

from .events import Event
from .text.seats import called

FREE_ROLL: Final = "free roll"

Source = Literal["drawn", "hand", "override"]
Numbers = tuple[int, ...]
Further = Callable[[Callable[[int], int], Numbers, Numbers], object]
"""A rule that may add dice to a roll. It is given a way to draw one, and the sides and faces."""

_four_draws = Layout(">4I").unpack_from


def commitment(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def seeded_secret(seed: str, key: int) -> bytes:
    return sha256(f"radlog key\n{key}\n{seed}".encode()).digest()


@lru_cache(maxsize=4096)
def stream_of(roller: str, purpose: str) -> str:
    """Each roller has a stream of draws for each purpose, so no other roll can shift it."""
    return f"{roller}\n{purpose}"


class NoSuchFace(Exception):
    """A source was asked for a die that it does not have."""


class DiceSource:
    """A source gives faces from a key, from physical dice or from a record. The base has none."""

    key: int | None = None
    """Dice that radlog does not draw have no key."""
    source: Source = "drawn"
    kept: str = ""

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        """Die `j` of the stream's roll `n`."""
        raise NoSuchFace

    def faces(self, stream: str, n: int, sides: Numbers, j: int = 0) -> Numbers:
        """Several dice of that roll, from die `j` on."""
        return tuple([self.face(stream, n, at, size) for at, size in enumerate(sides, j)])


class Dice(DiceSource):
    """The dice of one key, as mixed with the players' phrases."""

    def __init__(self, key: int, secret: bytes, phrases: Iterable[str] = ()) -> None:
        for phrase in phrases:
            secret = sha256(secret + phrase.encode()).digest()
        self.key = key
        self._mixed = secret
        self._blocks: dict[tuple[str, int, int], bytes] = {}

    @classmethod
    def seeded(cls, seed: str) -> tuple[Dice, Dice]:
        """The open and the secret dice that a game with this seed starts with."""
        return cls(1, seeded_secret(seed, 1)), cls(2, seeded_secret(seed, 2))

    def mixed_with(self, phrases: Iterable[str]) -> Dice:
        """The same key's dice after further phrases."""
        return Dice(self.key or 0, self._mixed, phrases)

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        return self.faces(stream, n, (sides,), j)[0]

    def faces(self, stream: str, n: int, sides: Numbers, j: int = 0) -> Numbers:
        faces: list[int] = []
        draws: Numbers = ()
        for size in sides:
            # One hash serves four dice each of four rolls.
            at = j % 4
            if not (at and draws):
                block = stream, n // 4, j // 4
                if (digest := self._blocks.get(block)) is None:
                    digest = self._blocks[block] = blake2b(self._mixed + _spelled(*block)).digest()
                draws = _four_draws(digest, n % 4 * 16)
            # The draw is scaled, not reduced, so that a high one is high on a die of any size.
            faces.append((draws[at] * size >> 32) + 1)
            j += 1
        return tuple(faces)


@lru_cache(maxsize=4096)
def _spelled(stream: str, rolls: int, dice: int) -> bytes:
    return f"{stream}\n{rolls}\n{dice}".encode()


class RollInProgress(Struct):
    """A roll in the making: the dice that it opens with, and a rule that may draw `further`."""

    who: str
    purpose: str
    secret: bool
    stream: str
    n: int
    dice: DiceSource
    opening: Numbers
    further: Further | None
    sides: Numbers = ()
    faces: Numbers = ()

    def make(self, dice: DiceSource, n: int) -> bool:
        """Throw it as roll `n` of these dice. If they lack a face, it is left to be made anew."""
        was = self.dice, self.n
        self.dice, self.n, self.sides = dice, n, self.opening
        try:
            self.faces = dice.faces(self.stream, n, self.opening)
            if self.further:
                self.further(self.draw, self.sides, self.faces)
        except NoSuchFace:
            self.dice, self.n = was
            return False
        return True

    def needs_no_dice(self) -> bool:
        """Make it if it has no dice, and say so.

        Such a roll must not use up a given face or a recorded roll that is meant for the next.
        """
        return self.make(DiceSource(), self.n)

    def draw(self, sides: int) -> int:
        """Add a die, and give its face."""
        self.faces += self.dice.faces(self.stream, self.n, (sides,), len(self.faces))
        self.sides += (sides,)
        return self.faces[-1]


class HasCounters(Protocol):
    """A game, which counts the rolls of play, or its register, which counts the free rolls."""

    counters: dict[str, int]


class DiceRolled(Event):
    """Dice that radlog did not draw have no key, and leave their stream where it was."""

    who: str
    purpose: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    key: int | None = None
    n: int | None = None
    source: Source = "drawn"
    kept: str = ""
    """The number of the earlier roll whose dice an amendment has kept."""
    roller: str = ""
    """The name that the stream goes by, if `who` has been renamed."""
    rerolls: int = 0
    """How many of the faces are the first die's, rolled again because it exploded."""

    @property
    def stream(self) -> str:
        return stream_of(self.roller or self.who, self.purpose)

    def apply(self, state: HasCounters) -> None:
        if self.n is not None and not self.kept:
            state.counters[stream_of(self.roller or self.who, self.purpose)] = self.n + 1

    def tell(self) -> str:
        how = {"drawn": "", "hand": " (entered by hand)", "override": " (the GM's override)"}
        first, others = self.faces[: self.rerolls + 1], self.faces[self.rerolls + 1 :]
        faces = ", ".join([" then ".join(map(str, first)), *map(str, others)])
        kept = f", kept from roll {self.kept}" if self.kept else ""
        rolled = f"{self.who} rolls {spell(self.sides[self.rerolls :])} for {self.purpose}"
        if self.purpose.endswith(FREE_ROLL):
            rolled = f"{called(self.who)} rolls {spell(self.sides)}"
        return f"{rolled}: {faces}{how[self.source]}{kept}."


def spell(sides: Iterable[int]) -> str:
    """(6, 6, 8) as '2d6+d8'."""
    runs = ((len(list(run)), size) for size, run in groupby(sides))
    return "+".join(f"{n}d{size}" if n > 1 else f"d{size}" for n, size in runs)
