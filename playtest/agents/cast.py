"""Agents: who makes each side's choices."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Protocol, cast

from ...domain.aggregates import FOES, PARTY
from ...domain.commands import Command
from ...domain.encounter import Encounter, Outcome
from ...domain.game import Game
from ...domain.refusal import NotUnderstood, Refused
from ...domain.ruleset import Ruleset
from ...domain.table import Chooser, first
from ...domain.text.names import resolve
from ...domain.text.syntax import write
from ..importing import load
from ..simulation.match import luck
from ..simulation.playing import Mover
from ..simulation.starts import Past
from ..simulation.views import View, only_foes_are_up, side_of
from .expert.saved import Expert
from .llm import TextAgent
from .search import ROLLOUTS, Search

BUILT_IN = ("first", "random", "greedy", "search", "expert")
GAMES = 6_000
"""What an expert trains for, unless it is named as `expert:N`."""
MOST_GAMES = 1_000_000
MOST_ROLLOUTS = 100_000


class Agent(Protocol):
    """Each side of each run gets a new one, made with no arguments."""

    def choose(self, view: View, options: Sequence[Command], /) -> Command:
        """Return one of the options."""
        ...


AgentName = str | Callable[[], Agent]
"""A built-in agent, `module:Class`, `llm:module:function`, or a callable that makes an agent."""


class Vantage(Protocol):
    """What agents may ask of a game, whether it is a run or a real session."""

    rules: Ruleset
    seed: str
    wins: tuple[Outcome, ...]

    def view(self, side: str) -> View: ...

    def past(self, side: str) -> Past: ...


class AgentFailed(Refused):
    """An agent raised an exception, or chose something that was not offered."""


def proper(agent: AgentName) -> AgentName:
    """The agent under its full name. One that cannot be had is refused before any run."""
    if isinstance(agent, TextAgent) and isinstance(agent.reply, str):
        if not callable(load(agent.reply)):
            raise NotUnderstood(f"{agent.reply} is no function from text to text.")
    elif not (isinstance(agent, str) or callable(agent)):
        raise NotUnderstood("Give an agent's class, not an instance: each run makes its own.")
    if not isinstance(agent, str):
        return agent
    kind, colon, rest = agent.partition(":")
    if agent == "llm":
        raise NotUnderstood("The agent llm needs --llm-url and --llm-model, or an Endpoint.")
    if not colon:
        return resolve(agent, BUILT_IN, "agent")
    if kind == "llm" and ":" in rest:
        return proper(TextAgent(rest))
    if kind == "expert" and rest.isdecimal():
        if not 1 <= games_of(agent) <= MOST_GAMES:
            raise NotUnderstood(f"An expert trains for 1 to {MOST_GAMES:,} games.")
        return agent
    if kind == "expert":
        Expert.load(rest)
        return agent
    if is_search(agent):
        if not 1 <= int(rest[:10]) <= MOST_ROLLOUTS:
            raise NotUnderstood(f"search takes from 1 to {MOST_ROLLOUTS:,} rollouts a move.")
        return agent
    if not hasattr(load(agent), "choose"):
        raise NotUnderstood(f"{agent} is no agent: it needs a method choose(view, options).")
    return agent


def label(agent: AgentName) -> str:
    if isinstance(agent, str):
        return agent
    name = getattr(agent, "__qualname__", None)
    return f"{agent.__module__}:{name}" if name else repr(agent)


def is_built_in(agent: AgentName) -> bool:
    """Whether the seed alone is sure to bring back its choices."""
    # An expert's arithmetic may round differently on another machine.
    return (agent in BUILT_IN and agent != "expert") or is_search(agent)


def games_of(agent: AgentName) -> int:
    """How many games it has yet to train for, which is none unless it is `expert`."""
    kind, _, games = agent.partition(":") if isinstance(agent, str) else ("", "", "")
    trains = kind == "expert" and (agent == kind or games.isdecimal())
    return int(games[:10] or GAMES) if trains else 0


def loaded(agent: AgentName, rules: Ruleset) -> AgentName:
    """A saved expert in the place of its file's name, as a worker may not have the file."""
    if isinstance(agent, str) and agent.startswith("expert:") and not games_of(agent):
        agent = Expert.load(agent.partition(":")[2])
    if isinstance(agent, Expert) and agent.rules != rules.id:
        raise NotUnderstood(f"That expert was trained for {agent.rules}, and this is {rules.id}.")
    return agent


def is_search(agent: AgentName) -> bool:
    if not isinstance(agent, str):
        return False
    kind, colon, rollouts = agent.partition(":")
    return kind == "search" and (not colon or rollouts.isdecimal())


class Cast:
    """The agents of one game."""

    def __init__(self, vantage: Vantage, party: AgentName, foes: AgentName) -> None:
        self.agents: list[Agent] = []
        self._vantage = vantage
        self._sides = {PARTY: self._seat(party, PARTY), FOES: self._seat(foes, FOES)}
        self._greedy_foes = foes == "greedy"
        same = self._sides[PARTY] == self._sides[FOES]
        self.choose: Chooser = self._sides[PARTY] if same else self._by_side
        self.move: Mover = vantage.rules.best if same and self._greedy_foes else self._move

    def _move(self, game: Game, encounter: Encounter) -> Command:
        if self._greedy_foes and only_foes_are_up(game):
            return self._vantage.rules.best(game, encounter)
        return self.choose(game, encounter.options(game))

    def _by_side(self, game: Game, options: Iterable[Command]) -> Command:
        """The side of the first option chooses, among its own."""
        if only_foes_are_up(game):
            return self._sides[FOES](game, options)
        rest = iter(options)
        head = next(rest)
        side, actor = side_of(game, head), getattr(head, "actor", "")
        own = (it for it in rest if getattr(it, "actor", "") == actor or side_of(game, it) == side)
        return self._sides[side](game, chain([head], own))

    def _seat(self, agent: AgentName, side: str) -> Chooser:
        vantage = self._vantage
        # The laws of a ruleset hold these two to public facts, so they need no view folded.
        if agent == "first":
            return first
        if agent == "greedy":
            return vantage.rules.greedy
        if agent == "random":
            pick = luck(vantage.seed, side).choice
            return lambda _, options: pick(list(options))
        return self._guarded(agent, side)

    def _make(self, name: AgentName) -> Agent:
        if not isinstance(name, str):
            return name()
        if is_search(name):
            rollouts = int(name.partition(":")[2] or ROLLOUTS)
            return Search(self._vantage.past, self._vantage.wins, rollouts)
        return load(name)()

    def _guarded(self, name: AgentName, side: str) -> Chooser:
        who, agent = f"The agent {label(name)}, playing the {side},", None

        def choose(_: Game, options: Iterable[Command]) -> Command:
            nonlocal agent
            offered, view = tuple(options), self._vantage.view(side)
            try:
                if agent is None:
                    agent = self._make(name)
                    self.agents.append(agent)
                chosen = cast(object, agent.choose(view, offered))
            except (Exception, SystemExit) as error:
                raise AgentFailed(f"{who} raised {type(error).__name__}: {error}") from error
            if not isinstance(chosen, Command) or chosen not in offered:
                shown = write(chosen) if isinstance(chosen, Command) else repr(chosen)
                raise AgentFailed(f"{who} chose {shown}, which is not an option.")
            return offered[offered.index(chosen)]

        return choose
