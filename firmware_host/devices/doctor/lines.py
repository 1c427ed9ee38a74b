"""Sees which lines are joined to which, assuming nothing about where a panel's wires went."""

from abc import ABC, abstractmethod
from contextlib import suppress

from gpiozero.pins.pi import PiBoardInfo

from firmware_host.devices.i2c import Expander, I2c
from firmware_host.devices.station_file import HIGHEST_PIN, UART_PINS, Address, StationFile
from firmware_host.devices.wiring import Wiring

GROUND = -1
FIRST_FREE_PIN = 4  # Those below belong to the two I2C buses.
ANY_40_PIN_PI = 0x902120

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
        self._port = Expander(i2c, address)

    def name(self, line: int) -> str:
        return f"P{line}"

    def low(self, driven: int | None) -> set[int]:
        self._port.write(0xFF if driven is None else 0xFF ^ 1 << driven)
        levels = self._port.read()
        return {line for line in self.drivable if not levels >> line & 1}


class HeaderLines(Lines):
    """Unused pins are watched for a wire that missed its own, but never driven."""

    def __init__(self, layout: StationFile, wiring: Wiring) -> None:
        self._ports = {numbers: wiring.port(numbers) for numbers in layout.ports}
        self.drivable = tuple(line for numbers in layout.ports for line in numbers)
        for spare in set(range(FIRST_FREE_PIN, HIGHEST_PIN + 1)) - {*layout.pins, *UART_PINS}:
            # The kernel may hold it. lgpio's error has no narrower class.
            with suppress(Exception):
                self._ports[spare,] = wiring.port((spare,))

    def name(self, line: int) -> str:
        _header, pin = next(PiBoardInfo.from_revision(ANY_40_PIN_PI).find_pin(line))
        return f"pin {pin.number} (GPIO {line})"

    def low(self, driven: int | None) -> set[int]:
        self._pull_low(driven)
        try:
            levels = {numbers: port.read() for numbers, port in self._ports.items()}
        finally:
            self._pull_low(None)
        return {
            line
            for numbers, bits in levels.items()
            for bit, line in enumerate(numbers)
            if not bits >> bit & 1
        }

    def _pull_low(self, line: int | None) -> None:
        for numbers, port in self._ports.items():
            port.write(0xFF ^ 1 << numbers.index(line) if line in numbers else 0xFF)
