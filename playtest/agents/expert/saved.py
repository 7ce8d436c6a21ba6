"""A trained expert, as plain data."""

import os
from functools import lru_cache
from threading import get_ident
from typing import TYPE_CHECKING, Literal

import msgspec
from msgspec import Struct

from ....domain.refusal import BadFile
from ....session.rulesets import ruleset
from ....session.store.files import new_file, user_path

if TYPE_CHECKING:
    from .network import Player, Policy


class Exam(Struct, frozen=True):
    """The trained policy beside `greedy`, on the same dice, which it had not practised on."""

    games: int
    wins: int
    greedy_wins: int
    passed: bool
    """Whether it did clearly better. If not, the expert plays as `greedy` does."""


class Expert(Struct, frozen=True, cache_hash=True):
    """Pass it wherever an agent is named. It fits any scenario of its system."""

    format: Literal["radlog expert 1"]
    rules: str
    side: str
    games: int
    """Those of its practice, and of the first paper of its exam."""
    exam: Exam
    columns: tuple[str, ...]
    words: tuple[str, ...]
    weights: tuple[bytes, ...]
    """Matrices of little-endian 32-bit floats, in the order of `network.Weights`."""

    def __call__(self) -> "Player":
        from .network import Player

        return Player(_policy(self, get_ident()))

    def __repr__(self) -> str:
        return "trained expert"

    def as_json(self) -> bytes:
        return msgspec.json.encode(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        with new_file(user_path(path)) as file:
            file.write(self.as_json())

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Expert":
        try:
            expert = msgspec.json.decode(user_path(path).read_bytes(), type=Expert)
            expert()
        except OSError as error:
            raise BadFile(f"Cannot read the expert {path}: {error.strerror}.") from None
        except (msgspec.MsgspecError, ValueError) as error:
            raise BadFile(f"{path} is no saved expert: {error}.") from None
        return expert


@lru_cache(maxsize=64)
def _policy(expert: Expert, thread: int) -> "Policy":
    """Cached by its content, as a worker is sent a new copy with each batch.

    Threads cannot share one.
    """
    from .network import unpacked

    return unpacked(ruleset(expert.rules), expert.columns, expert.words, expert.weights)
