"""Sittings, the real evenings that a game is played over, and the GM's titles for scenes."""

from ..commands import Command, TableCommand, Text
from ..events import Event, TableEvent
from ..game import Game
from ..refusal import PastLimit
from ..table import Table

_LONGEST_TITLE = 200


class SittingEnded(Event):
    sitting: int

    def apply(self, game: Game) -> None:
        game.sitting = self.sitting + 1

    def tell(self) -> str:
        return f"Sitting {self.sitting} ends."


class EndSitting(Command):
    """End the evening and reveal its key. Abilities that work once a sitting come back."""

    verb = "end sitting"
    routine = True

    def run(self, table: Table[Game]) -> None:
        table.emit(SittingEnded(table.game.sitting))
        table.game.begin_sitting(table)


class SceneTitled(TableEvent):
    title: str

    def tell(self) -> str:
        return f"A new chapter begins: {self.title}"

    def scene_title(self) -> str:
        return self.title


class TitleScene(TableCommand):
    """Give a title to the scene that now begins, to find, recap and replay it by."""

    verb = "chapter"
    routine = True

    title: Text

    def run(self, table: Table[Game]) -> None:
        if len(self.title) > _LONGEST_TITLE:
            raise PastLimit(f"A title has at most {_LONGEST_TITLE} characters. Put more in a note.")
        table.emit(SceneTitled(" ".join(self.title.split())))
