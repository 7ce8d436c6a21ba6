"""Keyed dice: every face is a hash of the key, who rolls, what for, and how often they have."""

from collections.abc import Iterable
from hashlib import blake2b, sha256
from itertools import groupby
from struct import Struct
from typing import Any, Literal

from .events import Event

Source = Literal["drawn", "hand", "override"]

_draws = Struct(">16I").unpack
_leading_draws = Struct(">" + "I12x" * 4).unpack


def commitment(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def seeded_secret(seed: str, key: int) -> bytes:
    return sha256(f"radlog key\n{key}\n{seed}".encode()).digest()


class Dice:
    """The dice of one key, as mixed with the players' phrases."""

    __slots__ = ("_blocks", "_mixed", "key", "leading")

    def __init__(self, key: int, secret: bytes, phrases: Iterable[str] = ()) -> None:
        for phrase in phrases:
            secret = sha256(secret + phrase.encode()).digest()
        self.key = key
        self._mixed = secret
        self._blocks: dict[tuple[str, int, int], tuple[int, ...]] = {}
        self.leading: dict[str, tuple[int, tuple[int, ...]]] = {}
        """What `lead` last gave for each stream."""

    @classmethod
    def seeded(cls, seed: str) -> tuple["Dice", "Dice"]:
        """The open and the secret dice that a game with this seed starts with."""
        return cls(1, seeded_secret(seed, 1)), cls(2, seeded_secret(seed, 2))

    def face(self, stream: str, n: int, j: int, sides: int) -> int:
        """Die `j` of the stream's roll `n`. One hash serves four dice each of four rolls."""
        draws = self._blocks.get((stream, n >> 2, j >> 2)) or self._hash(stream, n >> 2, j >> 2)
        # Scaled, not reduced, so that a high draw is high on a die of any size.
        return (draws[(n & 3) << 2 | j & 3] * sides >> 32) + 1

    def faces(self, stream: str, n: int, sides: tuple[int, ...]) -> tuple[int, ...]:
        """Every `face` of a roll, with one look-up for each four dice."""
        rolls, at = n >> 2, (n & 3) << 2
        faces: list[int] = []
        draws: tuple[int, ...] = ()
        for j, size in enumerate(sides):
            if not j & 3:
                block = j >> 2
                draws = self._blocks.get((stream, rolls, block)) or self._hash(stream, rolls, block)
            faces.append((draws[at + (j & 3)] * size >> 32) + 1)
        return tuple(faces)

    def four(self, stream: str, n: int, block: int, sides: int) -> tuple[int, ...]:
        """The faces of dice `4 * block` and the next three, at about the cost of one."""
        draws = self._blocks.get((stream, n >> 2, block)) or self._hash(stream, n >> 2, block)
        at = (n & 3) << 2
        return (
            (draws[at] * sides >> 32) + 1,
            (draws[at + 1] * sides >> 32) + 1,
            (draws[at + 2] * sides >> 32) + 1,
            (draws[at + 3] * sides >> 32) + 1,
        )

    def lead(self, stream: str, n: int) -> tuple[int, tuple[int, ...]]:
        """The first of the four rolls that share roll `n`'s hash, and each one's first draw."""
        rolls = n >> 2
        digest = blake2b(self._mixed + f"{stream}\n{rolls}\n0".encode()).digest()
        drawn = self.leading[stream] = 4 * rolls, _leading_draws(digest)
        return drawn

    def _hash(self, stream: str, rolls: int, dice: int) -> tuple[int, ...]:
        text = f"{stream}\n{rolls}\n{dice}".encode()
        draws = self._blocks[stream, rolls, dice] = _draws(blake2b(self._mixed + text).digest())
        return draws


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
        return f"{rolled}: {faces}{how[self.source]}{kept}."


def spell(sides: Iterable[int]) -> str:
    """(6, 6, 8) as '2d6+d8'."""
    runs = ((len(list(run)), size) for size, run in groupby(sides))
    return "+".join(f"{n}d{size}" if n > 1 else f"d{size}" for n, size in runs)
