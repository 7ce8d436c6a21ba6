"""The game's tables are TOML files, read when first needed."""

from pathlib import Path
from typing import Annotated, Final, TypeVar

import msgspec
from msgspec import Meta

from ...commands import Label

T = TypeVar("T")

DATA: Final = Path(__file__).parent.with_name("data")

Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Position = Annotated[int, Meta(ge=-100_000, le=100_000), Label("Position, in metres")]
"""Everybody stands on one line, measured in metres."""


def read_table(name: str, kind: type[T]) -> T:
    return msgspec.toml.decode((DATA / f"{name}.toml").read_bytes(), type=kind)
