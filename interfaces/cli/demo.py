"""`radlog demo`: a short story of what radlog is for."""

import io
import shlex
import shutil
import sys
import tempfile
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from itertools import count
from pathlib import Path

from ...domain.dice import DiceRolled
from ...session import Result, Session
from ...session.files import file_errors
from .common import DEFAULTS, Common
from .drawing import draw_story, glance_lines
from .output import print_json, say, say_lines
from .proving import draw_verification
from .replaying import draw_frames

_SEED = "wasteland"


def demo(*, out: Path | None = None, common: Common = DEFAULTS) -> None:
    """Play, undo, replay and verify a game.

    Args:
        out: The folder to keep the game in; by default a temporary one.
    """
    path = _free_name(out or Path(tempfile.mkdtemp(prefix="radlog-")))
    with _silence(common.json):
        _play(path)
        _replay(path)
        _prove(path)
        _what_next(path)
    if common.json:
        with Session.open(path) as session:
            status = session.status()
            print_json({"game": str(path), "digest": status.digest, "head": status.head})


def _silence(wanted: bool) -> AbstractContextManager[object]:
    return redirect_stdout(io.StringIO()) if wanted else nullcontext()


def _free_name(folder: Path) -> Path:
    with file_errors(folder, "create"):
        folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"demo{f'-{n}' if n > 1 else ''}.radlog" for n in count(1))
    return next(path for path in names if not path.exists())


def _chapter(title: str, text: str) -> None:
    say()
    say(title, "bold yellow")
    say(text)


def _type(session: Session, text: str) -> Result:
    say(f"gm> {text}", "bold")
    result = session.do(text)
    draw_story(result.story)
    return result


def _die(result: Result) -> int:
    return next(event.faces[0] for event in result.events if isinstance(event, DiceRolled))


def _play(path: Path) -> None:
    with Session.new(path, scenario="reference-fight", seed=_SEED) as session:
        _chapter("1. A fight", "Four wastelanders meet four thugs. A roll below 12 succeeds.")
        say_lines(glance_lines(session.sheets()))
        first = _type(session, "attack thug 1")

        _chapter("2. Undo", "That was meant for another thug. Take it back, and try again.")
        _type(session, "undo")
        again = _type(session, "attack thug 2")
        say(
            f"The d20 showed {_die(first)} before and {_die(again)} now: undo cannot fish for dice."
        )
        say("Agents play out the rest of the fight. It ends like this:")
        draw_story(session.auto().story[-1:])


def _replay(path: Path) -> None:
    _chapter("3. Replay", "The game is closed and opened again. Here are its first blows.")
    with Session.open(path) as session:
        frames = session.replay()
        start = next(step for step, it in enumerate(frames) if it.entry.kind == "action")
        draw_frames(frames[start : start + 4], frames[start - 1])


def _prove(path: Path) -> None:
    _chapter(
        "4. Was that roll rigged?",
        "The log committed to a secret key before any die fell. Reveal it, and anybody can check.",
    )
    with Session.open(path) as session:
        _type(session, "reveal")
        draw_verification(session.verify())


def _what_next(path: Path) -> None:
    _chapter("5. Your turn", "The game is saved. Try any of these:")
    game = shlex.quote(str(path))
    for command in (
        f"replay {game}",
        f"timeline {game}",
        "new mine.radlog --scenario reference-fight",
        "play mine.radlog",
        "playtest reference-fight --runs 1000",
    ):
        say(f"  {_program()} {command}", "cyan")


def _program() -> str:
    """How to call this radlog: `make demo` leaves it off the PATH."""
    return "radlog" if shutil.which("radlog") else shlex.quote(sys.argv[0])
