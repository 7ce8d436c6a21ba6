"""The ways radlog says no. A refusal changes nothing, and its message is for the person asking."""

import re


def without_password(text: str) -> str:
    """A database URL may stand wherever a file's name does, even by mistake."""
    before, at, after = text.rpartition("@")
    text = re.sub(r"(?s)(\w:/+[^:/]*:).*", r"\1***", before) + at + after
    return re.sub(r"(?i)(password=)[^&\s]*", r"\1***", text)


class Refused(Exception):
    """The base of every refusal. `legal` holds commands that would have been accepted."""

    def __init__(self, message: str, legal: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.legal = legal


class NotUnderstood(Refused):
    """The text, name or dice could not be read."""


class AgainstTheRules(Refused):
    """The command is clear, but the game does not allow it now."""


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
