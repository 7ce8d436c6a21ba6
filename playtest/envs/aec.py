# pyright: reportMissingTypeStubs=false
"""PettingZoo: each character is an agent."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

import numpy as np
from gymnasium.spaces import Space
from pettingzoo import AECEnv

from ...domain.aggregates import PARTY
from ...domain.commands import Command
from ...domain.refusal import AgainstTheRules
from ..agents.cast import AgentName
from ..simulation.match import MOST_ROUNDS
from ..simulation.starts import Source
from .arena import NO_EPISODE, RENDER_MODES, Arena, Syllabus
from .by_name import ByName
from .claims import Characters, Claim, is_out
from .episode import Episode
from .policy_agent import PolicyAgent, Predict

_OF_AN_EPISODE = (
    "agents",
    "rewards",
    "_cumulative_rewards",
    "terminations",
    "truncations",
    "infos",
)


class TableEnv(AECEnv[str, Any, int | None]):
    """Name an agent for `party` or `foes`, and that side is played for you.

    At the end, each gets 1 if its side won and -1 if not. One who dies, or a foe who is defeated,
    is terminated at once with -1. The round cap truncates, with 0.
    """

    metadata = {"name": "radlog_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self,
        scenario: Source | Sequence[Source] = "reference-fight",
        party: AgentName | None = None,
        foes: AgentName | None = None,
        settings: Sequence[str] = (),
        rounds: int = MOST_ROUNDS,
        render_mode: str | None = None,
        *,
        slots: int = 0,
        flat: bool = False,
        scaled: bool = False,
    ) -> None:
        super().__init__()
        syllabus = Syllabus(scenario, settings, party, foes, rounds)
        self.arena = Arena(syllabus, slots, flat, scaled, render_mode)
        self.render_mode = render_mode
        self.np_random = np.random.default_rng()
        form, sides, self._slots = self.arena.form, self.arena.sides, slots
        if isinstance(form.layout, ByName):
            self._sides = form.layout.actors
        else:
            self._sides = {f"{side}_{n}": side for side in sides for n in range(slots)}
        self.possible_agents = [*self._sides]
        self.action_spaces = {name: form.action_space() for name in self._sides}
        self.observation_spaces = {name: form.observation_space() for name in self._sides}
        self.action_names = form.layout.action_names
        self.observation_names = form.layout.observation_names
        self.characters = {name: name for name in self._sides}
        """Whom each agent plays in this episode."""
        self._choosing: tuple[str, ...] = ()

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[Any, Any] | None = None) -> None:
        if seed is not None:
            self.np_random = np.random.default_rng(seed)
        self.arena.reset(seed, self.np_random, options, self._cast)
        self.agents = [*self.characters]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        form = self.arena.form
        self.infos = {it: {"action_mask": form.mask(())} if form.flat else {} for it in self.agents}
        self._skip_agent_selection = None
        self._pass_the_turn()

    def step(self, action: int | None) -> None:
        if not getattr(self, "agents", None):
            raise AgainstTheRules(NO_EPISODE)
        agent, arena = self.agent_selection, self.arena
        if self.terminations[agent] or self.truncations[agent]:
            return self._was_dead_step(action)
        if action is None or not arena.step(int(action), self._playing.claim):
            raise AgainstTheRules(f"The mask does not allow action {action} to {agent} now.")
        if arena.form.flat:
            self.infos = {**self.infos, agent: {"action_mask": arena.form.mask(())}}
        self._pass_the_turn()
        encounter = arena.episode.encounter
        if not self._choosing:
            self._finish_agents(self._playing.names)
        elif fallen := self._playing.names.difference(encounter.party, encounter.foes):
            game = arena.episode.match.table.game
            if out := frozenset([who for who in fallen if is_out(game, who)]):
                self._finish_agents(out)
        return None

    def observe(self, agent: str) -> Any:
        who = self.characters.get(agent, "")
        return self.arena.observe((who,) if self._slots else self._choosing, who in self._choosing)

    def commands(self) -> dict[int, Command]:
        """What each action that the mask allows would do."""
        return self.arena.open

    def clone(self, seed: int | None = None) -> Self:
        """A quick copy to look ahead in. From here on, its dice are its own."""
        twin = copy(self)
        twin.arena, twin.np_random = self.arena.clone(seed)
        vars(twin).update({name: getattr(self, name).copy() for name in _OF_AN_EPISODE})
        return twin

    def agent(self, predict: Predict) -> PolicyAgent:
        """An agent that shows `predict` what this environment would, and does what it says."""
        return PolicyAgent(self.arena.form, True, predict)

    def render(self) -> str | None:
        return self.arena.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _cast(self, episode: Episode) -> Claim:
        sides, encounter = self.arena.sides, episode.encounter
        if self._slots:
            standing = [(it, encounter.party if it == PARTY else encounter.foes) for it in sides]
            self.characters = {
                f"{side}_{n}": who for side, names in standing for n, who in enumerate(names)
            }
        self._agents = {who: agent for agent, who in self.characters.items()}
        self._playing = Characters(frozenset(self._agents), sides[0] if len(sides) == 1 else "")
        return self._playing.claim

    def _pass_the_turn(self) -> None:
        arena = self.arena
        options: list[Any] = arena.episode.options
        self._choosing = (options[0].actor,) if options else ()
        if options:
            self.agent_selection = self._agents[options[0].actor]
            if arena.form.flat:
                self.infos[self.agent_selection] = {"action_mask": arena.mask()}

    def _finish_agents(self, done: frozenset[str]) -> None:
        """End these characters' episodes. Rewards come only now, so none needs clearing first."""
        episode = self.arena.episode
        for who in done:
            agent, out = self._agents[who], is_out(episode.match.table.game, who)
            if out or episode.encounter.outcome:
                reward = -1.0 if out else self.arena.reward(self._sides[agent])
                self.rewards[agent] = self._cumulative_rewards[agent] = reward
                self.terminations[agent] = True
            else:
                self.truncations[agent] = True
        self._playing = Characters(self._playing.names - done, self._playing.side)
        self._deads_step_first()
