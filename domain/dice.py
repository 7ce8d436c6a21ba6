"""Keyed dice: every face is a hash of the key, who rolls, what for, and how often they have."""

from collections.abc import Iterable
from hashlib import blake2b, sha256
from itertools import groupby
from struct import Struct
from typing import Any, Final, Literal

from .events import Event
from .text.seats import called

FREE_ROLL: Final = "free roll"

Source = Literal["drawn", "hand", "override"]

_four_draws = Struct(">4I").unpack_from
_leading_draws = Struct(">" + "I12x" * 4).unpack


def commitment(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def seeded_secret(seed: str, key: int) -> bytes:
    return sha256(f"radlog key\n{key}\n{seed}".encode()).digest()


class Dice:
    """The dice of one key, as mixed with the players' phrases."""

    __slots__ = ("_digests", "_mixed", "key", "leading")

    def __init__(self, key: int, secret: bytes, phrases: Iterable[str] = ()) -> None:
        for phrase in phrases:
            secret = sha256(secret + phrase.encode()).digest()
        self.key = key
        self._mixed = secret
        self._digests: dict[tuple[str, int, int], bytes] = {}
        self.leading: dict[str, tuple[int, tuple[int, ...]]] = {}
        """What `lead` last gave for each stream."""

    @classmethod
    def seeded(cls, seed: str) -> tuple["Dice", "Dice"]:
        """The open and the secret dice that a game with this seed starts with."""
        return cls(1, seeded_secret(seed, 1)), cls(2, seeded_secret(seed, 2))

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        """Die `j` of the stream's roll `n`."""
        # Scaled, not reduced, so that a high draw is high on a die of any size.
        return (self._draws(stream, n, j >> 2)[j & 3] * sides >> 32) + 1

    def four(self, stream: str, n: int, block: int, sides: int) -> tuple[int, ...]:
        """The faces of dice `4 * block` and the next three, at about the cost of one."""
        a, b, c, d = self._draws(stream, n, block)
        return (
            (a * sides >> 32) + 1,
            (b * sides >> 32) + 1,
            (c * sides >> 32) + 1,
            (d * sides >> 32) + 1,
        )

    def faces(self, stream: str, n: int, sides: tuple[int, ...]) -> tuple[int, ...]:
        """Every `face` of a roll."""
        draws = self._draws(stream, n, 0)
        while len(draws) < len(sides):
            draws += self._draws(stream, n, len(draws) >> 2)
        faces: list[int] = []
        for size in sides:
            faces.append((draws[len(faces)] * size >> 32) + 1)
        return tuple(faces)

    def lead(self, stream: str, n: int) -> tuple[int, tuple[int, ...]]:
        """The first of the four rolls that share roll `n`'s hash, and each one's first draw."""
        rolls = n >> 2
        drawn = self.leading[stream] = 4 * rolls, _leading_draws(self._hash(stream, rolls, 0))
        return drawn

    def _draws(self, stream: str, n: int, block: int) -> tuple[int, ...]:
        place = stream, n >> 2, block
        digest = self._digests.get(place)
        if digest is None:
            digest = self._digests[place] = self._hash(stream, n >> 2, block)
        return _four_draws(digest, 16 * (n & 3))

    def _hash(self, stream: str, rolls: int, block: int) -> bytes:
        """One hash serves four dice each of four rolls."""
        return blake2b(self._mixed + f"{stream}\n{rolls}\n{block}".encode()).digest()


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

    @property
    def stream(self) -> str:
        return f"{self.who}\n{self.purpose}"

    def apply(self, state: Any) -> None:
        if self.n is not None and not self.kept:
            state.counters[f"{self.who}\n{self.purpose}"] = self.n + 1

    def tell(self) -> str:
        how = {"drawn": "", "hand": " (entered by hand)", "override": " (the GM's override)"}
        faces = ", ".join(map(str, self.faces))
        kept = f", kept from roll {self.kept}" if self.kept else ""
        rolled = f"{self.who} rolls {spell(self.sides)} for {self.purpose}"
        if self.purpose.endswith(FREE_ROLL):
            rolled = f"{called(self.who)} rolls {spell(self.sides)}"
        return f"{rolled}: {faces}{how[self.source]}{kept}."


def spell(sides: Iterable[int]) -> str:
    """(6, 6, 8) as '2d6+d8'."""
    runs = ((len(list(run)), size) for size, run in groupby(sides))
    return "+".join(f"{n}d{size}" if n > 1 else f"d{size}" for n, size in runs)
