"""`add`, for a system that has none of its own: a newcomer like somebody who is in play."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec import structs

from ..aggregates import FOES, Character
from ..commands import NewName, Pick
from ..events import table_tag
from ..game import Game
from ..kit.spawning import Adding, Crowd, spawning
from ..refusal import NotUnderstood
from ..scenario import Step, emitting, sealing
from ..text.names import listed, meant
from .rulings import ValueSet
from .sides import SideChanged


def _models(game: Game, _: object) -> Iterable[str]:
    return [name for name, it in game.named.items() if isinstance(it, Character) and it.arrival]


class AddLike(Adding, tag=table_tag):
    """Add somebody `like` a character in play, as that one arrived. Change their values with
    `set`. They join the encounter under way, unless they are hidden."""

    verb = "add"

    name: NewName
    like: Annotated[str, Pick("character", _models)] = ""
    count: Crowd = 1
    side: Literal["party", "foes", "neutral"] | None = None
    hidden: bool = False

    def arrivals(self, game: Game) -> Iterator[Step]:
        models = [*_models(game, None)]
        model = meant(self.like or self.name, models)
        if model is None:
            foes = [it for it in models if game.the(it, Character).side == FOES] or models
            hint = f" Type: add {self.name} like {listed(foes[:3], 'or')}" if models else ""
            raise NotUnderstood(f"There is nobody in play for {self.name} to be like.{hint}")
        one = partial(self._copy, game.the(model, Character))
        return spawning(game, self.name if self.like else model, self.count, self.hidden, one)

    def _copy(self, model: Character, who: str) -> Iterator[Step]:
        assert model.arrival
        yield emitting(arrival := structs.replace(model.arrival, who=who))
        # An arrival holds no secret, so those are copied as they now stand.
        for field in model.fields():
            if field in model.SECRETS:
                yield sealing(ValueSet(who, field, model.read(field)))
        arrived = arrival.build()
        if self.side and isinstance(arrived, Character) and arrived.side != self.side:
            yield emitting(SideChanged(who, self.side))
