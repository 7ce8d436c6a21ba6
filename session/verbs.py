"""Commands that the session carries out itself, and the full vocabulary of a game."""

from functools import cache
from typing import Annotated

from ..domain.commands import Command, Typed
from ..domain.common.amendments import How
from ..domain.ruleset import Ruleset
from ..domain.text.parser import Verbs

_Steps = Annotated[int, Typed.BARE]


class Undo(Command):
    """Take back the last action with its answers, or so many, or all that came after a record."""

    verb = "undo"
    gm_only = False

    steps: _Steps = 1
    to: int | None = None


class Redo(Command):
    """Bring back what undo took."""

    verb = "redo"
    gm_only = False

    steps: _Steps = 1


class Reveal(Command):
    """Publish the key behind the rolls so far, or with `secret` that of the secret rolls."""

    verb = "reveal"

    secret: bool = False


class Auto(Command):
    """Let agents play so many actions, or to the end of the encounter."""

    verb = "auto"

    steps: Annotated[int | None, Typed.BARE] = None


class Enemies(Command):
    """Let the enemies take their turns."""

    verb = "enemies"


class Amend(Command):
    """Replace, insert before or drop an old action. The new action is the record that follows."""

    record: int
    how: How


@cache
def vocabulary(rules: Ruleset) -> Verbs:
    return {it.verb: it for it in (Undo, Redo, Reveal, Auto, Enemies)} | rules.verbs
