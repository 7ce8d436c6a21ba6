"""A variant is what is being tested; a run is one game of it."""

from collections.abc import Callable
from functools import cache
from typing import Literal, TypeVar, cast

from msgspec import Struct

from ...domain.aggregates import Character
from ...domain.commands import Command
from ...domain.encounter import Downed, Encounter, Outcome
from ...domain.game import Game
from ...domain.ruleset import Ruleset
from ..agents.cast import AgentFailed, AgentName, Cast, is_built_in
from ..agents.llm import Conversation, Exchange
from ..simulation.match import MOST_ROUNDS, Match, the_party
from ..simulation.playing import Mover
from ..simulation.starts import RunStart

T = TypeVar("T")
_Picker = Callable[[Game, T], Command]
"""A `Chooser` or a `Mover`."""

Ending = Outcome | Literal["stalemate", "broken", "agent failed"]

_CHECK_EVERY_ACTION = 16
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


class _Broken(Exception):
    pass


def run_seed(seed: str, n: int) -> str:
    return f"{seed}/{n}"


def play(variant: Variant, seed: str, n: int, keep_moves: bool = False) -> Run:
    match = Match(variant.start, run_seed(seed, n), variant.rounds)
    players = Cast(match, variant.party, variant.foes)
    chooser, move, game = players.choose, players.move, match.table.game
    if variant.opening:
        waiting = [variant.opening]
        chooser, move = _after(waiting, chooser), _after(waiting, move)
    moves: list[Command] | None = None
    if keep_moves or not (is_built_in(variant.party) and is_built_in(variant.foes)):
        moves = []
        chooser, move = _noting(chooser, moves), _noting(move, moves)
    if not n % _CHECK_EVERY_ACTION:
        move = _checking(move)

    encounter: Encounter | None = None
    had: list[tuple[Character, dict[str, int]]] = []
    ending: Ending
    fault = ""
    try:
        encounter = match.begin(chooser)
        had = [(it, dict(it.resources())) for it in the_party(game, encounter)]
        match.play(encounter, move)
        _check(game)
        ending = encounter.outcome or "stalemate"
    except AgentFailed as failure:
        ending, fault = "agent failed", str(failure)
    except _Broken as broken:
        ending, fault = "broken", str(broken)
    except Exception as error:
        if encounter is None:
            raise
        ending, fault = "broken", f"The rules raised {type(error).__name__}: {error}"

    falls = _falls(match.rules)
    fell = [cast(Downed, it).who for it in match.table.events if type(it) in falls]
    return Run(
        n,
        match.seed,
        ending,
        ending in match.wins,
        ending == "lost" and encounter is not None and not encounter.party,
        encounter.round - (ending == "stalemate") if encounter else 0,
        match.actions,
        tuple([it.name for it, _ in had if it.name in fell]),
        tuple([it.name for it, _ in had if it.dead]),
        {it.name: _spent(before, it) for it, before in had},
        fault,
        None if moves is None else tuple(moves),
        tuple(
            [said for it in players.agents if isinstance(it, Conversation) for said in it.exchanges]
        ),
    )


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


@cache
def _falls(rules: Ruleset) -> frozenset[type]:
    """Looking a type up takes a third of the time of `isinstance`, for every event of a run."""
    return frozenset(it for it in rules.events if issubclass(it, Downed))


def _check(game: Game) -> None:
    if fault := game.fault():
        raise _Broken(fault)


def _spent(before: dict[str, int], character: Character) -> dict[str, int]:
    left = character.resources()
    return {name: amount - left.get(name, 0) for name, amount in before.items()}
