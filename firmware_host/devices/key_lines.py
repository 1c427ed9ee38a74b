"""The two ways to wire a panel's rows and columns: to the Pi's pins, or to a PCF8574."""

from collections.abc import Collection
from typing import Protocol

from firmware_host.devices.i2c import I2c
from firmware_host.devices.station_file import Address, Seat
from firmware_host.devices.wiring import Wiring


class KeyLines(Protocol):
    def low_columns(self, low_rows: tuple[int, ...]) -> list[int]:
        """Pulls these rows low, lets the others float, and says which columns follow."""


def key_lines(seat: Seat, wiring: Wiring, i2c: I2c) -> KeyLines:
    return ExpanderLines(seat, seat.expander, i2c) if seat.expander else PinLines(seat, wiring)


class PinLines:
    """No row is ever driven high: two keys down would short it to a low one."""

    def __init__(self, seat: Seat, wiring: Wiring) -> None:
        self._rows = [wiring.pin(number) for number in seat.rows]
        self._columns = [wiring.pin(number) for number in seat.columns]
        self._low_rows: Collection[int] = ()
        for pin in self._rows + self._columns:
            pin.input_with_pull("up")

    def low_columns(self, low_rows: tuple[int, ...]) -> list[int]:
        if low_rows != self._low_rows:
            for row, pin in enumerate(self._rows):
                if row in low_rows and row not in self._low_rows:
                    pin.output_with_state(False)
                elif row in self._low_rows and row not in low_rows:
                    pin.input_with_pull("up")
            self._low_rows = low_rows
        return [column for column, pin in enumerate(self._columns) if not pin.state]


class ExpanderLines:
    """A PCF8574 pin written 1 is an input with a weak pull-up; written 0, it sinks current."""

    def __init__(self, seat: Seat, address: Address, i2c: I2c) -> None:
        self._seat = seat
        self._address = address
        self._i2c = i2c
        self._low_rows: tuple[int, ...] | None = None
        self._written = 0xFF

    def low_columns(self, low_rows: tuple[int, ...]) -> list[int]:
        if low_rows != self._low_rows:
            self._low_rows = None
            self._written = 0xFF ^ sum(1 << self._seat.rows[row] for row in low_rows)
            self._i2c.write(self._address, bytes((self._written,)))
            self._low_rows = low_rows
        levels = self._i2c.read(self._address)
        if levels == self._written:
            return []
        if levels & ~self._written:
            # A row that should be low is high, so the chip has lost power and its setting.
            self._low_rows = None
        return [column for column, bit in enumerate(self._seat.columns) if not levels >> bit & 1]
