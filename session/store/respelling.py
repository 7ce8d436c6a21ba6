"""Putting an export's records back into the bytes that were hashed.

The hashes are over exact bytes. A JSON tool keeps the values, but may add spaces and escapes, and
write 3.0 as 3. We try the spellings that radlog could have used, and the hash picks the right one.
Sorted keys cannot be put back, because a table such as a character's scores has no fixed order.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import combinations, islice

import msgspec

from .codec import UNREADABLE, Line, chain, encode

_TOKEN = re.compile(rb'("(?:[^"\\]|\\.)*+"):|"(?:[^"\\]|\\.)*+"|(-?\d++(?![.e]))|[-+.e\d]+')
_MOST_BYTES_TRIED = 5_000_000


def as_hashed(line: Line, previous: str) -> Line | None:
    """Return the spelling of the line that follows the hash `previous`, if there is one."""
    public = next((it for it in _spellings(line.public) if chain(previous, it) == line.hash), None)
    if public is None:
        return None
    ways = _spellings(line.sealed) if line.sealed else ()
    sealed = next((it for it in ways if sha256(it).hexdigest().encode() in public), line.sealed)
    return Line(line.hash, public, sealed)


def is_reordered(line: Line) -> bool:
    """Say whether a line's keys stand in an order that radlog never writes."""
    with suppress(TypeError, AttributeError, *UNREADABLE):
        public = msgspec.json.decode(line.public)
        return _is_moved(public, "n") or any(
            _is_moved(it, "type") for it in public.get("events", ())
        )
    return False


def _is_moved(table: dict[str, object], first: str) -> bool:
    return first in table and next(iter(table)) != first


def _spellings(part: bytes) -> Iterator[bytes]:
    yield part
    with suppress(*UNREADABLE):
        yield (compact := encode(msgspec.json.decode(part)))
        # Some programs store a letter and its accent apart.
        yield unicodedata.normalize("NFC", compact.decode()).encode()
        plain = encode(msgspec.json.Decoder(float_hook=_without_point).decode(part))
        yield plain
        for ends in islice(_where_points_may_go(plain), _MOST_BYTES_TRIED // len(plain)):
            cuts = zip((0, *ends), (*ends, None), strict=True)
            yield b".0".join(plain[start:end] for start, end in cuts)


def _without_point(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _where_points_may_go(part: bytes) -> Iterator[list[int]]:
    """Yield ends of whole numbers: all those under a few keys, or just a few, fewest first."""
    by_key, key = dict[bytes, list[int]](), b""
    for token in _TOKEN.finditer(part):
        key = token[1] or key
        if token[2]:
            by_key.setdefault(key, []).append(token.end())
    singly = [[end] for ends in by_key.values() for end in ends]
    for size in (1, 2, 3):
        for groups in (by_key.values(), singly):
            for chosen in combinations(groups, size):
                yield sorted(end for ends in chosen for end in ends)
