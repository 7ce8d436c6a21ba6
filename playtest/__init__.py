"""Agents that play scenarios many times, and what their games show."""

from .agents import Agent, AgentFailed
from .hindsight import Odds, OptionOdds, odds_from
from .views import View

__all__ = ["Agent", "AgentFailed", "Odds", "OptionOdds", "View", "odds_from"]
