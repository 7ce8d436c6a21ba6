"""The course of a fight: spreads, turns, and what can be done at each point."""
