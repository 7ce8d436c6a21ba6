"""The odds of a typed roll that reads somebody's sheet."""

from ..notation import Odds
from ..notation.formula import HOLDS
from ..notation.tree import Chain
from .by_hand import own_sheets
from .expressions import contested
from .persona import Persona
from .state import AnyGame


def odds_for(game: AnyGame, who: str, text: str) -> Odds:
    """Against a mark that has dice of its own, the totals are by how much the roll is over it."""
    from ..notation.distribution import odds_of_tree  # icepool is slow to import.

    dice = contested(text)
    sheets = own_sheets(game, game.get(who, Persona), dice.parts)
    roll, holds = dice.left.filled(sheets).root, HOLDS[dice.sign or "="]
    if not dice.right:
        return odds_of_tree(roll, None, bool)
    mark = dice.right.filled(sheets)
    if not mark.fixed:
        roll = Chain(text, roll, (("-", mark.root),))
    target = mark.fixed.total if mark.fixed else 0
    boundary = target + (dice.sign in (">", "<="))
    return odds_of_tree(roll, boundary, lambda total: holds(total, target))
