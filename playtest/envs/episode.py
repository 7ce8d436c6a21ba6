"""A run that stops wherever a learner has to choose, in the middle of an action too."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from ...domain.commands import Command
from ...domain.decisions import DecisionAnswered
from ...domain.encounter import Encounter
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules
from ...domain.table import Table
from ..agents.cast import Cast
from ..agents.harm_seen import HarmSeen
from ..simulation.match import Match
from ..simulation.retakes import ChoiceWanted, Step, retake
from ..studies.runs import Variant
from .claims import Claim

_Turn = tuple[Command | None, Claim]


class _Fold(Struct):
    """A state that lags behind a table, and how many of its events it has had."""

    game: Game
    folded: int

    def to(self, table: Table[Game], place: int) -> Game:
        for event in table.events[self.folded : place]:
            event.apply_in(self.game)
        self.folded = place
        return self.game


class Episode:
    """It is set up when made, and its first step takes no option."""

    def __init__(self, variant: Variant, seed: str) -> None:
        self.match = Match(variant.start, seed, variant.rounds)
        self.options: list[Command] = []
        """Empty once the episode is over."""
        self.watcher, self.harm = self.match.watcher(), HarmSeen()
        self._variant, self._first_seed = variant, seed
        self._story: list[_Turn | str] = []
        """Each step, and the seed of each branching."""
        self._others = Cast(self.match, variant.party, variant.foes)
        self.encounter = self.match.begin(self._others.choose)
        self.match.table.chooser = self._decide
        # The state before an action is wanted only for a decision, so it is folded only then.
        self._kept = _Fold(self.match.rules.game(), 0)
        self._spare: _Fold | None = _Fold(self.match.rules.game(), 0)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is played again from the start, which brings the opponent's mind back too."""
        digest = self.match.table.game.digest()
        return _played_again, (self._variant, self._first_seed, self._story, digest)

    def branch(self, seed: str) -> "Episode":
        """The same position with other dice to come, and opponents who begin afresh."""
        twin = object.__new__(Episode)
        vars(twin).update(vars(self))
        twin.match = match = self.match.branch(seed)
        twin.watcher, twin.harm = self.watcher.branch(match.table), HarmSeen()
        twin.encounter = match.table.game.the(self.encounter.name, Encounter)
        twin._story = [*self._story, seed]
        twin._others = Cast(match, self._variant.party, self._variant.foes)
        match.table.chooser = twin._decide
        twin._kept = _Fold(self._kept.game.copy(), self._kept.folded)
        twin._spare = self._spare and _Fold(self._spare.game.copy(), self._spare.folded)
        return twin

    def step(self, option: Command | None, claim: Claim) -> None:
        """Take the option, and play on until the learner's next choice."""
        match, encounter, game = self.match, self.encounter, self.match.table.game
        self._story.append((option, claim))
        self.options, self._claim = [], claim
        try:
            if game.decision and option:
                self._answer(option)
            elif option:
                match.act(option.perform)
            while match.goes_on(encounter):
                self.options = claim(game, encounter)
                if self.options:
                    break
                match.act(self._others.move(game, encounter).perform)
        except ChoiceWanted:
            pass
        self.watcher.catch_up()

    def _decide(self, game: Game, answers: Iterable[Command]) -> Command:
        self.options = self._claim(game, self.encounter)
        if self.options:
            raise ChoiceWanted
        return self._others.choose(game, answers)

    def _answer(self, option: Command) -> None:
        """Take the action again on a scratch table, and carry over what is new."""
        table, (handler, start) = self.match.table, self.match.latest()
        # Most actions ask only once. They need no copy of the state, because the scratch table's
        # ends up as the true one and becomes the next spare.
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


def _played_again(variant: Variant, seed: str, story: list[_Turn | str], digest: str) -> Episode:
    episode = Episode(variant, seed)
    with suppress(Exception):  # A game that has gone another way may refuse the later steps.
        for it in story:
            if isinstance(it, str):
                episode = episode.branch(it)
            else:
                episode.step(*it)
    if episode.match.table.game.digest() != digest:
        raise AgainstTheRules(
            "The episode cannot be copied, as its opponent did not choose the same again. "
            "An agent should draw its luck from view.random. `clone` works with any."
        )
    return episode
