"""What the link needs of the daemon and its station."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from firmware_host.journal.journal import Journal
from firmware_host.table.reports import Network, StationReport

Answer = TypeVar("Answer")


class Station(Protocol):
    @property
    def journal(self) -> Journal: ...

    def report(self) -> StationReport: ...

    def set_network(self, network: Network, /) -> None: ...

    def absorb(self, character_ids: set[str], /) -> None: ...


class Hardware(Protocol):
    press_under_way: bool

    @property
    def settled(self) -> bool: ...


class Daemon(Protocol):
    @property
    def hardware(self) -> Hardware: ...

    @property
    def has_work(self) -> bool: ...

    def ask(self, question: Callable[[Station], Answer], /) -> Future[Answer]: ...

    def on_commit(self, callback: Callable[[], None], /) -> None: ...

    def clock(self) -> float: ...
