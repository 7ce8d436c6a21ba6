"""What every tool is. Its fields are its arguments, and its docstring is its description."""

from typing import ClassVar, NamedTuple

from msgspec import Struct

from ...domain.text.escaping import inert
from ...session import Picture
from .seat import ModelSeat


class Reply(NamedTuple):
    lines: list[str]
    data: dict[str, object]
    picture: Picture | None = None

    def __and__(self, more: "Reply") -> "Reply":
        return Reply([*self.lines, "", *more.lines], self.data | more.data)

    @property
    def text(self) -> str:
        return "\n".join(map(inert, self.lines))


class Tool(Struct, frozen=True, forbid_unknown_fields=True):
    gm_only: ClassVar[bool] = False
    plays: ClassVar[bool] = False
    """Whether it can add to the game, if only by letting the agents move."""
    destructive: ClassVar[bool] = False
    """Whether the GM can do with it what no undo takes back, such as revealing a key."""

    def call(self, seat: ModelSeat) -> Reply:
        raise NotImplementedError
