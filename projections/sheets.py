"""The sheets of a game, all of them or one by its name."""

from ..domain.aggregates import PARTY
from ..domain.common.full_sheets import full_sheet, sheet_names
from ..domain.game import Game
from ..domain.sheet import Sheet
from ..domain.text.names import meant, resolve


def sheet(game: Game, who: str) -> Sheet:
    """The party's is not listed while it is empty, but can be asked for by its whole name."""
    names = sheet_names(game)
    return full_sheet(game, meant(who, [*names, PARTY]) or resolve(who, names, "sheet for"))


def sheets(game: Game) -> list[Sheet]:
    return [full_sheet(game, who) for who in sheet_names(game)]
