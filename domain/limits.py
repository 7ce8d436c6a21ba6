"""Stated limits, well above real use. Past one, radlog refuses at once."""

NAME_LENGTH = 60
TEXT_LENGTH = 10_000
AGGREGATES = 1_000
NUMBER = 1_000_000_000
