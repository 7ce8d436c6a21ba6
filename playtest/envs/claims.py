"""Which of a game's choices are the learner's. Each gives the options to choose from, if any."""

from collections.abc import Callable, Sequence
from itertools import repeat

from msgspec import Struct

from ...domain.aggregates import FOES, PARTY, Character
from ...domain.commands import Command, actor_of
from ...domain.encounter import Encounter
from ...domain.game import Game
from ..simulation.views import only_foes_are_up, side_of

Claim = Callable[[Game, Encounter], list[Command]]


class WholeSide(Struct, frozen=True):
    side: str
    in_turn: bool
    """Whether, where several may act, the first of them does."""

    def claim(self, game: Game, encounter: Encounter) -> list[Command]:
        if game.decision:
            options = [*game.options()]
        elif not _may_be_next(self.side, game, encounter):
            return []
        else:
            options = encounter.next_options(game) if self.in_turn else [*encounter.options(game)]
        if side_of(game, options[0]) != self.side:
            return []
        if self.in_turn or len(actors_of(options)) == 1:
            return options
        each = {actor_of(it): it for it in options}
        ours = {who for who, it in each.items() if side_of(game, it) == self.side}
        return [it for it in options if actor_of(it) in ours]


class Characters(Struct, frozen=True):
    """Where several may act, the first of them does."""

    names: frozenset[str]
    side: str
    """Theirs, if they are all on one."""

    def claim(self, game: Game, encounter: Encounter) -> list[Command]:
        if asked := game.decision:
            theirs = asked.who in self.names and not is_out(game, asked.who)
            return [*game.options()] if theirs else []
        if self.side and not _may_be_next(self.side, game, encounter):
            return []
        options = encounter.next_options(game)
        return options if getattr(options[0], "actor", "") in self.names else []


def _may_be_next(side: str, game: Game, encounter: Encounter) -> bool:
    """Whether that side may be next to choose. It spares listing options when it is plainly not."""
    if only_foes_are_up(game):
        return side == FOES
    return side == PARTY or side_of(game, next(encounter.options(game))) == FOES


def is_out(game: Game, who: str) -> bool:
    # One of the party who is only down may yet be helped up.
    found: Character | None = game.named.get(who)  # pyright: ignore[reportAssignmentType]
    return found is None or (found.down and (found.dead or found.side != PARTY))


def actors_of(options: Sequence[Command]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(getattr, options, repeat("actor"), repeat(""))))
