"""Agents that play scenarios many times, and what their games show."""

from .agents.at_the_table import table_agents
from .agents.cast import Agent, AgentFailed
from .agents.endpoint import Endpoint
from .agents.expert.saved import Expert
from .agents.expert.training import train
from .agents.llm import TextAgent
from .reports.findings import Comparison, Report
from .reports.rows import rows_to
from .scoring.scores import Score, score
from .simulation.views import View
from .studies.balance import compare, playtest, sweep, variant
from .studies.explaining import Explanation, explain
from .studies.hindsight import FightOdds, OptionOdds, odds_from
from .studies.live_party import party_against
from .studies.runner import Plan
from .studies.runs import Run, Variant
from .studies.saving import replay_run, save_run
from .studies.tuning import Tuning, tune

__all__ = [
    "Agent",
    "AgentFailed",
    "Comparison",
    "Endpoint",
    "Expert",
    "Explanation",
    "FightOdds",
    "OptionOdds",
    "Plan",
    "Report",
    "Run",
    "Score",
    "TextAgent",
    "Tuning",
    "Variant",
    "View",
    "compare",
    "explain",
    "odds_from",
    "party_against",
    "playtest",
    "replay_run",
    "rows_to",
    "save_run",
    "score",
    "sweep",
    "table_agents",
    "train",
    "tune",
    "variant",
]
