"""Reading a game's past: its chapters, its timeline, its recap, and a search."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

from cyclopts import Parameter

from ...domain.text.names import counted
from ...projections.parts import is_whole
from ...projections.real_time import day, local
from ...projections.search import digest
from ...session import AbandonedLine, Chapter, Hit, NotUnderstood, TimelineEntry
from .drawing import draw_story, story_lines
from .output import Span, say, say_lines, say_prose
from .part_options import WHOLE, ChapterWords, PartOptions
from .shared_options import DEFAULTS, Common, GameArgument, opened

_Who = Annotated[str | None, Parameter(help="Only what names this character, or this seat did.")]
_Kind = Annotated[
    str | None, Parameter(help="Only notes, rolls, deaths, finds and the like, or one event type.")
]


def chapters(game: GameArgument, /, *, common: Common = DEFAULTS) -> None:
    """List the sittings with their dates, the titled scenes and the encounters."""
    with opened(game) as session:
        common.show(session.chapters(seat=common.seat), lambda it: say_prose(_chapter_lines(it)))


def _chapter_lines(found: Sequence[Chapter]) -> Iterator[list[Span]]:
    width = max(len(it.name) for it in found)
    for it in found:
        margin = (f"{it.name:<{width}}  {local(it.began):%H:%M}  ", "cyan")
        if it.kind == "sitting":
            yield [margin, (it.date, "bold")]
        else:
            indent = "  " if it.kind == "scene" else "    "
            yield [
                margin,
                (indent + it.title, ""),
                (f" ({it.outcome})" if it.outcome else "", "dim"),
            ]


def timeline(
    game: GameArgument,
    /,
    *chapter: ChapterWords,
    who: _Who = None,
    kind: _Kind = None,
    round: int | None = None,
    last: int | None = None,
    times: bool = False,
    undone: bool = False,
    abandoned: bool = False,
    part: PartOptions = WHOLE,
    common: Common = DEFAULTS,
) -> None:
    """Tell the game in plain sentences.

    Args:
        round: Only this round, of every encounter.
        last: Only the last so many records.
        times: Show the date and the time of day.
        undone: Also show what was taken back.
        abandoned: Show only what was taken back, line by line.
    """
    which = part.which(chapter)
    with opened(game) as session:
        if not abandoned:
            entries = session.timeline(
                undone=undone, last=last, who=who, kind=kind, round=round, seat=common.seat, **which
            )
            lines = _timed_lines(entries) if times else story_lines(entries)
            common.show(entries, lambda _: say_prose(lines) if entries else say("Nothing matches."))
        elif {who, kind, round, last} == {None} and is_whole(which):
            common.show(session.abandoned(seat=common.seat), _draw_abandoned)
        else:
            raise NotUnderstood("--abandoned takes no filter. To filter those too, use --undone.")


def _timed_lines(entries: Sequence[TimelineEntry]) -> Iterator[list[Span]]:
    for date, that_day in groupby(entries, lambda it: day(it.time)):
        yield [("", ""), (date, "bold")]
        for entry in that_day:
            clock = f"{local(entry.time):%H:%M}"
            for (number, style), *rest in story_lines([entry]):
                yield [(f"{clock:<6}{number}", style), *rest]
                clock = ""


def _draw_abandoned(lines: Sequence[AbandonedLine]) -> None:
    for line in lines:
        say(line.text, "bold")
        draw_story(line.entries)
    if not lines:
        say("Nothing has been taken back.")


def recap(
    game: GameArgument,
    /,
    *chapter: ChapterWords,
    blow_by_blow: bool = False,
    secrets: bool = False,
    part: PartOptions = WHOLE,
    common: Common = DEFAULTS,
) -> None:
    """Write the story so far as Markdown, fit to hand to the players.

    Args:
        blow_by_blow: Tell every action, round by round.
        secrets: Put in what only the GM knows.
    """
    with opened(game) as session:
        text = session.recap(
            blow_by_blow=blow_by_blow, secrets=secrets, seat=common.seat, **part.which(chapter)
        )
    lines = ([("", ""), (it, "")] for it in text.splitlines())
    common.show({"markdown": text}, lambda _: say_prose(lines))


def search(
    game: GameArgument,
    /,
    *words: str,
    who: _Who = None,
    kind: _Kind = None,
    every: Annotated[bool, Parameter(name="--all")] = False,
    part: PartOptions = WHOLE,
    common: Common = DEFAULTS,
) -> None:
    """Find the sentences that hold all of these words.

    Args:
        words: Words or their beginnings, names, or a kind such as deaths.
        every: Show every one, however many.
    """
    with opened(game) as session:
        hits = session.search(" ".join(words), who=who, kind=kind, seat=common.seat, **part.which())
    common.show(hits, lambda _: _draw_hits(hits, every))


def _draw_hits(hits: Sequence[Hit], every: bool) -> None:
    groups = digest(hits, every)
    for group in groups:
        say_lines([[(group.hits[0].where, "bold"), (f"  [{group.hits[0].chapter}]", "dim")]])
        say_prose(
            [
                (f"{it.record:>4}  ", "cyan"),
                (it.text, ""),
                ("  [secret]" if it.secret else "", "dim"),
            ]
            for it in group.hits
        )
        if group.more:
            say(f"      and {group.more:,} more", "dim")
    if not hits:
        say("No sentence holds all of that.")
        return
    cut = " --all shows every one." if sum(len(it.hits) for it in groups) < len(hits) else ""
    found = counted(len(hits), "sentence")
    say(f"{found}.{cut} `replay --at {hits[0].record}` goes to the first.", "dim")
