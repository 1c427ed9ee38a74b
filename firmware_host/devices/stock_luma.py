"""What luma would send to a display, recorded so that it can be sent at any time, and again."""

import threading
from collections.abc import Iterable
from functools import cache

from luma.oled.device import sh1106, ssd1306
from PIL.Image import Image

from firmware_host.devices.station_file import Controller

COMMANDS, DATA = b"\x00", b"\x40"
SWITCH_OFF, SWITCH_ON, SET_CONTRAST = b"\xae", b"\xaf", b"\x81"
# luma leaves these as they are at power-on: no scrolling, and the SH1106's converter running.
_ASSUMED = {Controller.SSD1306: b"\x2e", Controller.SH1106: b"\xad\x8b"}


class StockLuma:
    """Stands in for luma's serial interface."""

    def __init__(self, controller: Controller) -> None:
        self._lock = threading.Lock()
        self._messages: list[bytes] = []
        self._device = {Controller.SSD1306: ssd1306, Controller.SH1106: sh1106}[controller](self)
        self._device.persist = True
        # luma sets the chip up, sets its contrast, clears it and switches it on, in that order.
        set_up, contrast = self._messages[:2]
        self.settings = set_up.removeprefix(COMMANDS + SWITCH_OFF) + _ASSUMED[controller]
        self.full_contrast = contrast.removeprefix(COMMANDS)

    def frame(self, picture: Image) -> list[bytes]:
        with self._lock:
            self._messages = []
            self._device.display(picture)
            return self._messages

    def command(self, *command: int) -> None:
        self._messages.append(COMMANDS + bytes(command))

    def data(self, data: Iterable[int]) -> None:
        self._messages.append(DATA + bytes(data))

    def cleanup(self) -> None:
        """luma calls this at exit."""


@cache
def stock_luma(controller: Controller) -> StockLuma:
    """One for each controller: luma keeps every device that it makes alive until exit."""
    return StockLuma(controller)
