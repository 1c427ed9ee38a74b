"""Two ways to get a picture into display memory: only what changed, or all of it through luma."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from PIL.Image import Image

from firmware_host.devices.station_file import Controller, ScreenDriver
from firmware_host.devices.stock_luma import COMMANDS, stock_luma

WIDTH, HEIGHT, PAGES = 128, 64, 8
MEMORY = WIDTH * PAGES
WINDOW_COST = 8  # The address, three commands with a control byte each, and the data's.
SMALL_CHANGE_BYTES = 256

_PAGE_PIXELS = 8 * WIDTH
_BIT_OF_EACH_ROW = int.from_bytes(b"".join(bytes([1 << row]) * WIDTH for row in range(8)))
_FOLDS = [(8 * WIDTH * rows, (1 << 8 * WIDTH * rows) - 1) for rows in (4, 2, 1)]
_CHANGED = bytes([0] + [1] * 255)
_PAGE_COMMAND = 2
_GAP = bytes(WINDOW_COST)
_PAGE_ADDRESSING = COMMANDS + b"\x20\x02"

Write = Callable[[bytes], None]
Window = tuple[int, int]


class Painter(Protocol):
    set_up: tuple[bytes, ...]
    backlog: int
    """Bus bytes still to send."""
    can_wait: int
    """The end of the backlog that is left over from earlier pictures."""

    def aim(self, picture: Image) -> None:
        """Plans for this picture, in place of whatever was not yet sent."""

    def forget(self) -> None:
        """Display memory may now hold anything. Call `aim` next."""

    def paint(self, write: Write, room: int) -> None:
        """Sends some of the backlog, in `room` bytes if it can. On OSError, `aim` again."""


def painter(driver: ScreenDriver, controller: Controller) -> Painter:
    return TunedPainter(controller) if driver is ScreenDriver.TUNED else LumaPainter(controller)


def pack(picture: Image) -> bytes:
    """Page after page, each byte a column of eight pixels with the top one lowest."""
    # Each row keeps only its own bit, and a page's rows are folded onto one another.
    # This takes less CPU than having Pillow rotate the picture and pack its bits.
    pixels, pages = picture.tobytes("raw", "L"), []
    for start in range(0, len(pixels), _PAGE_PIXELS):
        rows = int.from_bytes(pixels[start : start + _PAGE_PIXELS]) & _BIT_OF_EACH_ROW
        for shift, lower_half in _FOLDS:
            rows = rows >> shift | rows & lower_half
        pages.append(rows.to_bytes(WIDTH))
    return b"".join(pages)


def _window_headers(first_column: int) -> list[bytes]:
    """For each byte of memory, the commands that point at it and the mark that data follows."""
    return [
        bytes((0x80, 0xB0 | page, 0x80, column & 0x0F, 0x80, 0x10 | column >> 4, 0x40))
        for page in range(PAGES)
        for column in range(first_column, first_column + WIDTH)
    ]


_HEADERS = {Controller.SSD1306: _window_headers(0), Controller.SH1106: _window_headers(2)}


def _marks(difference: int) -> bytearray:
    """A 1 for each byte of memory in which any bit differs."""
    return bytearray(difference.to_bytes(MEMORY).translate(_CHANGED))


def _windows(marks: bytearray) -> tuple[list[Window], int]:
    """Windows that cover the marks, and their cost in bus bytes."""
    windows, cost, find = [], 0, marks.find
    start = find(1)
    while start >= 0:
        limit = start - start % WIDTH + WIDTH
        # A gap narrower than a new window's cost is cheaper to send than to skip.
        end = find(_GAP, start, limit)
        if end < 0:
            end = marks.rfind(1, start, limit) + 1
        windows.append((start, end))
        cost += end - start + WINDOW_COST
        start = find(1, end)
    return windows, cost


class TunedPainter:
    """Uses page addressing, which both controllers have.

    Each window is one transaction that carries its own column, and each slice names its own page,
    so that nothing depends on where an earlier slice stopped.
    """

    def __init__(self, controller: Controller) -> None:
        self.set_up: tuple[bytes, ...] = (stock_luma(controller).set_up,)
        if controller is Controller.SSD1306:
            self.set_up += (_PAGE_ADDRESSING,)
        self.backlog = self.can_wait = 0
        self._headers = _HEADERS[controller]
        self._wanted = bytes(MEMORY)
        self._memory = bytearray(MEMORY)
        self._unknown = bytearray(MEMORY)
        self._has_unknown = False
        self._windows: deque[Window] = deque()

    def aim(self, picture: Image) -> None:
        previous, self._wanted = self._wanted, pack(picture)
        wanted = int.from_bytes(self._wanted)
        stale = wanted ^ int.from_bytes(self._memory)
        self._has_unknown = 1 in self._unknown
        if self._has_unknown:
            stale |= int.from_bytes(self._unknown)
        changed = _marks(stale)
        first: list[Window] = []
        if self._windows:
            # A digit typed while its screen is still being drawn goes ahead of the rest.
            newest, cost = _windows(_marks(wanted ^ int.from_bytes(previous)))
            if cost <= SMALL_CHANGE_BYTES:
                first = [(start, end) for start, end in newest if 1 in changed[start:end]]
            for start, end in first:
                changed[start:end] = bytes(end - start)
        rest, cost = _windows(changed)
        ahead = sum([end - start + WINDOW_COST for start, end in first])
        self._windows = deque(first + rest)
        self.backlog, self.can_wait = ahead + cost, cost if first else 0

    def forget(self) -> None:
        self._unknown = bytearray(b"\1" * MEMORY)

    def paint(self, write: Write, room: int) -> None:
        windows = self._windows
        start, end = windows[0]
        if end - start + WINDOW_COST > room:
            cut = start + room - WINDOW_COST
            windows[0] = cut, end
            windows.appendleft((start, cut))
            self.backlog += WINDOW_COST
        page = None
        while windows:
            start, end = windows[0]
            cost = end - start + WINDOW_COST
            if cost > room:
                return
            data = self._wanted[start:end]
            header = self._headers[start]
            try:
                write((header[_PAGE_COMMAND:] if start // WIDTH == page else header) + data)
            except OSError:
                self._unknown[start:end] = b"\1" * len(data)
                raise
            self._memory[start:end] = data
            if self._has_unknown:
                self._unknown[start:end] = bytes(len(data))
            page = start // WIDTH
            windows.popleft()
            room -= cost
            self.backlog -= cost


class LumaPainter:
    """The reference: a whole frame at once, whenever the picture has changed at all."""

    def __init__(self, controller: Controller) -> None:
        self._luma = stock_luma(controller)
        self.set_up: tuple[bytes, ...] = (self._luma.set_up,)
        self.backlog = self.can_wait = 0
        self._wanted: Image | None = None
        self._shown: Image | None = None

    def aim(self, picture: Image) -> None:
        self._wanted = picture
        self.backlog = 0 if picture == self._shown else MEMORY

    def forget(self) -> None:
        self._shown = None

    def paint(self, write: Write, room: int) -> None:
        if self._wanted is not None:
            self._shown = None
            for message in self._luma.frame(self._wanted):
                write(message)
            self._shown, self.backlog = self._wanted, 0
