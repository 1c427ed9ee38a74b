"""A panel's rows and columns, on the Pi's pins or on a PCF8574."""

from collections.abc import Sequence

from firmware_host.devices.i2c import Expander, I2c
from firmware_host.devices.station_file import Seat
from firmware_host.devices.wiring import Port, Wiring


class KeyLines:
    """`rows` and `columns` are the numbers of the port's bits."""

    def __init__(self, port: Port, rows: Sequence[int], columns: Sequence[int]) -> None:
        self._port = port
        self._rows = rows
        self._columns = columns
        self._low_rows: tuple[int, ...] | None = None
        self._pulled = 0

    def low_columns(self, low_rows: tuple[int, ...]) -> list[int]:
        """Pulls these rows low, lets the others float, and says which columns follow."""
        if low_rows != self._low_rows:
            self._low_rows = None
            self._pulled = sum(1 << self._rows[row] for row in low_rows)
            self._port.write(0xFF ^ self._pulled)
            self._low_rows = low_rows
        levels = self._port.read()
        if levels & self._pulled:
            # A row that should be low is high, so an expander has lost power and its setting.
            self._low_rows = None
        return [column for column, bit in enumerate(self._columns) if not levels >> bit & 1]


def key_lines(seat: Seat, wiring: Wiring, i2c: I2c) -> KeyLines:
    if seat.expander:
        return KeyLines(Expander(i2c, seat.expander), seat.rows, seat.columns)
    bits, rows = range(len(seat.lines)), len(seat.rows)
    return KeyLines(wiring.port(seat.lines), bits[:rows], bits[rows:])
