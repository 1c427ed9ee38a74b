"""Which seats are testing their screens and keys."""

from collections.abc import Iterable

from firmware_host.table.seat import Seat

IDLE_SECONDS = 30


class SeatsUnderTest:
    """It ends at all of them together. A seat that changes hands drops out."""

    def __init__(self) -> None:
        self._holders: dict[Seat, str | None] = {}
        self._began = 0.0

    def __bool__(self) -> bool:
        return bool(self._holders)

    def __contains__(self, seat: Seat) -> bool:
        return seat in self._holders and self._holders[seat] == seat.holder

    def begin(self, seats: Iterable[Seat], now: float) -> None:
        self._holders, self._began = {seat: seat.holder for seat in seats}, now

    def end(self) -> None:
        self._holders = {}

    def tick(self, now: float) -> None:
        self._holders = {seat: seat.holder for seat in self._holders if seat in self}
        if now - max([self._began, *(seat.touched_at for seat in self._holders)]) >= IDLE_SECONDS:
            self.end()
