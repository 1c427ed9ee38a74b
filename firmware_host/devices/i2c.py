"""The I2C bus as the drivers see it: any chip by its address, whichever channel it is on."""

import errno
from contextlib import suppress

from firmware_host.devices.station_file import Address, Multiplexer
from firmware_host.devices.wiring import Bus, Wiring

CHANNELS = 8
# Each try at a shorted channel can stop the bus for the kernel's timeout, a whole second.
TRIES_TO_SKIP = 30


class I2c:
    """Opens the bus at first use. Every failure is an OSError, and leaves the bus usable.

    A shorted cable jams the whole bus while its channel is open. With the clock line low, every
    transaction times out. With the data line low, a Pi sees every write acknowledged and reads
    zeros. `lost_writes` is set after a jam, for the caller to clear.
    """

    def __init__(self, wiring: Wiring, multiplexer: Multiplexer | None) -> None:
        self.lost_writes = False
        self._open = wiring.open_bus
        self._bus: Bus | None = None
        self._multiplexer = multiplexer.address.number if multiplexer else 0
        self._channel: int | None = None
        self._suspects: dict[int, int] = {}  # Channels to test on opening, after so many tries.
        self._reset = None
        if multiplexer and multiplexer.reset_pin is not None:
            self._reset = wiring.pin(multiplexer.reset_pin)
            self._pulse_reset()

    def write(self, address: Address, data: bytes) -> None:
        try:
            self._reach(address.channel).write(address.number, data)
        except OSError as error:
            self._recover(error)
            raise

    def read(self, address: Address) -> int:
        try:
            bus = self._reach(address.channel)
            byte = bus.read(address.number)
            if byte == 0 and self._channel is not None:
                self._test_channel(bus)
        except OSError as error:
            self._recover(error)
            raise
        return byte

    def close(self) -> None:
        if self._bus:
            with suppress(OSError):
                self._bus.close()
        self._bus = self._channel = None

    def _reach(self, channel: int | None) -> Bus:
        if self._bus is None:
            self._bus = self._open()
        if channel is None or channel == self._channel:
            return self._bus
        if self._suspects.get(channel):
            self._suspects[channel] -= 1
            raise OSError(errno.EIO, "The cable is shorted")
        # One channel at a time: opening several would add up their cables' capacitance.
        self._bus.write(self._multiplexer, bytes((1 << channel,)))
        self._channel = channel
        if channel in self._suspects:
            self._test_channel(self._bus)
            del self._suspects[channel]
        return self._bus

    def _test_channel(self, bus: Bus) -> None:
        if bus.read(self._multiplexer) == 0:
            raise OSError(errno.ETIMEDOUT, "The data line is held low")

    def _recover(self, error: OSError) -> None:
        channel, self._channel = self._channel, None
        if error.errno != errno.ETIMEDOUT:
            return
        self._pulse_reset()
        if channel is not None and channel in self._suspects:
            self._suspects[channel] = TRIES_TO_SKIP
        else:
            # The jam may have swallowed a change of channel, so any of them could be to blame.
            self._suspects = dict.fromkeys(range(CHANNELS), 0) | self._suspects
            self.lost_writes = True

    def _pulse_reset(self) -> None:
        if self._reset:
            self._reset.output_with_state(False)
            self._reset.state = True


class Expander:
    """A PCF8574 as a Port."""

    def __init__(self, i2c: I2c, address: Address) -> None:
        self._i2c = i2c
        self._address = address

    def write(self, levels: int) -> None:
        self._i2c.write(self._address, bytes((levels,)))

    def read(self) -> int:
        return self._i2c.read(self._address)
