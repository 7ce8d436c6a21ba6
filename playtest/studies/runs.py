"""A variant is what is being tested; a run is one game of it."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import compress
from typing import Literal, TypeVar, cast

from msgspec import Struct

from ...domain.aggregates import Character
from ...domain.commands import Command, actor_of
from ...domain.decisions import DecisionAnswered
from ...domain.encounter import Downed, Encounter, Outcome
from ...domain.events import Event
from ...domain.game import Game
from ...domain.ruleset import Ruleset
from ...domain.table import Chooser
from ..agents.cast import AgentFailed, AgentName, Cast, is_built_in
from ..agents.llm import Conversation, Exchange
from ..simulation.choices import Ban
from ..simulation.match import MOST_ROUNDS, Match, the_party
from ..simulation.playing import Mover
from ..simulation.starts import RunStart
from ..simulation.views import only_foes_are_up
from .usage import UsageTally

T = TypeVar("T")
_Picker = Callable[[Game, T], Command]
"""A `Chooser` or a `Mover`."""

Ending = Outcome | Literal["stalemate", "broken", "agent failed"]

_CHECK_EVERY_ACTION = 64
"""One run in so many has its invariants checked between actions, and not only at its end."""


class Variant(Struct, frozen=True):
    start: RunStart
    party: AgentName = "greedy"
    foes: AgentName = "greedy"
    rounds: int = MOST_ROUNDS
    settings: tuple[str, ...] = ()
    """How it differs from its source: each PATH=VALUE, or the opening."""
    opening: Command | None = None
    """The first choice, if it is not left to an agent."""
    forbidden: tuple[str, ...] = ()
    """Patterns for the options that are not offered, and the gear that is taken away."""


class Leg(Struct, frozen=True, gc=False):
    """One encounter of a run through an adventure."""

    name: str
    win: bool
    standing: tuple[str, ...]
    left: dict[str, dict[str, int]]
    """What each of the party has as it ends, before any rest."""


class Run(Struct, frozen=True, gc=False):
    run: int
    seed: str
    """`radlog new --seed` with this gives the run's dice."""
    ending: Ending
    win: bool
    wipe: bool
    rounds: int
    actions: int
    knocked_out: tuple[str, ...]
    dead: tuple[str, ...]
    spent: dict[str, dict[str, int]]
    """For each of the party, what they began with less what they had left."""
    fault: str
    moves: tuple[Command, ...] | None
    """Every choice, kept when the seed might not bring it back."""
    exchanges: tuple[Exchange, ...]
    legs: tuple[Leg, ...] = ()


class _Broken(Exception):
    pass


def run_seed(seed: str, n: int) -> str:
    return f"{seed}/{n}"


def play(
    variant: Variant,
    seed: str,
    n: int,
    keep_moves: bool = False,
    usage: UsageTally | None = None,
    survey: bool = False,
) -> Run:
    """What is used is counted in `usage` and, with `survey`, what is passed over too."""
    match = Match(variant.start, run_seed(seed, n), variant.rounds)
    players, usage = Cast(match, variant.party, variant.foes), usage or UsageTally()
    chooser, move, game = players.choose, players.move, match.table.game
    ban = Ban(variant.forbidden, usage.bans_applied) if variant.forbidden else None
    if ban:
        chooser, move = _restricted(variant, ban, chooser, move)
    if variant.opening:
        waiting = [variant.opening]
        chooser, move = _after(waiting, chooser), _after(waiting, move)
    if keep_moves or not (is_built_in(variant.party) and is_built_in(variant.foes)):
        match.moves = []
        chooser, move = _noting(chooser, match.moves), _noting(move, match.moves)
    if survey:
        chooser, move = _surveying(usage, ban, chooser, move)
    if not n % _CHECK_EVERY_ACTION:
        move = _checking(move)

    encounter: Encounter | None = None
    had: list[tuple[Character, dict[str, int]]] = []
    legs: list[Leg] = []
    ending: Ending
    fault, rounds = "", 0
    try:
        encounter = match.begin(chooser)
        for command in ban.gear(game) if ban else ():
            match.give(command)
        if survey:
            usage.survey_party(game)
        had = [(it, dict(it.resources())) for it in the_party(game, encounter)]
        is_adventure = bool(game.prepared) and variant.start.is_from_the_top()
        while True:
            match.play(encounter, move)
            _check(game)
            usage.meet(game)
            ending = encounter.outcome or "stalemate"
            if not is_adventure:
                break
            legs.append(_leg(encounter, ending in match.wins, [it for it, _ in had]))
            if not (legs[-1].win and (following := match.next_encounter())):
                # A party that has won, but has nobody left to go on, gets no further.
                ending = "lost" if legs[-1].win and game.prepared else ending
                break
            rounds, encounter = rounds + encounter.round, following
    except AgentFailed as failure:
        ending, fault = "agent failed", str(failure)
    except _Broken as broken:
        ending, fault = "broken", str(broken)
    except Exception as error:
        if encounter is None:
            raise
        ending, fault = "broken", f"The rules raised {type(error).__name__}: {error}"

    told = _of_kinds(_telling(match.rules), match.table.events)
    usage.count(match, told)
    fell = [cast(Downed, it).who for it in _of_kinds(_falls(match.rules), told)]
    return Run(
        n,
        match.seed,
        ending,
        ending in match.wins,
        ending == "lost" and encounter is not None and not encounter.party,
        rounds + encounter.round - (ending == "stalemate") if encounter else 0,
        match.actions,
        tuple([it.name for it, _ in had if it.name in fell]),
        tuple([it.name for it, _ in had if it.dead]),
        {it.name: _spent(before, it) for it, before in had},
        fault,
        None if match.moves is None else tuple(match.moves),
        tuple(
            [said for it in players.agents if isinstance(it, Conversation) for said in it.exchanges]
        ),
        tuple(legs),
    )


