"""Shows in the terminal how far long work has come, and lets Ctrl-C stop it."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_QUIET_SECONDS = 2


def terminal_progress(doing: str) -> Callable[[int, int], None]:
    """A function to tell how many steps are done, of how many. Short work shows nothing."""
    due = monotonic() + _QUIET_SECONDS

    def advance(done: int, total: int) -> None:
        nonlocal due
        if (now := monotonic()) >= due:
            due = now + _QUIET_SECONDS
            end = "\r" if sys.stderr.isatty() else "\n"
            line = f"{doing}: {done * 100 // total}% (Ctrl-C stops)"
            print(line, end=end, file=sys.stderr, flush=True)

    return advance


@contextmanager
def one_interrupt() -> Iterator[None]:
    """A second Ctrl-C would cut short the ending of worker processes, and then none ever ends."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise KeyboardInterrupt

    earlier = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
