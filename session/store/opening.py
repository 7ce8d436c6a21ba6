"""What GAME may name: a file, an export, or a game on a PostgreSQL server."""

import os
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ...domain.refusal import BadFile, Damaged
from .codec import Key, Line
from .exports import read_export
from .interface import Store
from .memory import MemoryStore
from .sqlite import SqliteStore

if TYPE_CHECKING:
    from .postgres import PostgresStore

Place = str | os.PathLike[str]


def is_url(place: Place) -> bool:
    return isinstance(place, str) and place.lower().startswith(("postgresql://", "postgres://"))


def is_export(place: Place) -> bool:
    return not is_url(place) and Path(place).suffix.lower() == ".jsonl"


def open_store(place: Place) -> Store:
    if is_url(place):
        return postgres().open(str(place))
    if is_export(place):
        frozen = f"{place} is an export. To play on, import it into a new game."
        return MemoryStore(*read_export(Path(place)), frozen)
    return SqliteStore.open(Path(place))


def create_store(place: Place, lines: Sequence[Line], keys: Sequence[Key]) -> Store:
    """A new game appears whole or not at all, and never in the place of anything else."""
    if is_url(place):
        return postgres().create(str(place), lines, keys)
    if is_export(place):
        raise BadFile(f"{place} would be taken for an export. Name a game NAME.radlog.")
    return SqliteStore.create(Path(place), lines, keys)


@contextmanager
def naming_damage(place: Place) -> Generator[None]:
    """Say where the damage is, and what can be done."""
    try:
        yield
    except Damaged as damage:
        remedy = " `radlog recover` saves what is still sound." * (damage.record != 1)
        raise Damaged(f"{place}: {damage}{remedy}", damage.record) from None


def postgres() -> "type[PostgresStore]":
    try:
        from .postgres import PostgresStore
    except ImportError:
        raise BadFile("For PostgreSQL, install radlog with its extra [postgres].") from None
    return PostgresStore
