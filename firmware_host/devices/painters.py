"""Two ways to get a picture into display memory: only what changed, or all of it through luma."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from PIL.Image import Image, Transpose

from firmware_host.devices.station_file import Controller, ScreenDriver
from firmware_host.devices.stock_luma import COMMANDS, stock_luma

WIDTH, HEIGHT, PAGES = 128, 64, 8
MEMORY = WIDTH * PAGES
WINDOW_COST = 8  # The address, three commands with a control byte each, and the data's.
WIDEST_WINDOW = 64
SLICE_BYTES = WIDEST_WINDOW + WINDOW_COST  # 6.5 ms at 100 kHz, for which keypads must wait.

_CHANGED = bytes([0] + [1] * 255)
_GAP = bytes(WINDOW_COST)
_PAGE_ADDRESSING = COMMANDS + b"\x20\x02"

Write = Callable[[bytes], None]


class Painter(Protocol):
    set_up: tuple[bytes, ...]
    backlog: int
    """Bus bytes still to send."""

    def aim(self, picture: Image) -> None:
        """Plans for this picture, in place of whatever was not yet sent."""

    def forget(self) -> None:
        """Display memory may now hold anything. Call `aim` next."""

    def paint(self, write: Write) -> None:
        """Sends some of the backlog. After an OSError, call `aim` again."""


def painter(driver: ScreenDriver, controller: Controller) -> Painter:
    return TunedPainter(controller) if driver is ScreenDriver.TUNED else LumaPainter(controller)


def pack(picture: Image) -> bytes:
    """Page after page, each byte a column of eight pixels with the top one lowest."""
    columns = picture.transpose(Transpose.ROTATE_270).tobytes()
    return b"".join([columns[page::PAGES] for page in range(PAGES - 1, -1, -1)])


def _window_headers(first_column: int) -> list[bytes]:
    """For each byte of memory, the commands that point at it and the mark that data follows."""
    return [
        bytes((0x80, 0xB0 | page, 0x80, column & 0x0F, 0x80, 0x10 | column >> 4, 0x40))
        for page in range(PAGES)
        for column in range(first_column, first_column + WIDTH)
    ]


_HEADERS = {Controller.SSD1306: _window_headers(0), Controller.SH1106: _window_headers(2)}


class TunedPainter:
    """Uses page addressing, which both controllers have.

    Each window is one transaction that carries its own position, so that nothing depends on where
    an earlier one stopped.
    """

    def __init__(self, controller: Controller) -> None:
        self.set_up: tuple[bytes, ...] = (stock_luma(controller).set_up,)
        if controller is Controller.SSD1306:
            self.set_up += (_PAGE_ADDRESSING,)
        self.backlog = 0
        self._headers = _HEADERS[controller]
        self._wanted = bytes(MEMORY)
        self._memory = bytearray(MEMORY)
        self._unknown = bytearray(MEMORY)
        self._windows: deque[tuple[int, int]] = deque()

    def aim(self, picture: Image) -> None:
        self._wanted = pack(picture)
        difference = int.from_bytes(self._wanted) ^ int.from_bytes(self._memory)
        if 1 in self._unknown:
            difference |= int.from_bytes(self._unknown)
        changed = difference.to_bytes(MEMORY).translate(_CHANGED)
        self._windows.clear()
        backlog = 0
        start = changed.find(1)
        while start >= 0:
            limit = min(start + WIDEST_WINDOW, start - start % WIDTH + WIDTH)
            # A gap narrower than a new window's cost is cheaper to send than to skip.
            end = changed.find(_GAP, start, limit)
            if end < 0:
                end = changed.rfind(1, start, limit) + 1
            self._windows.append((start, end))
            backlog += end - start + WINDOW_COST
            start = changed.find(1, end)
        self.backlog = backlog

    def forget(self) -> None:
        self._unknown = bytearray(b"\1" * MEMORY)

    def paint(self, write: Write) -> None:
        windows, room = self._windows, SLICE_BYTES
        while windows:
            start, end = windows[0]
            cost = end - start + WINDOW_COST
            if cost > room:
                return
            data = self._wanted[start:end]
            try:
                write(self._headers[start] + data)
            except OSError:
                self._unknown[start:end] = b"\1" * len(data)
                raise
            self._memory[start:end] = data
            self._unknown[start:end] = bytes(end - start)
            windows.popleft()
            room -= cost
            self.backlog -= cost


class LumaPainter:
    """The reference: a whole frame at once, whenever the picture has changed at all."""

    def __init__(self, controller: Controller) -> None:
        self._luma = stock_luma(controller)
        self.set_up: tuple[bytes, ...] = (self._luma.set_up,)
        self.backlog = 0
        self._wanted: Image | None = None
        self._shown: Image | None = None

    def aim(self, picture: Image) -> None:
        self._wanted = picture
        self.backlog = 0 if picture == self._shown else MEMORY

    def forget(self) -> None:
        self._shown = None

    def paint(self, write: Write) -> None:
        if self._wanted is not None:
            self._shown = None
            for message in self._luma.frame(self._wanted):
                write(message)
            self._shown, self.backlog = self._wanted, 0
