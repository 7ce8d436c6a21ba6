"""`expert` in a real game, where it may learn nothing from a hidden number."""

from collections.abc import Callable, Sequence

from ....domain.commands import Command
from ....domain.ruleset import Ruleset
from ...simulation.starts import RunStart
from ...simulation.views import View
from ...studies.runs import Variant
from ..cast import Agent, AgentName, games_of, loaded
from .training import train

GAMES_AT_THE_TABLE = 600
"""Fewer than in a study, as people are waiting."""

Imagine = Callable[[], RunStart | None]
"""The game at hand as players might suppose it, if that can be worked out."""


def seated(agent: AgentName, rules: Ruleset, imagine: Imagine) -> AgentName:
    """Any other agent comes back as it is."""
    if games := games_of(agent):
        return _Apprentice(imagine, GAMES_AT_THE_TABLE if agent == "expert" else games)
    return loaded(agent, rules)


class _Apprentice:
    """Trains at its first choice in each encounter. With nothing to train on, it is greedy."""

    def __init__(self, imagine: Imagine, games: int) -> None:
        self._imagine, self._games = imagine, games
        self._encounters: list[str] | None = None
        self._player: Agent | None = None

    def __call__(self) -> Agent:
        return _Apprentice(self._imagine, self._games)

    def __repr__(self) -> str:
        return "expert"

    def choose(self, view: View, options: Sequence[Command]) -> Command:
        if len(options) > 1 and view.game.active != self._encounters:
            self._encounters, self._player = view.game.active[:], None
            if start := self._imagine():
                self._player = train(Variant(start), view.side, self._games, seen=view.events)()
            elif view.game.decision:
                self._encounters = None  # The action that asks may be the one that starts it.
        if self._player:
            return self._player.choose(view, options)
        return view.rules.greedy(view.game, options)
