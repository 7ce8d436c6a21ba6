"""Where runs begin: at the top of a scenario, or at a moment of a real game."""

import os
from functools import cached_property, lru_cache
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ...domain.common.adventures import scenario_of
from ...domain.dice import Dice, seeded_secret
from ...domain.encounter import Outcome
from ...domain.game import Game
from ...domain.scenario import Prepared, Scenario
from ...domain.values.file_tables import PreparedEncounter
from ...session.rulesets import ruleset
from ...session.scenario_files.loading import ScenarioFile
from .retakes import Step

Source = str | os.PathLike[str] | ScenarioFile


class Past(NamedTuple):
    """How the characters now in play came to be as they are: each step with its public events."""

    before: Game
    steps: list[Step]


class RunStart(Struct, frozen=True):
    """All that a worker needs in order to begin a run. It holds no key to any real dice."""

    name: str
    rules: str
    wins: tuple[Outcome, ...]

    def is_from_the_top(self) -> bool:
        return True

    def true_state(self, empty: type[Game], seed: str) -> Game:
        """A state of the run's own."""
        return empty()

    def public_state(self, empty: type[Game]) -> Game:
        """The players' state, which runs may share and so must not change."""
        return empty()

    def dice(self, seed: str) -> tuple[Dice, Dice]:
        return Dice.seeded(seed)


class Opening(RunStart, frozen=True, dict=True):
    data: dict[str, Any]
    scenario: Scenario

    def file(self) -> ScenarioFile:
        return ScenarioFile(self.name, ruleset(self.rules), self.data, self.scenario)

    @cached_property
    def prepared(self) -> Prepared:
        return _prepared(self.rules, msgspec.json.encode(self.data))

    @cached_property
    def _wins_by_part(self) -> dict[str, tuple[Outcome, ...]]:
        return {}

    def wins_in(self, game: Game, part: PreparedEncounter) -> tuple[Outcome, ...]:
        if part.name not in self._wins_by_part:
            self._wins_by_part[part.name] = scenario_of(game, part).wins
        return self._wins_by_part[part.name]


@lru_cache(maxsize=256)
def _prepared(rules: str, data: bytes) -> Prepared:
    """Cached by its content, as a worker is sent a new copy of the opening with each batch."""
    return Prepared(ruleset(rules).game.SCENARIO.read(msgspec.json.decode(data)))


class Moment(RunStart, frozen=True):
    at: int
    encounter: str
    round: int
    game: Game
    public: Game
    """With an `unfinished` action, both states are those before it, and may lack the encounter."""
    unfinished: Step | None
    past: Past | None
    """Only for `search`: it may be as long as the campaign, and goes with every batch of runs."""
    key: int
    phrases: tuple[str, ...]

    def is_from_the_top(self) -> bool:
        return False

    def true_state(self, empty: type[Game], seed: str) -> Game:
        return self.game.copy()

    def public_state(self, empty: type[Game]) -> Game:
        return self.public

    def dice(self, seed: str) -> tuple[Dice, Dice]:
        """Those of the game carried on under new keys, so that a run can be saved as one."""
        first, second = (
            Dice(key, seeded_secret(seed, key), self.phrases) for key in (self.key, self.key + 1)
        )
        return first, second


class Imagined(Moment, frozen=True):
    """A moment as players might suppose it to be. Each run starts from one of the guesses."""

    guesses: tuple[Game, ...]

    def true_state(self, empty: type[Game], seed: str) -> Game:
        return Random(seed).choice(self.guesses).copy()


def opening(file: ScenarioFile) -> Opening:
    return Opening(file.name, file.rules.id, file.scenario.wins, file.data, file.scenario)
