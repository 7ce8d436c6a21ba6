"""A form for any command, derived from its declaration."""

from .blame import field_at_fault
from .composing import command_in, compose, filled_from
from .fields import Filled
from .layout import begun, controls, has_choices, obstacle
from .wording import description, without_typing

__all__ = [
    "Filled",
    "begun",
    "command_in",
    "compose",
    "controls",
    "description",
    "field_at_fault",
    "filled_from",
    "has_choices",
    "obstacle",
    "without_typing",
]
