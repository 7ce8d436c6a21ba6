"""Stopping at Ctrl-C between two actions, and never in the middle of saving one."""

import signal
from collections.abc import Callable, Generator
from contextlib import contextmanager
from threading import current_thread, main_thread


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a command after it had written the records `played`. They stand."""

    def __init__(self, message: str, played: tuple[int, ...]) -> None:
        super().__init__(message)
        self.played = played


@contextmanager
def ctrl_c_held() -> Generator[Callable[[], bool]]:
    """Put a first Ctrl-C off to the end of the block, which can ask whether one is waiting.

    A second one acts at once. A host that handles the signal itself is left alone.
    """
    usual = signal.default_int_handler
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is not usual:
        yield lambda: False
        return

    def pressed() -> bool:
        return signal.getsignal(signal.SIGINT) is usual

    def press(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, press)
    try:
        yield pressed
    finally:
        if signal.signal(signal.SIGINT, usual) is usual:
            raise KeyboardInterrupt
