"""A run that stops wherever a learner has to choose, in the middle of an action too."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from ...domain.commands import Command
from ...domain.decisions import DecisionAnswered
from ...domain.encounter import Encounter
from ...domain.events import apply_to
from ...domain.game import Game
from ...domain.table import Table
from ..agents.cast import Cast
from ..simulation.match import Match
from ..simulation.retakes import Asked, Step, retake
from ..studies.runs import Variant

Claim = Callable[[Game, Encounter], list[Command]]
"""The options that the learner is now to choose from, if any."""


class _Fold(Struct):
    """A state that lags behind a table, and how many of its events it has had."""

    game: Game
    folded: int

    def to(self, table: Table[Game], place: int) -> Game:
        for event in table.events[self.folded : place]:
            apply_to(self.game, event)
        self.folded = place
        return self.game


class Episode:
    def __init__(self, variant: Variant, seed: str, claim: Claim) -> None:
        self.match = Match(variant.start, seed, variant.rounds)
        self.options: list[Command] = []
        """Empty once the episode is over."""
        self._claim = claim
        self._others = Cast(self.match, variant.party, variant.foes)
        self.encounter = self.match.begin(self._others.choose)
        self.match.table.chooser = self._decide
        # The state before an action is wanted only for a decision, so it is folded only then.
        self._kept = _Fold(self.match.rules.game(), 0)
        self._spare: _Fold | None = _Fold(self.match.rules.game(), 0)
        self.step(None)

    def step(self, option: Command | None) -> None:
        """Take the option, and play on until the learner's next choice."""
        match, encounter, game = self.match, self.encounter, self.match.table.game
        self.options = []
        try:
            if game.decision and option:
                self._answer(option)
            elif option:
                match.act(option.perform)
            while match.goes_on(encounter):
                self.options = self._claim(game, encounter)
                if self.options:
                    return
                match.act(self._others.move(game, encounter).perform)
        except Asked:
            return

    def _decide(self, game: Game, answers: Iterable[Command]) -> Command:
        self.options = self._claim(game, self.encounter)
        if self.options:
            raise Asked
        return self._others.choose(game, answers)

    def _answer(self, option: Command) -> None:
        """Take the action again on a scratch table, and carry over what is new."""
        table, (handler, start) = self.match.table, self.match.latest()
        # Most actions ask once. They use up no state, for the scratch one then ends up true.
        before = self._spare.to(table, start) if self._spare else self._kept.to(table, start).copy()
        self._spare, asked = None, table.game.decision
        assert asked
        table.emit(DecisionAnswered(asked.who, asked.topic, getattr(option, "choice", "")))

        def carry_over() -> None:
            for place in range(len(table.events) - start, len(scratch.events)):
                (table.seal if place in scratch.sealed else table.emit)(scratch.events[place])

        def choose(_: Game, options: Iterable[Command]) -> Command:
            carry_over()
            return self._decide(table.game, options)

        scratch = Table(before, table.dice, table.secret_dice, choose)
        retake(scratch, Step(handler, table.events[start:]))
        carry_over()
        self._spare = _Fold(before, len(table.events))
