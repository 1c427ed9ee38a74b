"""The I2C bus as the drivers see it: any chip by its address, whichever channel it is on."""

from contextlib import suppress

from firmware_host.devices.station_file import Address, Multiplexer
from firmware_host.devices.wiring import Bus, Wiring


class I2c:
    """Opens the bus at first use. Every failure is an OSError, and leaves the bus usable."""

    def __init__(self, wiring: Wiring, multiplexer: Multiplexer | None) -> None:
        self._open = wiring.open_bus
        self._bus: Bus | None = None
        self._multiplexer = multiplexer
        self._channel: int | None = None
        self._reset = None
        if multiplexer and multiplexer.reset_pin is not None:
            self._reset = wiring.pin(multiplexer.reset_pin)
            self._pulse_reset()

    def write(self, address: Address, data: bytes) -> None:
        try:
            self._reach(address.channel).write(address.number, data)
        except OSError:
            self._shut_channels()
            raise

    def read(self, address: Address) -> int:
        try:
            return self._reach(address.channel).read(address.number)
        except OSError:
            self._shut_channels()
            raise

    def close(self) -> None:
        if self._bus:
            with suppress(OSError):
                self._bus.close()
        self._bus = self._channel = None

    def _reach(self, channel: int | None) -> Bus:
        if self._bus is None:
            self._bus = self._open()
        # One channel at a time: opening several would add up their cables' capacitance.
        if channel is not None and channel != self._channel and self._multiplexer:
            self._bus.write(self._multiplexer.address.number, bytes((1 << channel,)))
            self._channel = channel
        return self._bus

    def _shut_channels(self) -> None:
        """A shorted cable jams the whole bus until its channel is shut, if need be by RESET."""
        self._channel = None
        if self._bus and self._multiplexer:
            try:
                self._bus.write(self._multiplexer.address.number, b"\0")
            except OSError:
                self._pulse_reset()

    def _pulse_reset(self) -> None:
        if self._reset:
            self._reset.output_with_state(False)
            self._reset.state = True
