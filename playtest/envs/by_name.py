"""The layout of one scenario: an action for each command, a number for each value that changes."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ...domain.commands import Command
from ...domain.events import Event
from ...domain.game import Game
from ...domain.refusal import PastLimit
from ...domain.text.names import listed
from ...domain.text.syntax import write
from ..agents.harm_seen import HarmSeen
from .layout import NO_ROOM, Layout
from .observations import ObservationReader
from .survey import Survey


class ByName(Layout):
    def __init__(self, rules: str, survey: Survey, sides: Sequence[str]) -> None:
        self.rules, self.survey, self._sides = rules, survey, sides
        self.actors = {who: side for who, side in survey.actors.items() if side in sides}
        """The side of each of the learner's characters."""
        known = [command for command, side in survey.actions if side in sides]
        self._index = {command: n for n, command in enumerate(known)}
        self._reader = ObservationReader(survey.features)
        self.action_names = [*map(write, known), *["spare"] * survey.widest]
        self.observation_names = self._reader.names
        self.shape = (len(self.observation_names),)

    def __reduce__(self) -> tuple[object, ...]:
        return ByName, (self.rules, self.survey, self._sides)

    def misfit(self, game: Game) -> str | None:
        # While a scenario is set up, some have yet to arrive.
        missing = [who for who in self.actors if game.active and who not in game.named]
        by_name = (
            f"The policy knows its cast by name, and this game has no {listed(missing, 'or')}."
        )
        return super().misfit(game) or (f"{by_name} Train it with `slots`." if missing else None)

    def indices(self, game: Game, options: Sequence[Command]) -> list[int]:
        """An option that the survey never met takes a spare index, for this step."""
        index = self._index
        try:
            return [*map(index.__getitem__, options)]
        except KeyError:
            spare = count(len(index))
            indices = [index[it] if it in index else next(spare) for it in options]
            if next(spare) > len(self.action_names):
                raise PastLimit(NO_ROOM) from None
            return indices

    def numbers(
        self, game: Game, events: Sequence[Event], harm: HarmSeen, choosing: tuple[str, ...]
    ) -> NDArray[np.float32]:
        return self._reader.read(game, events, choosing)
