"""Where runs begin: at the top of a scenario, or at a moment of a real game."""

import os
from collections.abc import Iterator
from functools import cached_property, lru_cache
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, structs

from ...domain.aggregates import Arrival
from ...domain.commands import Command
from ...domain.common.adventures import scenario_of
from ...domain.common.register import KeyCommitted
from ...domain.common.rulings import Load, Set
from ...domain.dice import Dice, seeded_secret
from ...domain.encounter import Encounter, EncounterStarted, Outcome
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules, BadFile
from ...domain.ruleset import Ruleset
from ...domain.scenario import Prepared, Scenario
from ...domain.text.names import resolve
from ...domain.text.seats import SPECTATOR
from ...domain.values.file_tables import PreparedEncounter
from ...projections.history import History
from ...projections.records import Record, events_of
from ...session import Session
from ...session.rulesets import ruleset
from ...session.scenario_files.loading import ScenarioFile
from .retakes import Step, Unseen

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
    """Kept by content, as a worker is sent a new copy of the opening with each batch."""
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


def moment(
    session: Session, at: int | None = None, with_past: bool = True, encounter: str = ""
) -> Moment:
    """The game just after record `at`, for this encounter or else the one that it waits in."""
    with session.history() as history, session.history(seat=SPECTATOR) as public:
        if session.playable:
            return _moment(history, public, at, with_past, encounter)
    raise BadFile("This copy holds only what players see, and odds need the hidden numbers.")


def _moment(
    history: History, public: History, at: int | None, with_past: bool, encounter: str
) -> Moment:
    at = len(history.records) if at is None else at
    now, last_action = history.at(at), history.last_action_at(at)
    if not (fights := decidable_in(now)):
        raise AgainstTheRules(f"After record {at}, no encounter that play can decide is under way.")
    encounter = resolve(encounter or fights[0], fights, "encounter under way")
    past, unfinished = past_of(history, last_action, now) if with_past else None, None
    wins = wins_of(history, last_action)
    before = at + 1
    if now.decision:
        last_action, records = next(_actions(history, last_action))
        unfinished, before = _step(history, records), records[0].first_played
        if past:
            past.steps.pop()
    not_play = [event for it in history.records[:at] if it.kind == "aside" for event in it.events]
    return Moment(
        name=history.created.title or encounter,
        rules=history.rules.id,
        wins=wins,
        at=at,
        encounter=encounter,
        round=now.the(encounter, Encounter).round,
        game=history.state(last_action, before),
        public=public.state(last_action, before),
        unfinished=unfinished,
        past=past,
        key=1 + sum(isinstance(it, KeyCommitted) for it in not_play),
        phrases=tuple(history.phrases.texts[: history.phrases.before(at + 1)]),
    )


def decidable_in(game: Game) -> list[str]:
    """The encounters under way that play can decide, and first the one with an open decision."""
    asking = game.encounter_of(game.decision.who) if game.decision else None
    return [
        it.name for it in sorted(game.under_way(), key=lambda it: it is not asking) if it.can_end()
    ]


def past_of(history: History, last_action: int, now: Game) -> Past:
    """Reaches back to the arrival of everybody in play who has a secret."""
    unmet = {name for name, it in now.named.items() if it.SECRETS and not it.hidden}
    steps: list[Step] = []
    for last_action, records in _actions(history, last_action):  # noqa: B020 (the earliest is wanted)
        if records[0].to is not None:
            continue  # It only opens an amendment, whose actions follow as records of their own.
        step = _step(history, [record.public() for record in records], records[0])
        # A value that the GM set behind the screen is nothing that a player could go by.
        if step.events or not isinstance(_command(history, records[0]), Set):
            steps.append(step)
        if unmet & {getattr(event, "who", "") for event in _sealed(records)}:
            unmet &= history.state(last_action).named.keys()
        if not unmet:
            break
    return Past(history.state(last_action), steps[::-1])


def public_past(public: History) -> Past:
    """The same from the players' history alone, for an agent of theirs at a real table."""
    unmet = {name for name, it in public.game.named.items() if it.SECRETS}
    steps: list[Step] = []
    last_action = public.last_action
    for last_action, records in _actions(public, last_action):  # noqa: B020 (the earliest is wanted)
        events = [event for record in records for event in record.events]
        if events and records[0].to is None:
            command = public.command(records[0])
            steps.append(Step(command.play if command else Unseen(events), events))
        if any(isinstance(it, Arrival | EncounterStarted) for it in events):
            unmet &= public.state(last_action).named.keys()
        if not unmet:
            break
    return Past(public.state(last_action), steps[::-1])


def wins_of(history: History, last_action: int) -> tuple[Outcome, ...]:
    """What counts as winning: the word of the latest scenario that started an encounter."""
    for n in history.branch(last_action):
        record = history.record(n)
        if any(isinstance(event, EncounterStarted) for event in record.events):
            command = _command(history, record)
            if isinstance(command, Load):
                return history.rules.game.SCENARIO.read(command.scenario).wins
            break
    return usual_wins(history.rules)


def usual_wins(rules: Ruleset) -> tuple[Outcome, ...]:
    """What counts as winning in a scenario that does not say."""
    return next(it.default for it in structs.fields(rules.game.SCENARIO) if it.name == "wins")


def _actions(history: History, last_action: int) -> Iterator[tuple[int, list[Record]]]:
    """Each action with its answers, the latest first, and the last record before it."""
    while last_action:
        records = history.step(last_action)
        last_action = history.parent(records[0].n)
        yield last_action, records


def _step(history: History, records: list[Record], first: Record | None = None) -> Step:
    command = _command(history, first or records[0])
    return Step(command.play, *events_of(records))


def _command(history: History, record: Record) -> Command:
    return history.rules.decode_command(record.command_json())


def _sealed(records: list[Record]) -> Iterator[object]:
    return (event for record in records for event, sealed in record.marked() if sealed)
