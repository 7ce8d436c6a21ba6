"""The `radlog` process. `cli.main` is the same command for callers that have a process already."""

import gc
import io
import sys
from typing import cast

# Start-up makes many objects and no garbage, and a long game's records hold no cycles.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def start() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # A file or a pipe gets UTF-8. A terminal that cannot show a name gets an escape.
    out = cast(io.TextIOWrapper, sys.stdout)
    out.reconfigure(encoding=None if out.isatty() else "utf-8", errors="backslashreplace")
    from .cli import main

    status = main()
    # Spares the interpreter a last walk over everything as it exits.
    gc.freeze()
    return status
