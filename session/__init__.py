"""Commands in, records out."""

from ..domain.refusal import (
    AgainstTheRules,
    BadFile,
    Damaged,
    NotUnderstood,
    NotYourSeat,
    PastLimit,
    Refused,
)
from .recovery import Recovery
from .rolling import odds, roll
from .scenario_files.loading import scenarios
from .session import Result, Session

__all__ = [
    "AgainstTheRules",
    "BadFile",
    "Damaged",
    "NotUnderstood",
    "NotYourSeat",
    "PastLimit",
    "Recovery",
    "Refused",
    "Result",
    "Session",
    "odds",
    "roll",
    "scenarios",
]
