"""Stated limits, well above real use. Past one, radlog refuses at once.

docs/storage.md lists them for users, with those of dice and of each system.
"""

NAME_LENGTH = 60
TEXT_LENGTH = 10_000
AGGREGATES = 1_000
NUMBER = 1_000_000_000
FILE_CHARACTERS = 1_000_000
FILE_NESTING = 20
EVENTS = 50_000
RECORD_BYTES = 8_000_000
LOCK_SECONDS = 30
