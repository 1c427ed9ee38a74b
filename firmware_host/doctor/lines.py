"""Sees which lines are joined to which, assuming nothing about where a panel's wires went."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any

from firmware_host.devices.i2c import I2c
from firmware_host.devices.station_file import HIGHEST_PIN, UART_PINS, Address, StationFile
from firmware_host.devices.wiring import Wiring

GROUND = -1
FIRST_FREE_PIN = 4  # Those below belong to the two I2C buses.

Contact = frozenset[int]
"""Two lines that are joined. One may be GROUND."""


class Lines(ABC):
    drivable: tuple[int, ...]

    @abstractmethod
    def name(self, line: int) -> str: ...

    @abstractmethod
    def low(self, driven: int | None) -> set[int]:
        """The lines that read low while this one is pulled low."""

    def contacts(self) -> set[Contact]:
        grounded = self.low(None)
        found = {frozenset((GROUND, line)) for line in grounded}
        for driven in self.drivable:
            found |= {frozenset((driven, line)) for line in self.low(driven) - grounded - {driven}}
        return found


class ExpanderLines(Lines):
    drivable = tuple(range(8))

    def __init__(self, i2c: I2c, address: Address) -> None:
        self._i2c = i2c
        self._address = address

    def name(self, line: int) -> str:
        return f"P{line}"

    def low(self, driven: int | None) -> set[int]:
        self._i2c.write(self._address, bytes((0xFF if driven is None else 0xFF ^ 1 << driven,)))
        levels = self._i2c.read(self._address)
        return {line for line in self.drivable if not levels >> line & 1}


class HeaderLines(Lines):
    """Unused pins are watched for a wire that missed its own, but never driven."""

    def __init__(self, layout: StationFile, wiring: Wiring) -> None:
        direct = [seat for seat in layout.seats if not seat.expander]
        self.drivable = tuple(line for seat in direct for line in seat.rows + seat.columns)
        self._pins: dict[int, Any] = {line: wiring.pin(line) for line in self.drivable}
        factory = self._pins[self.drivable[0]].factory
        for spare in set(range(FIRST_FREE_PIN, HIGHEST_PIN + 1)) - {*layout.pins, *UART_PINS}:
            # The kernel may hold it. lgpio's error has no narrower class.
            with suppress(Exception):
                self._pins[spare] = factory.pin(spare)
        for pin in self._pins.values():
            pin.input_with_pull("up")

    def name(self, line: int) -> str:
        return f"pin {self._pins[line].info.number} (GPIO {line})"

    def low(self, driven: int | None) -> set[int]:
        if driven is not None:
            self._pins[driven].output_with_state(False)
        try:
            return {line for line, pin in self._pins.items() if not pin.state}
        finally:
            if driven is not None:
                self._pins[driven].input_with_pull("up")
