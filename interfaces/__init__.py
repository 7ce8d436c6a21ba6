"""The doors into a game. They hold no rules."""
