"""Noticing which fields of a state have changed, by comparing it with a copy that follows it."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from itertools import compress
from operator import ne
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from ...domain.aggregates import MUTABLE

S = TypeVar("S", bound=Struct)
Writer = Callable[[Any], None]
Writers = Sequence[tuple[str, Writer | None]]
"""Every field in order, with whatever is to be given its new values."""

_UNREAD = object()


def writers_of(kind: type[Struct], by_field: Mapping[str, Writer]) -> Writers:
    return [(field, by_field.get(field)) for field in kind.__struct_fields__]


def blank_mirror(state: S) -> S:
    """It differs from the state in every field."""
    mirror = copy(state)
    for field in state.__struct_fields__:
        setattr(mirror, field, _UNREAD)
    return mirror


def reflect(state: S, mirror: S, writers: Writers) -> None:
    """Make the mirror equal to the state, and write each value that was not."""
    for field, write in compress(writers, map(ne, astuple(state), astuple(mirror))):
        value = getattr(state, field)
        setattr(mirror, field, value.copy() if type(value) in MUTABLE else value)
        if write:
            write(value)
