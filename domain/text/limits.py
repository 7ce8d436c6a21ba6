"""Stated limits on what people type and write, well above real use. See docs/limits.md."""

NAME_LENGTH = 60
NAME_WORDS = 8
"""A longer name is typed in quotes."""
TEXT_LENGTH = 10_000
NUMBER = 1_000_000_000
FILE_CHARACTERS = 1_000_000
FILE_NESTING = 20
