"""Opening or creating what GAME may name: a file, an export, or a game on a PostgreSQL server."""

import re
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ...domain.refusal import BadFile, Damaged
from .codec import Key, Line
from .files import Place, is_url, user_path
from .interface import Store
from .memory import MemoryStore
from .pictures import Picture
from .rescue import RescuingStore
from .sqlite import SqliteStore

if TYPE_CHECKING:
    from .postgres import PostgresStore


def is_export(place: Place) -> bool:
    """A phone saves one as NAME.jsonl.txt, and a second as NAME.jsonl (1).txt."""
    name = Path(place).name.lower()
    return not is_url(place) and bool(re.search(r".\.jsonl(( ?\(\d+\))?\.txt)?$", name))


def open_store(place: Place) -> Store:
    if is_url(place):
        return RescuingStore(postgres().open(str(place)))
    if is_export(place):
        from .exports import read_export

        return MemoryStore(*read_export(user_path(place)), export=str(place))
    return RescuingStore(SqliteStore.open(user_path(place)))


def create_store(
    place: Place, lines: Sequence[Line], keys: Sequence[Key], pictures: Sequence[Picture] = ()
) -> Store:
    """A new game appears whole or not at all, and never in the place of anything else."""
    if is_url(place):
        return RescuingStore(postgres().create(str(place), lines, keys, pictures))
    if is_export(place):
        raise BadFile(f"{place} would be taken for an export. Name a game NAME.radlog.")
    return RescuingStore(SqliteStore.create(user_path(place), lines, keys, pictures))


@contextmanager
def naming_damage(place: Place) -> Generator[None]:
    """Say where the damage is, and what can be done."""
    try:
        yield
    except Damaged as damage:
        remedy = " `radlog recover` saves what is still sound." if damage.record != 1 else ""
        raise Damaged(f"{place}: {damage}{remedy}", damage.record) from None


def postgres() -> "type[PostgresStore]":
    try:
        from .postgres import PostgresStore
    except ImportError:
        raise BadFile("For PostgreSQL, install radlog with its extra [postgres].") from None
    return PostgresStore
