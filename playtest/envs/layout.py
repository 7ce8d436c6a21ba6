"""How a choice becomes numbers, and how an index becomes an option."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ...domain.commands import Command
from ...domain.events import Event
from ...domain.game import Game
from ...domain.text.limits import NUMBER
from ..agents.expert.rows import scaled
from ..agents.harm_seen import HarmSeen

Mask = NDArray[np.int8]
NO_ROOM = "This scenario has more options at once than the action space has room for."
_FLAG = np.dtype(np.int8)


class Layout(threading.local):
    """Clones and agents share one. Its only state is caches, which each thread has for itself."""

    rules: str
    action_names: list[str]
    observation_names: list[str]
    shape: tuple[int, ...]

    def misfit(self, game: Game) -> str | None:
        """Why a policy that was trained on this layout cannot play that game."""
        if game.RULES.id != self.rules:
            return f"The policy was trained for {self.rules}, and this is {game.RULES.id}."
        return None

    def indices(self, game: Game, options: Sequence[Command]) -> list[int]:
        """A different action for each option."""
        raise NotImplementedError

    def numbers(
        self, game: Game, events: Sequence[Event], harm: HarmSeen, choosing: tuple[str, ...]
    ) -> NDArray[np.float32]:
        """The observation, from the public state."""
        raise NotImplementedError


class Form(NamedTuple):
    """A layout, as a learner has asked to be given it."""

    layout: Layout
    flat: bool
    scaled: bool

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.layout.action_names))

    def observation_space(self) -> spaces.Space[Any]:
        most = float(scaled(np.array(NUMBER))) if self.scaled else NUMBER
        if self.flat:
            return spaces.Box(-most, most, (len(self.layout.observation_names),), np.float32)
        numbers = spaces.Box(-most, most, self.layout.shape, np.float32)
        mask = spaces.Box(0, 1, (len(self.layout.action_names),), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def mask(self, indices: Sequence[int]) -> Mask:
        mask = bytearray(len(self.layout.action_names))
        for n in indices:
            mask[n] = 1
        return np.frombuffer(mask, _FLAG)

    def observation(self, numbers: NDArray[np.float32], indices: Sequence[int]) -> Any:
        if self.scaled:
            numbers = scaled(numbers)
        if self.flat:
            return numbers.ravel()
        return {"observation": numbers, "action_mask": self.mask(indices)}
