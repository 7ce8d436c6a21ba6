"""Commands in, records out. Every type that a Session returns can be imported from here."""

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
from ..projections.abandoned import AbandonedLine
from ..projections.audit import GameAudit
from ..projections.chapters import Chapter
from ..projections.history import History
from ..projections.journal import JournalPage
from ..projections.preview import Preview
from ..projections.records import Record
from ..projections.replay import Frame, Replay
from ..projections.roll_audit import RollAudit
from ..projections.search import Hit
from ..projections.sheets import GameStatus, OpenContest, PastAction, Turn
from ..projections.stats import CharacterStats, SittingStats, Stats
from ..projections.timeline import Sentence, TimelineEntry
from ..projections.why import Why
from .interrupts import Interrupted
from .links import Links
from .recovery import Recovery
from .rolling import RollResult, odds, roll
from .scenario_files.loading import ScenarioFile, scenarios
from .seats import Option
from .session import Result, Session
from .store.pictures import Picture
from .verify import Verification
from .viewing import HashedRecord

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
