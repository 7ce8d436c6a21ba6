"""Diagnostics, on the standard logger named `radlog`. Never log a key, a token or a secret."""

import logging
from functools import cache
from typing import Any

_logger = logging.getLogger("radlog")


@cache
def _structured() -> Any:
    import structlog

    # Built by hand, so that a host's own structlog set-up is neither read nor changed.
    return structlog.stdlib.BoundLogger(_logger, [structlog.stdlib.render_to_log_kwargs], {})


def debug(event: str, **facts: object) -> None:
    if _logger.isEnabledFor(logging.DEBUG):
        _structured().debug(event, **facts)


def log_to_stderr(as_json: bool) -> None:
    """For the command line's --verbose and --log-json."""
    import structlog

    render = structlog.processors.JSONRenderer() if as_json else structlog.dev.ConsoleRenderer()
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
    _logger.setLevel(logging.DEBUG)
