# pyright: reportMissingTypeStubs=false
"""PettingZoo: each character is an agent."""

from itertools import chain
from typing import Any

from gymnasium.spaces import Space
from pettingzoo import AECEnv

from ...domain.aggregates import FOES, PARTY, Character
from ...domain.commands import Command
from ...domain.encounter import Encounter
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules
from ..agents.cast import AgentName
from ..simulation.match import MOST_ROUNDS
from ..simulation.starts import Source
from ..studies.balance import variant
from .arena import RENDER_MODES, Arena, Observation


class TableEnv(AECEnv[str, Observation, int | None]):
    """Name an agent for `party` or `foes`, and that side is played for you.

    At the end, each gets 1 if its side won and -1 if not. One who dies, or a foe who is defeated,
    is terminated at once with -1. The round cap truncates, with 0.
    """

    metadata = {"name": "radlog_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self,
        scenario: Source = "reference-fight",
        party: AgentName | None = None,
        foes: AgentName | None = None,
        settings: tuple[str, ...] = (),
        rounds: int = MOST_ROUNDS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        played = variant(
            scenario, *settings, party=party or "greedy", foes=foes or "greedy", rounds=rounds
        )
        sides = [side for side, agent in ((PARTY, party), (FOES, foes)) if agent is None]
        self.arena = Arena(played, sides, render_mode)
        self.render_mode = render_mode
        self._one_side = len(sides) == 1
        self._sides = {name: it for name, it in self.arena.survey.actors.items() if it in sides}
        self.possible_agents = [*self._sides]
        self.action_spaces = {name: self.arena.action_space() for name in self._sides}
        self.observation_spaces = {name: self.arena.observation_space() for name in self._sides}
        self.action_names = self.arena.action_names
        self.observation_names = self.arena.observation_names
        self._playing: set[str] = set()
        self._choosing: tuple[str, ...] = ()
        self._standing: tuple[list[str], list[str]] | None = None

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[Any, Any] | None = None) -> None:
        self.agents = self.possible_agents[:]
        self._playing = {*self.agents}
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._standing = None
        self.arena.reset(seed, self._claim)
        self.agent_selection = self._choosing[0]

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            return self._was_dead_step(action)
        if action is None or not self.arena.step(int(action)):
            raise AgainstTheRules(f"The mask does not allow action {action} to {agent} now.")
        if self.arena.episode.options:
            self.agent_selection = self._choosing[0]
        else:
            self._choosing = ()
        if self._finish_those_who_are_done():
            self._deads_step_first()
        return None

    def observe(self, agent: str) -> Observation:
        return self.arena.observe(self._choosing, agent in self._choosing)

    def render(self) -> str | None:
        return self.arena.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _claim(self, game: Game, encounter: Encounter) -> list[Command]:
        """Where several may act, the first of them does."""
        if game.decision:
            options = [*game.options()]
        elif self._one_side and not self._chooses(game, next(encounter.options(game))):
            return []  # An agent needs no full list.
        else:
            options = encounter.next_options(game)
        return options if self._chooses(game, options[0]) else []

    def _chooses(self, game: Game, option: Command) -> bool:
        actor = getattr(option, "actor", "")
        if actor not in self._playing or self._is_out(game, actor):
            return False
        self._choosing = (actor,)
        return True

    def _is_out(self, game: Game, agent: str) -> bool:
        # One of the party who is only down may yet be helped up.
        found = game.find(agent, Character)
        return found is None or (found.down and (found.dead or found.side != PARTY))

    def _finish_those_who_are_done(self) -> bool:
        """Rewards come only with a last step, so those of the step before need no clearing."""
        episode = self.arena.episode
        encounter = episode.encounter
        if episode.options and self._standing == (encounter.party, encounter.foes):
            return False
        game, before = episode.match.table.game, len(self._playing)
        for agent in self.agents:
            out = self._is_out(game, agent)
            if out or not episode.options:
                self._playing.remove(agent)
                if out or encounter.outcome:
                    reward = -1.0 if out else self.arena.reward(self._sides[agent])
                    self.rewards[agent] = self._cumulative_rewards[agent] = reward
                    self.terminations[agent] = True
                else:
                    self.truncations[agent] = True
        # While all who play still stand, nobody can be out until those lists change.
        standing = encounter.party[:], encounter.foes[:]
        self._standing = standing if self._playing.issubset(chain(*standing)) else None
        return len(self._playing) < before
