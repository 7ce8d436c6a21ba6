"""The pictures of a game. Each is kept once, apart from the records, under its SHA-256."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256

import msgspec
from msgspec import Struct

from ...domain.refusal import BadFile, PastLimit
from .codec import UNREADABLE, Line
from .file_kinds import EXPORT, GAME, SCENARIO, kind_of, picture_type

PICTURE_BYTES = 10_000_000
MOST_PICTURES = 200


class Picture(Struct, frozen=True):
    data: bytes

    @classmethod
    def checked(cls, data: bytes, name: object = "That") -> "Picture":
        """A file's name counts for nothing: only what it holds does."""
        if len(data) > PICTURE_BYTES:
            raise PastLimit(f"{name} is too large: a picture has at most 10 MB. Save it smaller.")
        if not picture_type(data):
            kind = "empty" if not data else kind_of(data)
            instead = f"{kind}, " if kind else ""
            problem = f"{name} is {instead}not a picture in PNG, JPEG, GIF or WebP."
            if kind in ("empty", GAME, EXPORT, SCENARIO):
                raise BadFile(problem)
            raise BadFile(f"{problem} Save it as one of those.")
        return cls(data)

    @property
    def hash(self) -> str:
        return sha256(self.data).hexdigest()

    @property
    def media_type(self) -> str:
        return picture_type(self.data)

    def is_the(self, hash: str) -> bool:
        """A stranger's game may hold anything under any name."""
        return bool(self.media_type) and self.hash == hash


class _Page(Struct):
    picture: str = ""


class _Event(Struct):
    type: str
    page: msgspec.Raw = msgspec.Raw()


class _Part(Struct):
    events: tuple[_Event, ...] = ()


def named_in(lines: Iterable[Line]) -> list[str]:
    """The hashes of the pictures on the pages that these lines hold."""
    hashes: list[str] = []
    for part in (it.sealed for it in lines if b'"picture"' in it.sealed):
        with suppress(*UNREADABLE):
            for event in msgspec.json.decode(part, type=_Part).events:
                if event.type in ("table.PagePrepared", "table.PageShown"):
                    hashes.append(msgspec.json.decode(event.page, type=_Page).picture)
    return [*filter(None, dict.fromkeys(hashes))]


def pictures_for(lines: Iterable[Line], find: Callable[[str], Picture | None]) -> Iterator[Picture]:
    """Those that go with a copy of these lines, so that nobody gets one without its page."""
    return filter(None, map(find, named_in(lines)))
