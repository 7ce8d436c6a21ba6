"""The `radlog` process. `cli.main` is the same command for callers that have a process already."""

import gc

from .cli import main
from .cli.streams import set_up_streams

# Start-up makes many objects and no garbage, and a long game's records hold no cycles.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def start() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    set_up_streams()
    status = main()
    # This spares the interpreter a last walk over everything as it exits.
    gc.freeze()
    return status
