"""Every command of `radlog`, and running one from its words."""

from collections.abc import Sequence
from importlib import import_module

from cyclopts import App, CycloptsError, Group, Parameter

from ...domain.refusal import Refused
from .output import complain
from .streams import CUT_SHORT, REFUSED

# Each command's module is imported only when it is called, so that one command starts quickly.
_COMMANDS = {
    "Begin": ("demo:demo", "games:scenarios", "games:new"),
    "Play": (
        "serving:serve",
        "prompt:play",
        "playing:do",
        "playing:options",
        "auto:auto",
        "playing:undo",
        "playing:redo",
    ),
    "Journal": ("journal:journal", "journal:handout", "journal:whispers"),
    "Revise": ("amending:amend", "amending:fork"),
    "Look": ("looking:status", "looking:sheet", "looking:why"),
    "Look back": (
        "looking_back:chapters",
        "looking_back:timeline",
        "looking_back:recap",
        "looking_back:search",
        "stats:stats",
        "replaying:replay",
    ),
    "Prove": ("proving:audit", "proving:reveal", "proving:verify"),
    "Keep": (
        "game_files:party",
        "game_files:export",
        "game_files:import_",
        "game_files:backup",
        "game_files:recover",
    ),
    "Dice": ("dice:roll", "dice:odds"),
    "Playtest": (
        "playtesting:playtest",
        "playtesting:compare",
        "playtesting:tune",
        "explaining:explain",
        "training:train",
        "scoring:score",
        "mcp:mcp",
    ),
}
_FLAGS = ("--json", "--verbose", "--log-json")


def _version() -> str:
    from importlib.metadata import version

    return version("radlog")


def app_for(called: str) -> App:
    app = App(
        name="radlog",
        help="Replay, undo, audit and playtest tabletop games. Start with: radlog demo",
        help_format="plaintext",
        version=_version,
        suppress_keyboard_interrupt=False,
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
        app.command(getattr(import_module(f".{module}", __package__), function), name, group=group)
    return app


def _command_first(words: list[str]) -> list[str]:
    """The options that every command shares may also come before its name."""
    at = 0
    while at < len(words) and words[at] in (*_FLAGS, "--as"):
        at += 1 if words[at] in _FLAGS else 2
    return [*words[at : at + 1], *words[:at], *words[at + 1 :]]


def run(words: Sequence[str]) -> int:
    """Give the exit status. A refusal is printed, and not raised."""
    words = _command_first([*words])
    app = app_for(words[0] if words else "")
    try:
        status = app(words, exit_on_error=False, print_error=False, result_action="return_value")
    except (Refused, CycloptsError) as refusal:
        complain(refusal)
        return CUT_SHORT if isinstance(refusal, Refused) and refusal.played else REFUSED
    return status or 0
