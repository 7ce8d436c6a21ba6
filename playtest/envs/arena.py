"""What the two environments share: the spaces, the episodes, and their seeds."""

import secrets
from collections.abc import Container
from itertools import count
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ...domain.aggregates import PARTY
from ...domain.commands import Command
from ...domain.refusal import AgainstTheRules, NotUnderstood, PastLimit
from ...domain.text.limits import NUMBER
from ...domain.text.syntax import write
from ..agents.expert.training import ready
from ..simulation.starts import Opening
from ..studies.runs import Variant, run_seed
from .episode import Claim, Episode
from .observations import ObservationReader
from .survey import survey

Observation = dict[str, NDArray[Any]]

RENDER_MODES = ["ansi", "human"]
_MOST_TRIES = 1_000
_NO_SPARE = "This scenario has more new options at once than spare indices."
_FLAG = np.dtype(np.int8)


class Arena:
    def __init__(self, variant: Variant, sides: Container[str], render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise NotUnderstood(f"The render modes are ansi and human, not {render_mode!r}.")
        assert isinstance(variant.start, Opening)
        self.variant = ready(variant)
        self.survey = survey(variant.start)
        known = [command for command, side in self.survey.actions if side in sides]
        if not known:
            raise AgainstTheRules(f"In {variant.start.name}, that side never has a choice to make.")
        self._index = {command: n for n, command in enumerate(known)}
        self._size = len(known) + self.survey.widest
        self.action_names = [*map(write, known), *["spare"] * self.survey.widest]
        self._reader = ObservationReader(self.survey.features)
        self.observation_names = self._reader.names
        self._render_mode = render_mode
        self._seed, self._run = secrets.token_hex(8), 0
        self._places: list[int] = []
        """The index of each of the episode's options."""

    @property
    def open(self) -> dict[int, Command]:
        """The options now open, by index."""
        return dict(zip(self._places, self.episode.options, strict=True))

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self._size)

    def observation_space(self) -> spaces.Space[Any]:
        numbers = spaces.Box(-NUMBER, NUMBER, (len(self.observation_names),), np.float32)
        mask = spaces.Box(0, 1, (self._size,), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def reset(self, seed: int | None, claim: Claim) -> None:
        """Episodes have the dice of a playtest's runs with this seed, in order."""
        if seed is not None:
            self._seed, self._run = str(seed), 0
        # An episode cannot begin already over, so a run that the learner has no part in is skipped.
        for _ in range(_MOST_TRIES):
            self.episode = Episode(self.variant, run_seed(self._seed, self._run), claim)
            self._run += 1
            if self.episode.options:
                self._reader.follow(self.episode.match.watcher())
                return self._number_options()
        raise AgainstTheRules("The scenario is always over before the learner has a choice.")

    def step(self, action: int) -> bool:
        """Take the action if the mask allows it, and say whether it did."""
        if action not in self._places:
            return False
        self.episode.step(self.episode.options[self._places.index(action)])
        self._number_options()
        if self._render_mode == "human":
            self.render()
        return True

    def mask(self) -> NDArray[np.int8]:
        mask = bytearray(self._size)
        for n in self._places:
            mask[n] = 1
        return np.frombuffer(mask, _FLAG)

    def observe(self, choosing: tuple[str, ...], with_options: bool = True) -> Observation:
        mask = self.mask() if with_options else np.zeros(self._size, _FLAG)
        return {"observation": self._reader.read(choosing), "action_mask": mask}

    def reward(self, side: str) -> float:
        """For an encounter that is decided."""
        won = self.episode.encounter.outcome in self.variant.start.wins
        return 1.0 if won == (side == PARTY) else -1.0

    def render(self) -> str | None:
        if self._render_mode is None:
            return None
        options = (f"{n:>4}  {write(option)}" for n, option in self.open.items())
        text = "\n".join((self.episode.match.view(PARTY).text(), "", *options))
        return text if self._render_mode == "ansi" else print(text)

    def _number_options(self) -> None:
        """An option that the survey never met takes a spare index, for this step."""
        index, options = self._index, self.episode.options
        try:
            self._places = [*map(index.__getitem__, options)]
        except KeyError:
            spare = count(len(index))
            self._places = [index[it] if it in index else next(spare) for it in options]
            if next(spare) > self._size:
                raise PastLimit(_NO_SPARE) from None
