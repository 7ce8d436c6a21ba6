"""Looking at a game."""

from collections.abc import Sequence

from ...domain.text.names import matches
from ...projections.abandoned import AbandonedLine
from ...projections.why import Why
from ...session import NotUnderstood, Session
from .drawing import draw_sheet, draw_sheets, draw_status, draw_story
from .output import say, say_lines, say_report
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


def timeline(
    game: GameArgument,
    /,
    *,
    who: str | None = None,
    kind: str | None = None,
    round: int | None = None,
    sitting: int | None = None,
    last: int | None = None,
    undone: bool = False,
    abandoned: bool = False,
    common: Common = DEFAULTS,
) -> None:
    """Tell the game in plain sentences.

    Args:
        who: Only what names this character, or what this seat did.
        kind: Only rolls, notes, decisions, rulings or keys, or events of one type.
        round: Only this round, of every encounter.
        sitting: Only this sitting.
        last: Only the last so many records.
        undone: Also show what was taken back.
        abandoned: Show only what was taken back, line by line.
    """
    with opened(game) as session:
        if not abandoned:
            entries = session.timeline(
                undone=undone,
                last=last,
                who=who,
                kind=kind,
                round=round,
                sitting=sitting,
                seat=common.seat,
            )
            common.show(entries, draw_story if entries else lambda _: say("Nothing matches."))
        elif {who, kind, round, sitting, last} == {None}:
            common.show(session.abandoned(seat=common.seat), _draw_abandoned)
        else:
            raise NotUnderstood("--abandoned takes no filter. To filter those too, use --undone.")


def _draw_abandoned(lines: Sequence[AbandonedLine]) -> None:
    for line in lines:
        say(line.text, "bold")
        draw_story(line.entries)
    if not lines:
        say("Nothing has been taken back.")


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


def recap(
    game: GameArgument,
    /,
    *,
    sitting: int | None = None,
    secrets: bool = False,
    common: Common = DEFAULTS,
) -> None:
    """Write the story so far as Markdown, fit to hand to the players.

    Args:
        sitting: Only this sitting.
        secrets: Put in what only the GM knows.
    """
    with opened(game) as session:
        text = session.recap(sitting=sitting, secrets=secrets, seat=common.seat)
    common.show({"markdown": text}, lambda _: say_lines([(it, "")] for it in text.splitlines()))
