"""The keys that this computer has revealed, in any game.

A file cannot know what a copy of it has published since, least of all when the copy is put back
in its place. So each reveal leaves an empty file, named by the key's commitment, which is public.
"""

import os
from contextlib import suppress
from pathlib import Path

# An account with no folder of its own must still be able to play.
_NOWHERE_TO_KEEP_IT = (OSError, RuntimeError)


def note_spent(commitment: str) -> None:
    with suppress(*_NOWHERE_TO_KEEP_IT):
        _folder().mkdir(parents=True, exist_ok=True)
        (_folder() / commitment).touch()


def is_spent(commitment: str) -> bool:
    with suppress(*_NOWHERE_TO_KEEP_IT):
        return (_folder() / commitment).exists()
    return False


def _folder() -> Path:
    state = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(state or Path.home() / ".local" / "state", "radlog", "revealed")
