"""Which of a game's choices are the learner's. Each gives the options to choose from, if any."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...domain.aggregates import PARTY, Character
from ...domain.commands import Command, actor_of
from ...domain.encounter import Encounter
from ...domain.game import Game
from ..simulation.views import side_of

Claim = Callable[[Game, Encounter], list[Command]]


class WholeSide(NamedTuple):
    side: str
    in_turn: bool
    """Whether, where several may act, the first of them does."""

    def __call__(self, game: Game, encounter: Encounter) -> list[Command]:
        offered = game.options() if game.decision else encounter.options(game)
        first = next(offered)
        if side_of(game, first) != self.side:
            return []
        if self.in_turn and not game.decision:
            return encounter.next_options(game)
        options = [first, *offered]
        actors = {getattr(it, "actor", ""): it for it in options}
        if others := {who for who, it in actors.items() if side_of(game, it) != self.side}:
            return [it for it in options if actor_of(it) not in others]
        return options


class Characters(NamedTuple):
    """Where several may act, the first of them does."""

    names: frozenset[str]
    one_side: bool

    def __call__(self, game: Game, encounter: Encounter) -> list[Command]:
        if game.decision:
            options = [*game.options()]
        elif self.one_side and actor_of(next(encounter.options(game))) not in self.names:
            return []  # An agent needs no full list.
        else:
            options = encounter.next_options(game)
        who = getattr(options[0], "actor", "")
        return options if who in self.names and not is_out(game, who) else []


def is_out(game: Game, who: str) -> bool:
    # One of the party who is only down may yet be helped up.
    found: Character | None = game.named.get(who)  # pyright: ignore[reportAssignmentType]
    return found is None or (found.down and (found.dead or found.side != PARTY))


def actors_of(options: Sequence[Command]) -> tuple[str, ...]:
    return (*{getattr(it, "actor", ""): None for it in options},)
