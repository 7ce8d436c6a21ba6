"""The `radlog` command. docs/playing.md lists its exit statuses."""

import sys
from collections.abc import Sequence

from .streams import CUT_SHORT, INTERRUPTED, OutputFailed, discard_output, last_words


def main(words: Sequence[str] | None = None) -> int:
    status = 0
    try:
        # Importing takes a moment, in which Ctrl-C may come too.
        from .commands import run

        status = run(sys.argv[1:] if words is None else words)
        sys.stdout.flush()
    except KeyboardInterrupt as interrupt:
        try:
            sys.stdout.flush()
        except OutputFailed:
            discard_output()
        last_words(str(interrupt) or "Stopped.", interrupt)
        return INTERRUPTED
    except OutputFailed as failure:
        discard_output()
        # A reader such as `head` may have had enough, which matters only if work was left undone.
        if failure.reader_left and not hasattr(failure, "__notes__"):
            return status
        last_words(f"Cannot print: {failure}. Whatever was played is saved.", failure)
        return CUT_SHORT
    return status
