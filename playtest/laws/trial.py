"""One random game for a law to watch. Hypothesis makes its picks, and drops them to shrink it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from random import Random
from typing import TypeVar

from msgspec import Struct, field

from ...domain.dice import Dice
from ...domain.game import Game
from ...domain.refusal import Refused
from ...domain.table import Table
from ...session import Session
from ...session.scenario_files.loading import ScenarioFile

G = TypeVar("G", bound=Game)

_ANYWHERE = ("undo", "undo", "redo", "roll 2d6", "secret roll d20", "note hm", "phrase salt")


class Trial(Struct, frozen=True):
    file: ScenarioFile
    seed: int
    picks: Sequence[int]
    """Each stands for one command of the game."""
    commands: Sequence[str]
    """The GM types one of these now and then, and may be refused."""
    typed: list[str] = field(default_factory=list[str])
    """The commands so far, for a failure to show."""

    def begin(self) -> Session:
        return Session.new(None, scenario=self.file, seed=self.seed)

    def play(self, session: Session) -> Iterator[None]:
        """Type a command for each pick, pausing before each and after the last."""
        for pick in self.picks:
            yield
            seats = {option.text: option.seat for option in session.options()}
            text = self.choose(pick, [*seats], _ANYWHERE)
            if text in seats:
                session.do(text, seat=seats[text])
            else:
                with suppress(Refused):
                    session.do(text)
        yield

    def played(self) -> Session:
        session = self.begin()
        for _ in self.play(session):
            pass
        return session

    def choose(self, pick: int, options: Sequence[str], others: Sequence[str]) -> str:
        """Mostly one of the options; otherwise one of the GM's commands, or of the others."""
        luck = Random(f"{self.seed} {pick}").random()
        if options and luck < (0.55 if self.commands else 0.85):
            texts = options
        else:
            texts = (luck < 0.85 and self.commands) or others
        # A pick ranks the texts, so it keeps its meaning when shrinking changes what is offered.
        text = max(texts, key=lambda it: sha256(f"{self.seed} {pick} {it}".encode()).digest())
        self.typed.append(text)
        return text

    def table(self, game: G) -> Table[G]:
        """A table on a copy of the state, for trying something out."""
        return Table(game.copy(), *Dice.seeded(str(self.seed)))
