"""Looking at a game."""

from ...session import Session
from .common import DEFAULTS, Common, GameArgument
from .drawing import draw_sheet, draw_sheets, draw_status, draw_story


def status(game: GameArgument, /, *, common: Common = DEFAULTS) -> None:
    """Show whose turn it is, any open decision, and a receipt."""
    with Session.open(game) as session:
        now = session.status(seat=common.seat)
        common.show(now, lambda _: draw_status(now, session.sheets(seat=common.seat)))


def sheet(
    game: GameArgument, /, *who: str, at: int | None = None, common: Common = DEFAULTS
) -> None:
    """Show one sheet, or all of them.

    Args:
        who: A character, vehicle or encounter.
        at: As it stood just after this record.
    """
    with Session.open(game) as session:
        if who:
            common.show(session.sheet(" ".join(who), at=at, seat=common.seat), draw_sheet)
        else:
            common.show(session.sheets(at=at, seat=common.seat), draw_sheets)


def timeline(game: GameArgument, /, *, undone: bool = False, common: Common = DEFAULTS) -> None:
    """Tell the game in plain sentences.

    Args:
        undone: Also show what was taken back.
    """
    with Session.open(game) as session:
        common.show(session.timeline(undone=undone, seat=common.seat), draw_story)
