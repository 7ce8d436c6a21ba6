"""Agents that play scenarios many times, and what their games show."""

from .agents import Agent, AgentFailed
from .hindsight import Odds, OptionOdds, odds_from
from .live import table_agents
from .llm import TextAgent
from .reports import Comparison, Report
from .rows import rows_to
from .runner import Plan
from .runs import Run, Variant
from .saving import replay_run, save_run
from .studies import Tuning, compare, playtest, sweep, tune, variant
from .views import View

__all__ = [
    "Agent",
    "AgentFailed",
    "Comparison",
    "Odds",
    "OptionOdds",
    "Plan",
    "Report",
    "Run",
    "TextAgent",
    "Tuning",
    "Variant",
    "View",
    "compare",
    "odds_from",
    "playtest",
    "replay_run",
    "rows_to",
    "save_run",
    "sweep",
    "table_agents",
    "tune",
    "variant",
]
