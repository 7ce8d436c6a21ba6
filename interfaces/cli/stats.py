"""`radlog stats`."""

from ...session.store.files import write_new
from ..stats_tables import stats_lines
from .output import say, say_report
from .part_options import WHOLE, ChapterWords, PartOptions
from .shared_options import DEFAULTS, Common, GameArgument, opened


def stats(
    game: GameArgument,
    /,
    *chapter: ChapterWords,
    csv: str | None = None,
    part: PartOptions = WHOLE,
    common: Common = DEFAULTS,
) -> None:
    """Count damage dealt and taken, defeats, criticals, falls, attendance and luck.

    Args:
        csv: Write a row for each character to this new file, for a spreadsheet.
    """
    with opened(game) as session:
        found = session.stats(seat=common.seat, **part.which(chapter))
    if csv is None:
        common.show(found, lambda _: say_report(stats_lines(found)))
        return
    # Without the mark at its start, Excel does not read the file as UTF-8.
    write_new(csv, found.csv().encode("utf-8-sig"))
    common.show(found, lambda _: say(f"Wrote {csv}."))