def _leg(encounter: Encounter, win: bool, party: list[Character]) -> Leg:
    standing = tuple([it.name for it in party if not it.down])
    return Leg(encounter.name, win, standing, {it.name: dict(it.resources()) for it in party})


def _restricted(variant: Variant, ban: Ban, chooser: Chooser, move: Mover) -> tuple[Chooser, Mover]:
    """`greedy` has no memory and lists no options, so it is asked first with none left out."""
    party_is_greedy, foes_are_greedy = variant.party == "greedy", variant.foes == "greedy"

    def choose(game: Game, options: Iterable[Command]) -> Command:
        return chooser(game, ban.allowed(game, options))

    def restricted(game: Game, encounter: Encounter) -> Command:
        if foes_are_greedy and (party_is_greedy or only_foes_are_up(game)):
            wish = move(game, encounter)
            if not ban.forbids(game, wish):
                return wish
        return choose(game, encounter.options(game))

    return choose, restricted


def _surveying(
    usage: UsageTally, ban: Ban | None, chooser: Chooser, move: Mover
) -> tuple[Chooser, Mover]:
    def counted(game: Game, options: Iterable[Command], taken: Command) -> Command:
        usage.survey_choice(game, ban.allowed(game, options) if ban else options, taken)
        return taken

    def choose(game: Game, options: Iterable[Command]) -> Command:
        options = [*options]
        return counted(game, options, chooser(game, options))

    def surveyed(game: Game, encounter: Encounter) -> Command:
        taken, options = move(game, encounter), encounter.next_options(game)
        in_order = actor_of(options[0]) == actor_of(taken)
        return counted(game, options if in_order else encounter.options(game), taken)

    return choose, surveyed


def _after(waiting: list[Command], pick: _Picker[T]) -> _Picker[T]:
    """Takes the waiting command first, be the first choice an action or an answer."""
    return lambda game, among: waiting.pop() if waiting else pick(game, among)


def _noting(pick: _Picker[T], moves: list[Command]) -> _Picker[T]:
    def noted(game: Game, among: T) -> Command:
        moves.append(pick(game, among))
        return moves[-1]

    return noted


def _checking(move: Mover) -> Mover:
    def checked(game: Game, encounter: Encounter) -> Command:
        _check(game)
        return move(game, encounter)

    return checked


def _of_kinds(kinds: frozenset[type], events: list[Event]) -> list[Event]:
    return [*compress(events, map(kinds.__contains__, map(type, events)))]


@cache
def _falls(rules: Ruleset) -> frozenset[type]:
    return frozenset(it for it in rules.events if issubclass(it, Downed))


@cache
def _telling(rules: Ruleset) -> frozenset[type]:
    """The events that reports draw on. Looking a type up is quicker than asking every event."""
    harmful = (it for it in rules.events if it.harm_done is not Event.harm_done)
    return frozenset((*harmful, *_falls(rules), DecisionAnswered))


def _check(game: Game) -> None:
    if fault := game.fault():
        raise _Broken(fault)


def _spent(before: dict[str, int], character: Character) -> dict[str, int]:
    left = character.resources()
    return {name: amount - left.get(name, 0) for name, amount in before.items()}
