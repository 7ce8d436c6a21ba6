"""Looking at how a game stands."""

from collections.abc import Sequence

from ...domain.text.names import matches
from ...projections.why import Why
from ...session import NotUnderstood, Session
from .drawing import draw_sheet, draw_sheets, draw_status
from .output import say_report
from .shared_options import DEFAULTS, Common, GameArgument, opened


def status(game: GameArgument, /, *, common: Common = DEFAULTS) -> None:
    """Show whose turn it is, any open decision, and a receipt."""
    with opened(game) as session:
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
    with opened(game) as session:
        if who:
            common.show(session.sheet(" ".join(who), at=at, seat=common.seat), draw_sheet)
        else:
            common.show(session.sheets(at=at, seat=common.seat), draw_sheets)


def why(game: GameArgument, /, *words: str, common: Common = DEFAULTS) -> None:
    """Show the events and rolls behind a value on a sheet.

    Args:
        words: WHO and then FIELD, as in: ada hp
    """
    with opened(game) as session:
        common.show(_why(session, words, common.seat), lambda it: say_report(it.lines))


def _why(session: Session, words: Sequence[str], seat: str) -> Why:
    """Both the name and the field may be several words: the longest name wins."""
    if len(words) < 2:
        raise NotUnderstood("Say whose value, and which: why ada hp")
    names = session.state(seat=seat).named
    cuts = range(len(words) - 1, 0, -1)
    cut = next((it for it in cuts if matches(" ".join(words[:it]), names)), cuts[0])
    return session.why(" ".join(words[:cut]), " ".join(words[cut:]), seat=seat)
