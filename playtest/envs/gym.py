"""Gymnasium: one learner plays a whole side."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ...domain.aggregates import FOES, PARTY
from ...domain.commands import Command
from ...domain.text.names import resolve
from ..agents.cast import AgentName
from ..simulation.match import MOST_ROUNDS
from ..simulation.starts import Source
from .arena import RENDER_MODES, Arena, Syllabus
from .claims import WholeSide, actors_of
from .policy_agent import PolicyAgent, Predict

_MOST_REFUSALS = 100


class SideEnv(gymnasium.Env[Any, np.int64 | int]):
    """The reward is 1 for a win and -1 for a loss. The round cap truncates, with 0.

    A masked action is refused and changes nothing; a hundred in a row truncate, with -1.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}

    def __init__(
        self,
        scenario: Source | Sequence[Source] = "reference-fight",
        side: str = PARTY,
        opponent: AgentName = "greedy",
        settings: Sequence[str] = (),
        rounds: int = MOST_ROUNDS,
        render_mode: str | None = None,
        *,
        slots: int = 0,
        flat: bool = False,
        scaled: bool = False,
    ) -> None:
        self.side = resolve(side, (PARTY, FOES), "side")
        agents = (None, opponent) if self.side == PARTY else (opponent, None)
        syllabus = Syllabus(scenario, settings, *agents, rounds)
        self.arena = Arena(syllabus, slots, flat, scaled, render_mode)
        self.render_mode = render_mode
        form = self.arena.form
        self.action_space = form.action_space()
        self.observation_space = form.observation_space()
        self.action_names = form.layout.action_names
        self.observation_names = form.layout.observation_names
        self._learner = WholeSide(self.side, in_turn=bool(slots))
        self._refusals = 0
        self._choosing: tuple[str, ...] = ()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self.arena.reset(seed, self.np_random, options, lambda _: self._learner.claim)
        self._refusals = 0
        return self._observe(), self._info()

    def step(self, action: np.int64 | int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        arena = self.arena
        if not arena.step(int(action), self._learner.claim):
            self._refusals += 1
            stuck = self._refusals >= _MOST_REFUSALS
            return self._observe(), -1.0 if stuck else 0.0, False, stuck, self._info(refused=True)
        self._refusals = 0
        if outcome := arena.episode.encounter.outcome:
            reward = arena.reward(self.side)
            return self._observe(), reward, True, False, self._info(outcome=outcome)
        return self._observe(), 0.0, False, not arena.episode.options, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib looks for."""
        return self.arena.mask().view(bool)

    def commands(self) -> dict[int, Command]:
        """What each action that the mask allows would do."""
        return self.arena.open

    def clone(self, seed: int | None = None) -> Self:
        """A quick copy to look ahead in. From here on, its dice are its own."""
        twin = copy(self)
        twin.arena, twin.np_random = self.arena.clone(seed)
        return twin

    def agent(self, predict: Predict) -> PolicyAgent:
        """An agent that shows `predict` what this environment would, and does what it says."""
        return PolicyAgent(self.arena.form, self._learner.in_turn, predict)

    def render(self) -> Any:
        return self.arena.render()

    def _observe(self) -> Any:
        choosing = actors_of(self.arena.episode.options)
        # Slots are arranged around somebody even when the episode is over.
        self._choosing = choosing or (self._choosing if self._learner.in_turn else ())
        return self.arena.observe(self._choosing)

    def _info(self, **more: object) -> dict[str, Any]:
        return {**more, "action_mask": self.arena.mask()} if self.arena.form.flat else more
