"""The game's tables are TOML files, read when first needed."""

import tomllib
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

T = TypeVar("T")

Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Position = Annotated[int, Meta(ge=-100_000, le=100_000)]
"""Everybody stands on one line, measured in metres."""


def read_table(name: str, kind: type[T]) -> T:
    text = (Path(__file__).with_name("data") / f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), kind)
