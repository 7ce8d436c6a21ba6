"""Finding a scenario's actions and observations, by playing it on fixed seeds."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from ...domain.aggregates import PARTY
from ...domain.commands import Command, actor_of
from ...domain.game import Game
from ...domain.text.syntax import write
from ...session.rulesets import ruleset
from ...session.scenario_files.loading import check_scenario
from ..simulation.match import Match, luck
from ..simulation.starts import Opening, opening
from ..simulation.views import side_of
from .claims import actors_of
from .features import Features

_GAMES = 60
_ROUNDS = 20


class Survey(NamedTuple):
    actions: list[tuple[Command, str]]
    """Every option that came up, in the order of their texts, each with its side."""
    widest: int
    """The most options that were open at once."""
    actors: dict[str, str]
    """The side of each of those who are there from the start, and have choices to make."""
    features: Features


def survey(start: Opening) -> Survey:
    return _survey(start.rules, msgspec.json.encode(start.data))


@lru_cache(maxsize=16)
def _survey(rules: str, data: bytes) -> Survey:
    start = opening(check_scenario("", msgspec.json.decode(data), ruleset(rules)))
    first = Match(start, "survey")
    encounter = first.begin(first.rules.greedy)
    drawn = first.table.game.sheet(encounter).map
    features, sides, widths = Features(drawn.hexes if drawn else ()), dict[Command, str](), {1}

    def explore(n: int) -> None:
        match = Match(start, f"survey/{n}", _ROUNDS)
        # From all chance to all sense: each reaches states that the other does not.
        random, sense = luck(match.seed, PARTY), n % 4 / 3
        watcher = match.watcher()

        def learn(choosing: tuple[str, ...]) -> None:
            watcher.catch_up()
            features.learn(watcher.game, choosing)

        def choose(game: Game, offered: Iterable[Command]) -> Command:
            options = list(offered)
            sides.update({it: side_of(game, it) for it in options if it not in sides})
            widths.add(len(options))
            learn(actors_of(options))
            sensible = random.random() < sense
            return match.rules.greedy(game, options) if sensible else random.choice(options)

        match.play(match.begin(choose))
        learn(())

    for n in range(_GAMES):
        explore(n)
    acting = {actor_of(option): side for option, side in sides.items()}
    actors = {name: acting[name] for name in encounter.members if name in acting}
    return Survey(sorted(sides.items(), key=lambda it: write(it[0])), max(widths), actors, features)
