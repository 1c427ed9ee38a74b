"""A panel's rows and columns, on the Pi's pins or on a PCF8574."""

from collections.abc import Sequence
from itertools import combinations

from firmware_host.devices.i2c import Expander, I2c
from firmware_host.devices.station_file import Seat
from firmware_host.devices.wiring import Port, Wiring

Crossing = tuple[int, int]
"""A key's row and column."""


class KeyLines:
    """`rows` and `columns` are the numbers of the port's bits."""

    def __init__(self, port: Port, rows: Sequence[int], columns: Sequence[int]) -> None:
        self._port = port
        self._rows = tuple(rows)
        self._columns = tuple(columns)
        self._resting_on_rows = True
        self._pulled: tuple[int, ...] | None = None
        self._pulled_bits = 0

    def closed(self) -> list[Crossing]:
        """One read if no key is down. A lone key takes a write and a read more."""
        if self._resting_on_rows:
            columns = self._following(self._rows, self._columns)
            if not (columns and self._rows):
                return [(0, column) for column in columns]
            rows = self._following(self._columns, self._rows)
        else:
            rows = self._following(self._columns, self._rows)
            if not rows:
                return []
            columns = self._following(self._rows, self._columns)
        if len(rows) == len(columns) == 1:
            # The lines stay as they are, since either side can be the one that is watched.
            self._resting_on_rows = not self._resting_on_rows
            return [(rows[0], columns[0])]
        self._resting_on_rows = True
        # In a keypad with diodes, no row follows a column.
        return [
            (row, column)
            for row in rows or range(len(self._rows))
            for column in self._following((self._rows[row],), self._columns)
        ]

    def release(self) -> None:
        self._following((), ())

    def _following(self, pulled: tuple[int, ...], watched: tuple[int, ...]) -> list[int]:
        """Pulls some lines low, lets the others float, and says which of those watched follow."""
        if pulled != self._pulled:
            self._pulled, self._pulled_bits = None, sum(1 << bit for bit in pulled)
            self._port.write(0xFF ^ self._pulled_bits)
            self._pulled = pulled
        levels = self._port.read()
        if levels & self._pulled_bits:
            # A line that should be low is high, so an expander has lost power and its setting.
            self._pulled = None
        return [index for index, bit in enumerate(watched) if not levels >> bit & 1]


def may_hold_a_ghost(closed: list[Crossing]) -> bool:
    """Three corners of a rectangle look like all four."""
    return any(
        row != other_row
        and column != other_column
        and {(row, other_column), (other_row, column)} <= set(closed)
        for (row, column), (other_row, other_column) in combinations(closed, 2)
    )


def key_lines(seat: Seat, wiring: Wiring, i2c: I2c) -> KeyLines:
    if seat.expander:
        return KeyLines(Expander(i2c, seat.expander), seat.rows, seat.columns)
    bits, rows = range(len(seat.lines)), len(seat.rows)
    return KeyLines(wiring.port(seat.lines), bits[:rows], bits[rows:])
