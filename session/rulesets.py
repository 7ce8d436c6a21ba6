"""The installed rulesets. The built-in ones register as any plug-in does."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from .. import domain
from ..domain.refusal import NotUnderstood
from ..domain.ruleset import Ruleset
from ..domain.text.names import listed, plain

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@cache
def _installed() -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="radlog.rulesets")}


def _built_in(id: str) -> Ruleset | None:
    """Looking through every installed package would take a tenth of a command's time."""
    for folder in iter_modules(domain.__path__):
        if folder.ispkg and plain(folder.name) == plain(id):
            return getattr(import_module(f".{folder.name}", domain.__name__), "RULES", None)
    return None


def ruleset_ids() -> list[str]:
    return sorted(_installed())


@cache
def ruleset(id: str) -> Ruleset:
    """Only an installed ruleset is ever imported, whatever a stranger's file may name."""
    if found := _built_in(id):
        return found
    for name, point in _installed().items():
        if plain(name) == plain(id):
            return point.load()
    raise NotUnderstood(f"The ruleset {id!r} is not installed. There is {listed(ruleset_ids())}.")
