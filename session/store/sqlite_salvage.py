"""Picking the rows out of a damaged game file.

SQLite finds rows from the top of a tree, so one lost page can hide thousands of sound ones, and a
lost header hides all. This reads each leaf page by itself, as SQLite's file format describes it.
Whatever it finds is checked against the chain afterwards.
"""

from collections.abc import Iterator
from contextlib import suppress

from ...domain.refusal import Damaged
from .rows import Stored, read_row
from .sqlite_connection import PAGE_SIZE

_TABLE_LEAF = 13
_MOST_IN_LEAF = PAGE_SIZE - 35
_LEAST_IN_LEAF = (PAGE_SIZE - 12) * 32 // 255 - 23
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)


def salvage(file: bytes) -> Iterator[Stored]:
    followed: set[int] = set()
    for start in range(PAGE_SIZE, len(file), PAGE_SIZE):
        page = file[start : start + PAGE_SIZE]
        if page[0] == _TABLE_LEAF:
            pointers = page[8 : 8 + 2 * int.from_bytes(page[3:5])]
            cells = {int.from_bytes(pointers[at : at + 2]) for at in range(0, len(pointers), 2)}
            end = PAGE_SIZE
            for cell in sorted(cells, reverse=True):
                with suppress(IndexError, ValueError, Damaged):
                    # Cells do not overlap: each ends where the one before it begins.
                    yield _row(_payload(page[cell:end], file, followed))
                    end = cell


def _payload(cell: bytes, file: bytes, followed: set[int]) -> bytes:
    size, at = _varint(cell, 0)
    _, at = _varint(cell, at)
    if size <= _MOST_IN_LEAF:
        return cell[at : at + size]
    here = _LEAST_IN_LEAF + (size - _LEAST_IN_LEAF) % (PAGE_SIZE - 4)
    here = here if here <= _MOST_IN_LEAF else _LEAST_IN_LEAF
    parts, onward = [cell[at : at + here]], int.from_bytes(cell[at + here : at + here + 4])
    while onward and onward not in followed:
        followed.add(onward)
        page = file[(onward - 1) * PAGE_SIZE : onward * PAGE_SIZE]
        parts.append(page[4:])
        onward = int.from_bytes(page[:4])
    return b"".join(parts)[:size]


def _row(payload: bytes) -> Stored:
    body, at = _varint(payload, 0)
    columns: list[bytes] = []
    for _ in range(4):
        kind, at = _varint(payload, at)
        size = _INTEGER_SIZES[kind] if kind < len(_INTEGER_SIZES) else (kind - 12) // 2
        columns.append(payload[body : body + size])
        body += size
    _, _, topic, state = columns
    return read_row(topic.decode(), state)


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """Return a number in SQLite's variable-length form, and where it ends."""
    value = 0
    for at in range(start, start + 8):
        value = value << 7 | data[at] & 127
        if data[at] < 128:
            return value, at + 1
    raise ValueError
