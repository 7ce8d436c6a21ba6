"""Stepping through a game."""

import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

from cyclopts import Parameter

from ...projections.replay import Frame
from ...session import NotUnderstood
from .common import DEFAULTS, Common, GameArgument, opened
from .drawing import draw_story, glance_lines
from .output import console, print_json, say, say_lines, say_report
from .serving import write_replay

_KEYS = "Enter or →: on · ←: back · Home, End · q: leave"


def replay(
    game: GameArgument,
    /,
    *,
    undone: bool = False,
    html: str | None = None,
    secrets: bool = False,
    house: Annotated[str | None, Parameter(name="--with")] = None,
    common: Common = DEFAULTS,
) -> None:
    """Step through a game with the arrow keys. Into a pipe, print every step.

    Args:
        undone: Also go through what was taken back.
        html: Write the replay to this new file, as one offline page of what players may see.
        secrets: Put the GM's secrets into that page too.
        house: A TOML file of house rules: show which outcomes they would have changed.
    """
    if house is not None and (undone or html is not None):
        raise NotUnderstood("--with goes with neither --undone nor --html.")
    with opened(game) as session:
        if house is not None:
            preview = session.replay_with(house, seat=common.seat)
            common.show(preview, lambda _: say_report(preview.lines))
            return
        if html is not None:
            write_replay(session, html, undone, secrets, common)
            return
        frames = session.replay(undone=undone, seat=common.seat)
        if common.json:
            print_json(list(frames))
        elif sys.stdin.isatty() and sys.stdout.isatty():
            _step_through(frames)
        else:
            draw_frames(frames)


def draw_frames(frames: Iterable[Frame], before: Frame | None = None) -> None:
    """Each step, and under it whoever it changed."""
    for frame in frames:
        draw_story([frame.entry])
        was = [(it.name, it.gauges, it.conditions) for it in before.sheets] if before else []
        changed = [it for it in frame.sheets if (it.name, it.gauges, it.conditions) not in was]
        say_lines(glance_lines(changed))
        before = frame


def _step_through(frames: Sequence[Frame]) -> None:
    step, last = 0, len(frames) - 1
    moves = {"right": 1, "enter": 1, " ": 1, "left": -1, "home": -last, "end": last}
    while True:
        console().clear()
        say(f"Step {step + 1} of {last + 1}   {_KEYS}", "reverse")
        say_lines(glance_lines(frames[step].sheets))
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
