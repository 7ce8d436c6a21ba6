"""The ways radlog says no. A refusal changes nothing, and its message is for the person asking."""

import re
from typing import Self

# An event or a rule raises one of these when it does not fit the state that it meets.
MISFITS = (
    LookupError,
    AttributeError,
    TypeError,
    ValueError,
    ArithmeticError,
    AssertionError,
    NotImplementedError,
)


def without_password(text: str) -> str:
    """A database URL may stand wherever a file's name does, even by mistake."""
    before, at, after = text.rpartition("@")
    text = re.sub(r"(?s)(\w:/+[^:/]*:).*", r"\1***", before) + at + after
    return re.sub(r"(?i)(password=)[^&\s]*", r"\1***", text)


class Refused(Exception):
    """The base of every refusal. What a program needs to know of it is in its fields."""

    def __init__(self, message: str, legal: tuple[str, ...] = (), *, name: str = "") -> None:
        super().__init__(message)
        self.legal = legal
        """Commands that would have been accepted."""
        self.name = name
        """The name or other text that is at fault, as it was written."""
        self.place = ""
        """Where in a file the fault lies, such as enemies[2].gear."""
        self.problem = message
        """The message without its place."""
        self.played: tuple[int, ...] = ()
        """The records that `auto` or `enemies` had written before it was stopped. They stand."""

    def at(self, place: str) -> Self:
        """The same refusal, now saying where in a file the fault lies. Places nest."""
        if not place.endswith(self.place):
            place = f"{place}.{self.place}"
        if place := place.lstrip("."):
            self.place, self.args = place, (f"At {place}: {self.problem}",)
        return self


class NotUnderstood(Refused):
    """The text, name or dice could not be read."""


class AgainstTheRules(Refused):
    """The command is clear, but the game does not allow it now."""


class MovedOn(AgainstTheRules):
    """The command was meant for an earlier state of the game."""


class NotYourSeat(Refused):
    """The command belongs to another seat."""


class PastLimit(Refused):
    """The request is larger than a stated limit."""


class BadFile(Refused):
    """A file cannot be read or written, or is not what it should be."""

    def __init__(self, message: str) -> None:
        super().__init__(without_password(message))


class Damaged(BadFile):
    """A log breaks off or has been altered at `record`."""

    def __init__(self, message: str, record: int = 0) -> None:
        super().__init__(message)
        self.record = record
