"""Stepping through a game."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from cyclopts import Parameter

from ...domain.sheet import Sheet
from ...domain.text.seats import GM
from ...projections.parts import is_whole
from ...projections.replay import Frame
from ...session import NotUnderstood
from ...session.store.files import write_new
from .drawing import draw_story, glance_lines, story_lines
from .output import Span, console, print_json_list, say, say_prose, say_report
from .part_options import WHOLE, ChapterWords, PartOptions
from .shared_options import DEFAULTS, Common, GameArgument, opened

_KEYS = "Enter or →: on · ←: back · Home, End · q: leave"


def replay(
    game: GameArgument,
    /,
    *chapter: ChapterWords,
    at: int | None = None,
    undone: bool = False,
    html: str | None = None,
    secrets: bool = False,
    house: Annotated[str | None, Parameter(name="--with")] = None,
    part: PartOptions = WHOLE,
    common: Common = DEFAULTS,
) -> None:
    """Step through a game with the arrow keys. Into a pipe, print every step.

    Args:
        at: Begin at this record.
        undone: Also go through what was taken back.
        html: Write the replay to this new file, as one offline page of what players may see.
        secrets: Put the GM's secrets into that page too.
        house: A TOML file of house rules: show which outcomes they would have changed.
    """
    which = part.which(chapter)
    if house is not None and (undone or html is not None or at is not None or not is_whole(which)):
        raise NotUnderstood("--with plays the whole game, so it takes no other option or chapter.")
    with opened(game) as session:
        if house is not None:
            preview = session.replay_with(house, seat=common.seat)
            common.show(preview, lambda _: say_report(preview.lines))
            return
        if html is not None:
            from ..web.replay import offline_page

            # A player's page is their own, and holds what was whispered to them.
            reader, seat = session.reader_for(common.seat, secrets), session.seat(common.seat)
            reader = reader if seat == GM else seat
            _write_page(offline_page(session, reader, undone, at, which), html, secrets, common)
            return
        frames = session.replay(undone=undone, seat=common.seat, **which)
        step = 0 if at is None else frames.step_of(at)
        if common.json:
            print_json_list(frames.from_step(step))
        elif not frames:
            say("Nothing was played then.")
        elif sys.stdin.isatty() and sys.stdout.isatty():
            _step_through(frames, step)
        else:
            say_prose(frame_lines(frames.from_step(step)))


def _write_page(page: str, path: str, secrets: bool, common: Common) -> None:
    write_new(path, page.encode())
    holds = "the GM's secrets" if secrets else "only what players may see"
    common.show({"file": path, "secrets": secrets}, lambda _: say(f"Wrote {path}, with {holds}."))


def frame_lines(frames: Iterable[Frame], before: Sequence[Sheet] = ()) -> Iterator[list[Span]]:
    """Each step, and under it whoever it changed."""
    for frame in frames:
        yield from story_lines([frame.entry])
        was = {it.name: (it.gauges, it.conditions) for it in before}
        changed = [it for it in frame.sheets if was.get(it.name) != (it.gauges, it.conditions)]
        yield from glance_lines(changed)
        before = frame.sheets


def _step_through(frames: Sequence[Frame], step: int) -> None:
    last = len(frames) - 1
    moves = {"right": 1, "enter": 1, " ": 1, "left": -1, "home": -last, "end": last}
    while True:
        console().clear()
        say(f"Step {step + 1} of {last + 1}   {_KEYS}", "reverse")
        say_prose(glance_lines(frames[step].sheets))
        say()
        draw_story([frames[step].entry])
        key = _next_key([*moves, "q", "escape", "c-c", "c-d"])
        if key not in moves:
            return
        step = min(max(step + moves[key], 0), last)


def _next_key(keys: Iterable[str]) -> str:
    from prompt_toolkit import Application
    from prompt_toolkit.key_binding import KeyBindings
    from prompt_toolkit.layout import Layout, Window

    bindings = KeyBindings()
    app = Application[str](Layout(Window(height=0)), key_bindings=bindings)

    def bind(key: str) -> None:
        def pressed(_: object) -> None:
            app.exit(result=key)

        bindings.add(key)(pressed)

    for key in keys:
        bind(key)
    return app.run()
