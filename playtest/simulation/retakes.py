"""Running an action again on the faces and answers that it has had so far."""

from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

from ...domain.commands import Command
from ...domain.events import Event
from ...domain.game import Game
from ...domain.table import Chooser, Recording, Table

Handler = Callable[[Table[Any]], None]


class Step(NamedTuple):
    """An action, or the setting up of a scenario, with its events so far."""

    handler: Handler
    events: Sequence[Event]
    sealed: Container[int] = ()


class Unseen(NamedTuple):
    """In the place of a sealed command: it does just what everybody saw."""

    events: Sequence[Event]

    def __call__(self, table: Table[Any]) -> None:
        for event in self.events:
            table.emit(event)


class ChoiceWanted(Exception):
    """Raised by a chooser, to stop play where a choice is wanted."""


def retake(table: Table[Game], step: Step) -> None:
    """Past the end of the record, the table's own dice and chooser take over."""
    table.recording = Recording(step.events, sealed=step.sealed)
    try:
        table.recording.repeat_what_came_first(table)
        step.handler(table)
    finally:
        table.recording = None


def opening_with(command: Command, chooser: Chooser) -> Chooser:
    """Makes this choice first, and leaves the rest to the chooser."""
    waiting = [command]
    return lambda game, options: waiting.pop() if waiting else chooser(game, options)
