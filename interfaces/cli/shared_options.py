"""The options that every command takes."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Annotated, TypeVar

from cyclopts import Parameter

from ...domain.refusal import NotUnderstood
from ...domain.text.seats import GM
from ...session import Session
from ...session.diagnostics import log_to_stderr
from .output import print_json

T = TypeVar("T")

GameArgument = Annotated[
    str, Parameter(help="A .radlog file or a postgresql:// URL; to read, also a .jsonl.")
]
Words = Annotated[str, Parameter(allow_leading_hyphen=True)]
Faces = Annotated[str, Parameter(help="The faces of physical dice, in order: 14,5")]


@Parameter(name="*", group="Always", show_default=False)
@dataclass(frozen=True)
class Common:
    json: Annotated[bool, Parameter(help="Print one JSON value.")] = False
    seat: Annotated[str, Parameter(name="--as", help="Act and see as this seat (gm).")] = GM
    verbose: Annotated[bool, Parameter(help="Log diagnostics to stderr.")] = False
    log_json: Annotated[bool, Parameter(help="Log them as JSON.")] = False

    def __post_init__(self) -> None:
        if self.verbose or self.log_json:
            log_to_stderr(self.log_json)

    def show(self, value: T, draw: Callable[[T], object]) -> None:
        (print_json if self.json else draw)(value)


DEFAULTS = Common()

at_the_prompt: dict[str, Session] = {}
"""The game that `play` holds open, by the name that it was given."""


def opened(game: str) -> AbstractContextManager[Session]:
    """Open the game, or use the session that the prompt already holds open."""
    return nullcontext(at_the_prompt[game]) if game in at_the_prompt else Session.open(game)


def read_faces(text: str) -> list[int]:
    try:
        return [int(face) for face in text.replace(",", " ").split()]
    except ValueError:
        raise NotUnderstood(f"Faces are whole numbers, as in 14,5; not {text!r}.") from None
