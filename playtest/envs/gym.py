"""Gymnasium: one learner plays a whole side."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ...domain.aggregates import FOES, PARTY
from ...domain.commands import Command
from ...domain.encounter import Encounter
from ...domain.game import Game
from ...domain.text.names import resolve
from ..agents.cast import AgentName
from ..simulation.match import MOST_ROUNDS
from ..simulation.starts import Source
from ..simulation.views import side_of
from ..studies.balance import variant
from .arena import RENDER_MODES, Arena, Observation
from .survey import one_of_each_actor

_MOST_REFUSALS = 100


class SideEnv(gymnasium.Env[Any, np.int64 | int]):
    """The reward is 1 for a win and -1 for a loss. The round cap truncates, with 0.

    A masked action is refused and changes nothing; a hundred in a row truncate, with -1.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}

    def __init__(
        self,
        scenario: Source = "reference-fight",
        side: str = PARTY,
        opponent: AgentName = "greedy",
        settings: tuple[str, ...] = (),
        rounds: int = MOST_ROUNDS,
        render_mode: str | None = None,
    ) -> None:
        self.side = resolve(side, (PARTY, FOES), "side")
        agents = {PARTY: opponent, FOES: opponent, self.side: "greedy"}
        played = variant(scenario, *settings, party=agents[PARTY], foes=agents[FOES], rounds=rounds)
        self.arena = Arena(played, [self.side], render_mode)
        self.render_mode = render_mode
        self.action_space = self.arena.action_space()
        self.observation_space = self.arena.observation_space()
        self.action_names = self.arena.action_names
        self.observation_names = self.arena.observation_names
        self._refusals = 0
        self._choosing: tuple[str, ...] = ()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.arena.reset(seed, self._claim)
        self._refusals = 0
        return self._observe(), {}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        arena = self.arena
        if not arena.step(int(action)):
            self._refusals += 1
            stuck = self._refusals >= _MOST_REFUSALS
            return self._observe(), -float(stuck), False, stuck, {"refused": True}
        self._refusals = 0
        if outcome := arena.episode.encounter.outcome:
            return self._observe(), arena.reward(self.side), True, False, {"outcome": outcome}
        return self._observe(), 0.0, False, not arena.episode.options, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib looks for."""
        return self.arena.mask().astype(bool)

    def render(self) -> Any:
        return self.arena.render()

    def _observe(self) -> Observation:
        return self.arena.observe(self._choosing if self.arena.episode.options else ())

    def _claim(self, game: Game, encounter: Encounter) -> list[Command]:
        offered = game.options() if game.decision else encounter.options(game)
        first = next(offered)
        if side_of(game, first) != self.side:
            return []
        options = [first, *offered]
        actors = one_of_each_actor(options)
        self._choosing = (*[name for name, it in actors.items() if side_of(game, it) == self.side],)
        if len(self._choosing) < len(actors):
            return [it for it in options if side_of(game, it) == self.side]
        return options
