"""The suite: a scenario of each built-in system, and the terms on which all are played."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Final, NamedTuple

import msgspec

from ...session.rulesets import ruleset, ruleset_ids
from ...session.scenario_files.loading import ScenarioFile, read_scenario
from ...session.store.files import Place
from ..simulation.match import MOST_ROUNDS
from ..studies.balance import variant
from ..studies.runs import Variant

VERSION: Final = 1
"""It goes up with any change to a scenario of the suite, its rules or the terms below."""
SEED: Final = "suite 1"
TRAINING: Final = 3_000
"""The games that `expert` trains for on each scenario."""
_ROUNDS: Final = 10
"""A game that lasts longer is not won, which bounds what a dithering model costs."""


class Task(NamedTuple):
    title: str
    variant: Variant
    digest: str
    """A hash of all that decides its games, apart from the agent."""


class Suite(NamedTuple):
    name: str
    tasks: list[Task]

    @property
    def digest(self) -> str:
        return digest_of([it.digest for it in self.tasks])


def digest_of(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:12]


def standard_suite() -> Suite:
    """A plug-in is left out, or installing one would change what a score means."""
    built_in = [
        it for it in map(ruleset, ruleset_ids()) if it.game.__module__.startswith("radlog.")
    ]
    tasks = [_task(read_scenario(it.suite), _ROUNDS) for it in built_in if it.suite]
    return Suite(f"suite {VERSION}", tasks)


def suite_of(scenarios: Sequence[Place | ScenarioFile]) -> Suite:
    """A system's id stands for its own scenario of the suite."""
    tasks: list[Task] = []
    for it in scenarios:
        file = ruleset(str(it)).suite if it in ruleset_ids() else None
        tasks.append(_task(read_scenario(file or it), _ROUNDS if file else MOST_ROUNDS))
    return Suite("your own suite", [*{it.digest: it for it in tasks}.values()])


def _task(file: ScenarioFile, rounds: int) -> Task:
    digest = digest_of([file.rules.id, file.rules.version, file.data, rounds, SEED, TRAINING])
    return Task(file.scenario.title or file.name, variant(file, rounds=rounds), digest)
