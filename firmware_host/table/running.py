"""A table at work, as the threads that do not own it know it."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from firmware_host.event.folder import Event
from firmware_host.table.table import Table
from firmware_host.table.upkeep.upkeep import Upkeep

_Result = TypeVar("_Result")


class Running(Protocol):
    event: Event
    clock: Callable[[], float]
    upkeep: Upkeep

    def ask(self, question: Callable[[Table], _Result]) -> "Future[_Result]":
        """The answer, or the exception, comes back through the future."""
