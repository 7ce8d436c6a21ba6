"""The installed rulesets. The built-in ones register as any plug-in does."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ..domain.refusal import NotUnderstood
from ..domain.ruleset import Ruleset
from ..domain.text.names import listed, plain


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="radlog.rulesets")}


def ruleset_ids() -> list[str]:
    return sorted(_installed())


@cache
def ruleset(id: str) -> Ruleset:
    """Only an installed ruleset is ever imported, whatever a stranger's file may name."""
    for name, point in _installed().items():
        if plain(name) == plain(id):
            return point.load()
    raise NotUnderstood(f"The ruleset {id!r} is not installed. There is {listed(ruleset_ids())}.")
