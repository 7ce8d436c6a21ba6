"""What the two environments share: the scenarios, the episodes, and their seeds."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, Self

import numpy as np

from ...domain.aggregates import FOES, PARTY
from ...domain.commands import Command
from ...domain.refusal import AgainstTheRules, NotUnderstood, PastLimit
from ...domain.text.syntax import write
from ...session.scenario_files.loading import ScenarioFile
from ..agents.cast import AgentName
from ..agents.expert.training import ready
from ..simulation.starts import Opening, Source
from ..studies.balance import sweep
from ..studies.runs import Variant, run_seed
from .by_name import ByName
from .by_slot import BySlot
from .claims import Claim
from .episode import Episode
from .layout import Form, Layout, Mask
from .survey import survey

RENDER_MODES = ["ansi", "human"]
NO_EPISODE = "No episode is under way. Call reset first."
_OPTIONS = ("scenario", "settings")
_MOST_TRIES = 1_000
_NEEDS_SLOTS = "Each cast has spaces of its own. To vary the scenario or settings, give `slots`."


class Syllabus(NamedTuple):
    """What a learner is to play. A side with no agent is the learner's."""

    scenario: Source | Sequence[Source]
    settings: Sequence[str]
    party: AgentName | None
    foes: AgentName | None
    rounds: int

    def variants(self) -> list[list[Variant]]:
        """For each scenario, one for each combination of the settings' values."""
        one = isinstance(self.scenario, str | PathLike | ScenarioFile)
        sources: Any = [self.scenario] if one else self.scenario
        if not sources:
            raise NotUnderstood("Give at least one scenario.")
        settings = [self.settings] if isinstance(self.settings, str) else self.settings
        party, foes = self.party or "greedy", self.foes or "greedy"
        return [sweep(it, *settings, party=party, foes=foes, rounds=self.rounds) for it in sources]


class Arena:
    def __init__(
        self, syllabus: Syllabus, slots: int, flat: bool, scaled: bool, render_mode: str | None
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise NotUnderstood(f"The render modes are ansi and human, not {render_mode!r}.")
        self.sides = [it for it in (PARTY, FOES) if getattr(syllabus, it) is None]
        if not self.sides:
            raise NotUnderstood("With an agent for each side, the learner has nobody to play.")
        self._syllabus, self._slots, self._render_mode = syllabus, slots, render_mode
        self._variants = syllabus.variants()
        self.variant = self._variants[0][0]
        self._require_a_fit(self._variants)
        self.form = Form(self._layout(), flat, scaled)
        self.indices: list[int] = []
        """The action of each of the episode's options."""
        self._seed, self._run = "", 0
        self._random: np.random.Generator | None = None

    def _layout(self) -> Layout:
        start = self.variant.start
        if self._slots:
            return BySlot(start.rules, self._slots)
        assert isinstance(start, Opening)
        found = survey(start)
        if not any(side in self.sides for _, side in found.actions):
            raise AgainstTheRules(f"In {start.name}, that side never has a choice to make.")
        return ByName(start.rules, found, self.sides)

    def _require_a_fit(self, variants: list[list[Variant]]) -> None:
        starts = [it.start for some in variants for it in some]
        if not self._slots and starts != [self.variant.start]:
            raise NotUnderstood(_NEEDS_SLOTS)
        if any(it.rules != self.variant.start.rules for it in starts):
            raise NotUnderstood("The scenarios of one environment are all of one system.")

    @cached_property
    def episode(self) -> Episode:
        """Each reset puts one in its place."""
        raise AgainstTheRules(NO_EPISODE)

    @property
    def open(self) -> dict[int, Command]:
        """The options now open, by action."""
        return dict(zip(self.indices, self.episode.options, strict=True))

    def reset(
        self,
        seed: int | None,
        random: np.random.Generator,
        options: Mapping[str, Any] | None,
        claim: Callable[[Episode], Claim],
    ) -> None:
        """After a seed, episodes have the dice of a playtest's runs with that seed, in order."""
        variants = self._asked_for(options) if options else self._variants
        if seed is not None or random is not self._random:
            self._seed, self._run = random.bytes(8).hex() if seed is None else str(seed), 0
        self._random = random
        # An episode cannot begin already over, so a run that the learner has no part in is skipped.
        for _ in range(_MOST_TRIES):
            some = variants[_draw(len(variants), random)]
            n = _draw(len(some), random)
            # Kept in its place, so that an expert opponent is trained or read only once.
            self.variant = some[n] = ready(some[n])
            episode = Episode(self.variant, run_seed(self._seed, self._run))
            self._run += 1
            most = max(len(episode.encounter.party), len(episode.encounter.foes))
            if 0 < self._slots < most:
                name = self.variant.start.name
                raise PastLimit(f"{name} has {most} on one side, so it needs slots={most} or more.")
            episode.step(None, claim(episode))
            if episode.options:
                self.episode = episode
                self.indices = self.form.layout.indices(episode.watcher.game, episode.options)
                return
        raise AgainstTheRules("The scenario is always over before the learner has a choice.")

    def _asked_for(self, options: Mapping[str, Any]) -> list[list[Variant]]:
        known = {key: options[key] for key in _OPTIONS if options.get(key) is not None}
        if options.keys() - _OPTIONS:  # PettingZoo's own test passes others.
            warnings.warn("The options of reset are scenario and settings.", stacklevel=4)
        variants = self._syllabus._replace(**known).variants() if known else self._variants
        self._require_a_fit(variants)
        return variants

    def step(self, action: int, claim: Claim) -> bool:
        """Take the action if the mask allows it, and say whether it did."""
        episode = self.episode
        if action not in self.indices:
            return False
        episode.step(episode.options[self.indices.index(action)], claim)
        self.indices = self.form.layout.indices(episode.watcher.game, episode.options)
        if self._render_mode == "human":
            self.render()
        return True

    def clone(self, seed: int | None) -> tuple[Self, np.random.Generator]:
        """With the generator that its later episodes are drawn from."""
        twin, random = copy(self), np.random.default_rng(None if seed is None else (seed, 1))
        twin._seed, twin._run, twin._random = random.bytes(8).hex(), 0, random
        twin.episode = self.episode.branch(twin._seed)
        return twin, random

    def mask(self) -> Mask:
        return self.form.mask(self.indices)

    def observe(self, choosing: tuple[str, ...], with_options: bool = True) -> Any:
        form, episode = self.form, self.episode
        public = episode.watcher
        numbers = form.layout.numbers(public.game, public.events, episode.harm, choosing)
        return form.observation(numbers, self.indices if with_options else ())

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


def _draw(among: int, random: np.random.Generator) -> int:
    return int(random.integers(among)) if among > 1 else 0
