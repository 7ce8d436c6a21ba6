"""Agents that play scenarios many times, and what their games show."""
