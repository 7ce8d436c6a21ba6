"""The caps on time and memory under which random input is tried."""

import re
import resource
import signal
import traceback
from contextlib import contextmanager
from pathlib import Path

SECONDS = 5
BYTES = 1_000_000_000


def _too_slow(*_):
    raise TimeoutError("past the cap on processor time")


@contextmanager
def capped(seconds=SECONDS):
    """Processor time, so that a busy machine fails nothing. The cap on memory stays in place."""
    if signal.getsignal(signal.SIGPROF) is not _too_slow:
        signal.signal(signal.SIGPROF, _too_slow)
        resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def summary(error):
    """What failures of one kind have in common, and what this one says."""
    frames = [it for it in traceback.extract_tb(error.__traceback__) if it.filename != __file__]
    place = "/".join(Path(frames[-1].filename).parts[-2:])
    gist = re.sub(r"\b[A-Z0-9][\w']*|'.*'", "", str(error)).split()[:7]
    alike = " ".join(gist) if isinstance(error, AssertionError) else type(error).__name__
    return f"{place}:{frames[-1].lineno} ({alike})", repr(error)[:300]
