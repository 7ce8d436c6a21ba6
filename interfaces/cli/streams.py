"""The standard streams of the process, which may be pipes, files on a full disk, or closed."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import cast

REFUSED = 2
CUT_SHORT = 3
INTERRUPTED = 130


class OutputFailed(Exception):
    """Standard output takes no more. It is no OSError, so that it is never blamed on a file."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error.strerror)
        # Windows reports a pipe that nobody reads as an invalid argument.
        self.reader_left = error.errno in (errno.EPIPE, errno.EINVAL)


class _Output(io.TextIOWrapper):
    def write(self, text: str, /) -> int:
        try:
            return super().write(text)
        except OSError as error:
            raise OutputFailed(error) from None

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            raise OutputFailed(error) from None


def set_up_streams() -> None:
    """A file or a pipe is UTF-8. A terminal that cannot show a name gets an escape."""
    given, out = (cast(io.TextIOWrapper | None, it) for it in (sys.stdin, sys.stdout))
    if given and not given.isatty():
        given.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    if out:
        encoding = out.encoding if out.isatty() else "utf-8"
        by_line = out.line_buffering or out.write_through
        sys.stdout = _Output(out.buffer, encoding, "backslashreplace", line_buffering=by_line)
    # Python leaves None in the place of a stream that was closed before it started.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def discard_output() -> None:
    """Keep Python's last flush from failing in the same way."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def last_words(message: str, cause: BaseException) -> None:
    with suppress(OSError):
        print(message, *getattr(cause, "__notes__", ()), file=sys.stderr)
