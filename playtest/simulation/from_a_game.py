"""Taking a moment out of a real game, with as much of its past as an agent needs."""

from collections.abc import Iterator

from msgspec import structs

from ...domain.aggregates import Arrival
from ...domain.commands import Command
from ...domain.common.loading import Load
from ...domain.common.register import KeyCommitted
from ...domain.common.rulings import Set
from ...domain.encounter import Encounter, EncounterStarted, Outcome
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules, BadFile
from ...domain.ruleset import Ruleset
from ...domain.text.names import resolve
from ...domain.text.seats import SPECTATOR
from ...projections.history import History
from ...projections.records import Record, events_of
from ...session import Session
from .retakes import Step, Unseen
from .starts import Moment, Past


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
