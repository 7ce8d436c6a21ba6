"""Structured diagnostics, on the standard logger named `radlog`. docs/api.md lists the events.

Facts are numbers, kinds and ids. They are never a key, a token, or the text of a command or a
refusal, any of which may be a secret.
"""

import logging
from collections.abc import Generator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING

from ..domain.refusal import Refused

if TYPE_CHECKING:
    from structlog.stdlib import BoundLogger

_logger = logging.getLogger("radlog")
_bound: ContextVar[Mapping[str, object]] = ContextVar("radlog", default=MappingProxyType({}))
_held: ContextVar[list[str] | None] = ContextVar("radlog.warnings", default=None)


@contextmanager
def about(**facts: object) -> Generator[None]:
    """Add these facts to every event that this thread logs meanwhile."""
    before = _bound.set({**_bound.get(), **facts})
    try:
        yield
    finally:
        _bound.reset(before)


def report(event: str, **facts: object) -> None:
    _log(logging.INFO, event, facts)


def warn(message: str, **facts: object) -> None:
    """Python prints a warning on stderr even if nobody has set up logging."""
    if (held := _held.get()) is None:
        _log(logging.WARNING, message, facts)
    else:
        held.append(message)


@contextmanager
def warning_unless_refused_alike() -> Generator[None]:
    """Hold warnings back to the end, and drop one that a refusal is about to repeat."""
    held: list[str] = []
    before = _held.set(held)
    try:
        yield
    except Refused as refusal:
        held = [it for it in held if it != str(refusal)]
        raise
    finally:
        _held.reset(before)
        for message in held:
            warn(message)


def _log(level: int, event: str, facts: Mapping[str, object]) -> None:
    if _logger.isEnabledFor(level):
        _structured().bind(**_bound.get()).log(level, event, **facts)


@cache
def _structured() -> "BoundLogger":
    """structlog is slow to import, so that waits until somebody listens."""
    import structlog

    # It is built by hand, so that a host's own set-up of structlog is neither read nor changed.
    return structlog.stdlib.BoundLogger(_logger, [structlog.stdlib.render_to_log_kwargs], {})


def log_to_stderr(as_json: bool) -> None:
    """This serves the command line's --verbose and --log-json."""
    import structlog

    if as_json:
        render = structlog.processors.JSONRenderer()
    else:
        # Quoted values cannot carry a player's control characters to the terminal.
        render = structlog.dev.ConsoleRenderer(colors=False, repr_native_str=True)
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=render,
            foreign_pre_chain=[
                structlog.stdlib.ExtraAdder(),
                structlog.stdlib.add_log_level,
                structlog.processors.TimeStamper("iso"),
            ],
        )
    )
    _logger.handlers = [handler]
    _logger.setLevel(logging.INFO)
