"""Slow work on a thread of its own, so that no key and no watchdog waits for a USB stick."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from firmware_host.errors import UserError, log_a_fault

Result = TypeVar("Result")


class Failure(Struct, frozen=True):
    """`text` names the cause and the cure."""

    text: str


class Job(Generic[Result]):
    """`outcome` is None until the work has ended. A stick that hangs cannot hold up an exit."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self.outcome: Result | Failure | None = None
        self._thread = threading.Thread(target=self._do, args=(work,), name="upkeep", daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _do(self, work: Callable[[], Result]) -> None:
        try:
            self.outcome = work()
        except UserError as error:
            self.outcome = Failure(str(error))
        except OSError as error:
            self.outcome = Failure(f"{error.strerror or error}. Try again.")
        except Exception as error:
            log_a_fault(error)
            self.outcome = Failure("A fault in the station. Its log says where.")
