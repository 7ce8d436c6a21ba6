"""Choices that somebody makes in the middle of an action."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Final

from .commands import Action, Pick, Text
from .events import Event, TableEvent
from .refusal import AgainstTheRules
from .text.names import listed, resolve

if TYPE_CHECKING:
    from .game import Game
    from .table import Table

YES: Final = "yes"
NO: Final = "no"
ASK: Final = "ask"
"""The standing answer that has the question put every time."""
DICE: Final = "dice"
"""The topic of 'what did the die show?'. Its one listed choice is ROLL; faces also answer it."""
ROLL: Final = "roll"


class DecisionRequested(Event):
    """Public, so neither its question nor its choices may hold a secret."""

    who: str
    topic: str
    question: str
    choices: tuple[str, ...]
    faces: tuple[int, ...] = ()
    """The faces so far of a roll that is being entered by hand."""
    sides: int = 0
    """The size of the die whose face is asked for."""
    purpose: str = ""
    """What that die is rolled for."""

    def apply(self, game: Game) -> None:
        game.decision = self

    def with_choices(self) -> str:
        choices = ("its face", *self.choices) if self.topic == DICE else self.choices
        return f"{self.question} ({listed(choices, 'or')})"

    def tell(self) -> str:
        return f"{self.who} is asked: {self.with_choices()}"


class DecisionAnswered(Event):
    who: str
    topic: str
    choice: str

    def apply(self, game: Game) -> None:
        game.decision = None

    def tell(self) -> str:
        return f"{self.who} answers: {self.choice}."


class InterludeBegan(TableEvent):
    """What follows is another command's doing, given while an action waited for an answer."""

    first: bool = False
    """Whether it counts as having come just before that action, and not at its question."""


class InterludeEnded(TableEvent):
    pass


class StandingAnswerSet(Event):
    """A preference. Since format 2, undo and redo leave it alone."""

    who: str
    topic: str
    choice: str | None
    roller: str = ""
    """The character's first name, if they have been renamed."""

    def apply(self, game: Game) -> None:
        key = f"{self.who}\n{self.topic}"
        if self.choice is None:
            game.standing.pop(key, None)
        else:
            game.standing[key] = self.choice

    def tell(self) -> str:
        if self.choice == ASK:
            return f"{self.who} will always be asked about {self.topic}."
        return f"{self.who}'s standing answer on {self.topic} is {self.choice or 'the default'}."


class Answer(Action):
    """Answer the open decision. The choice alone does as well."""

    verb = "answer"

    choice: Text

    def run(self, table: Table[Game]) -> None:
        # An answer resumes the action that asked; it runs by itself only when none did.
        raise AgainstTheRules("There is no decision to answer.")


def _topics(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return (DICE, *game.QUESTIONS)


def _answers(game: Game, said: Mapping[str, Any]) -> Iterable[str]:
    return (*game.QUESTIONS.get(said["topic"], ()), ASK, "default")


class Always(Action):
    """Give a standing answer. `always dice ask` lets a character roll physical dice."""

    verb = "always"

    topic: Annotated[str, Pick("topic", _topics)]
    choice: Annotated[str, Pick("answer", _answers)]

    def perform(self, table: Table[Game]) -> None:
        """It is stored outside undo, so it must not end a tag whose time ran out in mid-action."""
        self.run(table)

    def run(self, table: Table[Game]) -> None:
        self.character(table.game)
        topic = resolve(self.topic, _topics(table.game, {}), "topic")
        choice = resolve(self.choice, _answers(table.game, {"topic": topic}), "answer")
        standing = None if choice == "default" else choice
        roller = table.game.rollers.get(self.actor, "")
        table.emit(StandingAnswerSet(self.actor, topic, standing, roller))
