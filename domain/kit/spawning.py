"""Bringing a cast into play, from a file or by `add`: so many, under free names, maybe hidden."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Annotated, Any, Protocol

from msgspec import Meta

from ..aggregates import Character, Hidden
from ..commands import Command
from ..encounter import join_the_only_encounter
from ..game import Game
from ..scenario import Step, emitting
from ..table import Table

Crowd = Annotated[int, Meta(ge=1, le=100)]
"""How many creatures one entry or command may bring."""


def spawning(
    game: Game, name: str, count: int, hidden: bool, one: Callable[[str], Iterable[Step]]
) -> Iterator[Step]:
    """The steps that bring in `count` of them. `one` gives those of a single one, by its name."""
    for who in game.next_names(name, count):
        if hidden:
            for step in one(who):
                yield partial(_behind_the_screen, step)
            yield partial(_behind_the_screen, emitting(Hidden(who)))
        else:
            yield from one(who)


def _behind_the_screen(step: Step, table: Table[Game]) -> None:
    with table.behind_the_screen():
        step(table)


class Adding(Command):
    """The base of a system's `add`. Newcomers in plain sight join the encounter under way."""

    def arrivals(self, game: Any, /) -> Iterable[Step]:
        raise NotImplementedError

    def run(self, table: Table[Game]) -> None:
        game = table.game
        earlier = {*game.named}
        for step in self.arrivals(game):
            step(table)
        for character in game.each(Character):
            if character.name not in earlier:
                join_the_only_encounter(table, character)

    def is_secret(self, game: Game) -> bool:
        return True


class Played(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def player(self) -> str: ...


def seats_of(characters: Iterable[Played]) -> dict[str, str]:
    """For `Scenario.players`: each sits at their player's seat, or at one named after them."""
    return {it.name: it.player or it.name for it in characters}
