"""The `radlog` command. Exit status: 0 done, 1 a check failed, 2 refused."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from cyclopts import App, CycloptsError, Group, Parameter

from ...domain.refusal import Refused
from .output import complain

# Each command's module is imported only when it is called, so that one command starts quickly.
_COMMANDS = {
    "Begin": ("demo:demo", "games:scenarios", "games:new"),
    "Play": (
        "serving:serve",
        "prompt:play",
        "playing:do",
        "playing:options",
        "playing:auto",
        "playing:undo",
        "playing:redo",
    ),
    "Revise": ("revising:amend", "revising:fork"),
    "Look": (
        "looking:status",
        "looking:sheet",
        "looking:timeline",
        "looking:why",
        "looking:recap",
        "replaying:replay",
    ),
    "Prove": ("proving:audit", "proving:reveal", "proving:verify"),
    "Keep": ("games:export", "games:import_", "games:backup", "games:recover"),
    "Dice": ("dice:roll", "dice:odds"),
    "Playtest": ("playtesting:playtest", "playtesting:compare", "playtesting:tune", "agents:mcp"),
}
_FLAGS = ("--json", "--verbose", "--log-json")


def _version() -> str:
    from importlib.metadata import version

    return version("radlog")


def _app(called: str) -> App:
    app = App(
        name="radlog",
        help="Replay, undo, audit and playtest tabletop games. Start with: radlog demo",
        help_format="plaintext",
        version=_version,
        default_parameter=Parameter(negative=()),
    )
    groups = [Group(title, sort_key=order) for order, title in enumerate(_COMMANDS)]
    places = {
        function.strip("_"): (module, function, group)
        for group, targets in zip(groups, _COMMANDS.values(), strict=True)
        for module, function in (target.split(":") for target in targets)
    }
    for name in [called] if called in places else places:
        module, function, group = places[name]
        app.command(getattr(import_module(f".{module}", __name__), function), name, group=group)
    return app


def _command_first(words: list[str]) -> list[str]:
    """The options that every command shares may also come before its name."""
    at = 0
    while at < len(words) and words[at] in (*_FLAGS, "--as"):
        at += 1 if words[at] in _FLAGS else 2
    return [*words[at : at + 1], *words[:at], *words[at + 1 :]]


def main(words: Sequence[str] | None = None) -> int:
    words = _command_first(list(sys.argv[1:] if words is None else words))
    try:
        status = _app(words[0] if words else "")(
            words,
            exit_on_error=False,
            print_error=False,
            result_action="return_value",
        )
        sys.stdout.flush()
    except (Refused, CycloptsError) as refusal:
        complain(refusal)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status or 0
