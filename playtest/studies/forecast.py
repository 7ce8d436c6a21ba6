"""How the party of a real game would fare, if the GM began an encounter now."""

from typing import Any

from ...domain.common.adventures import Begin, prepared, preparing, scenario_of
from ...domain.dice import Dice
from ...domain.encounter import Encounter
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules
from ...domain.table import Table
from ..simulation.retakes import Step
from ..simulation.starts import Moment
from .runs import Variant

_NAME = "The forecast"


def if_begun_now(game: Game, encounter: dict[str, Any]) -> Variant:
    """`encounter` is an entry of [[encounters]]. Any under way is ended first, in a copy.

    Each run begins it afresh on its own dice, in the GM's state as it is. So the wounds, the
    house rules, the map and the hour are those that the table would have.
    """
    table = Table(game.copy(), *Dice.seeded("rehearsal"))
    table.game.decision = None
    for under_way in table.game.under_way():
        under_way.finish(table, "ended")
    for step in preparing(table.game, [encounter | {"name": _NAME}]):
        step(table)
    before, begin = table.game.copy(), Begin(_NAME)
    begin.play(table)
    begun = [it for it in table.game.each(Encounter) if it.ordinal > before.encounters]
    if not any(it.outcome or it.can_end() for it in begun):
        raise AgainstTheRules("So far there is nothing in plain sight for the party to overcome.")
    start = Moment(
        name=_NAME,
        rules=game.RULES.id,
        wins=scenario_of(before, prepared(before)[_NAME]).wins,
        at=0,
        encounter=begun[-1].name,
        round=0,
        game=before,
        public=game.RULES.game(),
        unfinished=Step(begin.play, ()),
        past=None,
        key=1,
        phrases=(),
    )
    return Variant(start)
