"""The badge scanner, which may come and go."""

from collections.abc import Callable
from contextlib import suppress

from firmware_host.devices.framing import Framing
from firmware_host.devices.keystrokes import KeyboardPort
from firmware_host.devices.presence import RETRY_SECONDS, Presence
from firmware_host.devices.station_file import ScannerMode
from firmware_host.devices.wiring import SerialPort, Wiring
from firmware_host.inputs import TABLE, Input, Part, Scan

READ_EVERY_SECONDS = 0.025
READ_SIZE = 4096


class BadgeScanner:
    def __init__(self, mode: ScannerMode, wiring: Wiring, report: Callable[[Input], None]) -> None:
        self.presence = Presence(Part.SCANNER, TABLE, report)
        self._mode = mode
        self._wiring = wiring
        self._report = report
        self._port: SerialPort | None = None
        self._framing = Framing()
        self._due = float("-inf")

    def poll(self, now: float) -> None:
        if now < self._due:
            return
        try:
            if self._port is None:
                self._port = self._open()
            data = self._port.read(READ_SIZE)
        except OSError as error:
            # pyserial still calls an unplugged port open, and holding it would change its name.
            self.close()
            self._framing.drop_partial()
            self.presence.failed(error)
            self._due = now + RETRY_SECONDS if self.presence.missing else now
            return
        self._due = now + READ_EVERY_SECONDS
        self.presence.answered()
        for text in self._framing.feed(data, now):
            self._report(Scan(text))

    def close(self) -> None:
        if self._port is not None:
            with suppress(OSError):
                self._port.close()
            self._port = None

    def _open(self) -> SerialPort:
        if self._mode is ScannerMode.KEYBOARD:
            return KeyboardPort(self._wiring.open_keyboard())
        return self._wiring.open_serial()
