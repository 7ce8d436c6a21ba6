"""Importing what is not always there: a user's own code, and radlog's optional extras."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from ..domain.refusal import NotUnderstood, Refused


class MissingExtra(Refused, ImportError):
    """An optional part of radlog is not installed."""


def need(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        how = f'In a checkout of radlog: pip install ".[{extra}]"'
        raise MissingExtra(f"{purpose} needs the extra [{extra}]. {how}") from None


def load(name: str) -> Any:
    """What `module:attribute` names. The current folder is searched too."""
    module, _, attribute = name.partition(":")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return getattr(import_module(module.removesuffix(".py")), attribute)
    except Exception as error:
        raise NotUnderstood(f"Cannot load {name}: {type(error).__name__}: {error}") from None
