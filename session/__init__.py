"""Commands in, records out. Every type that a Session returns can be imported from here."""

from importlib import import_module
from typing import TYPE_CHECKING

from ..domain.commands import Command
from ..domain.decisions import DecisionRequested
from ..domain.events import Event
from ..domain.game import Game
from ..domain.notation import Odds
from ..domain.refusal import (
    AgainstTheRules,
    BadFile,
    Damaged,
    MovedOn,
    NotUnderstood,
    NotYourSeat,
    PastLimit,
    Refused,
)
from ..domain.ruleset import Ruleset
from ..domain.sheet import Gauge, HexMap, Row, Section, Sheet
from ..projections.history import History
from ..projections.journal import JournalPage
from ..projections.records import Record
from ..projections.status import GameStatus, OpenContest, PastAction, Turn
from ..projections.timeline import Sentence, TimelineEntry
from .interrupts import Interrupted
from .links import Links
from .proving import HashedRecord
from .results import Result
from .rolling import RollResult, odds, roll
from .seats import Option
from .session import Session
from .store.pictures import Picture

if TYPE_CHECKING:
    from ..projections.abandoned import AbandonedLine
    from ..projections.audit import GameAudit
    from ..projections.chapters import Chapter
    from ..projections.preview import Preview
    from ..projections.replay import Frame, Replay
    from ..projections.roll_audit import RollAudit
    from ..projections.search import Hit
    from ..projections.stats import CharacterStats, SittingStats, Stats
    from ..projections.why import Why
    from .recovery import Recovery
    from .scenario_files.loading import ScenarioFile, scenarios
    from .verify import Verification
else:
    # These are imported on use, so that one command starts quickly.
    _MODULES = {
        "AbandonedLine": "..projections.abandoned",
        "GameAudit": "..projections.audit",
        "Chapter": "..projections.chapters",
        "Preview": "..projections.preview",
        "Frame": "..projections.replay",
        "Replay": "..projections.replay",
        "RollAudit": "..projections.roll_audit",
        "Hit": "..projections.search",
        "CharacterStats": "..projections.stats",
        "SittingStats": "..projections.stats",
        "Stats": "..projections.stats",
        "Why": "..projections.why",
        "Recovery": ".recovery",
        "ScenarioFile": ".scenario_files.loading",
        "scenarios": ".scenario_files.loading",
        "Verification": ".verify",
    }

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)

    def __dir__():
        return [*globals(), *_MODULES]


__all__ = [
    "AbandonedLine",
    "AgainstTheRules",
    "BadFile",
    "Chapter",
    "CharacterStats",
    "Command",
    "Damaged",
    "DecisionRequested",
    "Event",
    "Frame",
    "Game",
    "GameAudit",
    "GameStatus",
    "Gauge",
    "HashedRecord",
    "HexMap",
    "History",
    "Hit",
    "Interrupted",
    "JournalPage",
    "Links",
    "MovedOn",
    "NotUnderstood",
    "NotYourSeat",
    "Odds",
    "OpenContest",
    "Option",
    "PastAction",
    "PastLimit",
    "Picture",
    "Preview",
    "Record",
    "Recovery",
    "Refused",
    "Replay",
    "Result",
    "RollAudit",
    "RollResult",
    "Row",
    "Ruleset",
    "ScenarioFile",
    "Section",
    "Sentence",
    "Session",
    "Sheet",
    "SittingStats",
    "Stats",
    "TimelineEntry",
    "Turn",
    "Verification",
    "Why",
    "odds",
    "roll",
    "scenarios",
]
