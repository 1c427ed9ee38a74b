"""The badge scanner, which may come and go."""

from collections.abc import Callable
from contextlib import suppress

from firmware_host.devices.framing import Framing
from firmware_host.devices.keystrokes import KeyboardPort
from firmware_host.devices.presence import Presence, next_round
from firmware_host.devices.station_file import ScannerMode
from firmware_host.devices.streams import Stream
from firmware_host.devices.wiring import Wiring
from firmware_host.inputs import TABLE, Input, Part, Scan

SECOND_TRY_SECONDS = 0.01


class BadgeScanner:
    """Poll it when the bell rings, and when it is `due`. One that `is_elsewhere` is not missed."""

    def __init__(
        self,
        mode: ScannerMode,
        wiring: Wiring,
        report: Callable[[Input], None],
        is_elsewhere: Callable[[], bool] = lambda: False,
    ) -> None:
        self.presence = Presence(Part.SCANNER, TABLE, report)
        self.due = float("-inf")
        self._mode = mode
        self._wiring = wiring
        self._report = report
        self._is_elsewhere = is_elsewhere
        self._port: Stream | None = None
        self._framing = Framing()

    @property
    def is_open(self) -> bool:
        return self._port is not None

    def poll(self, now: float) -> None:
        if self._port is None and now < self.due:
            return
        try:
            if self._port is None:
                self._port = self._open()
            data = self._port.read()
        except OSError as error:
            # pyserial still calls an unplugged port open, and holding it would change its name.
            self.close()
            self._framing.drop_partial()
            if self._is_elsewhere():
                self.presence.answered()
            else:
                self.presence.failed(error)
            self.due = now + SECOND_TRY_SECONDS if self.presence.in_doubt else next_round(now)
            return
        self.presence.answered()
        for text in self._framing.feed(data, now):
            self._report(Scan(text))
        self.due = self._framing.due

    def close(self) -> None:
        if self._port is not None:
            with suppress(OSError):
                self._port.close()
            self._port = None

    def _open(self) -> Stream:
        if self._mode is ScannerMode.KEYBOARD:
            return KeyboardPort(self._wiring.open_keyboard())
        return self._wiring.open_serial()
