"""Two ways to get a picture into display memory: only what changed, or all of it through luma."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from PIL.Image import Image, Transpose

from firmware_host.devices.station_file import Controller, ScreenDriver
from firmware_host.devices.stock_luma import stock_luma

WIDTH, HEIGHT, PAGES = 128, 64, 8
MEMORY = WIDTH * PAGES
WINDOW_COST = 8  # The address, three commands with a control byte each, and the data's.
SHORTEST_PIECE = 16  # A window is not cut for less, so a digit's goes whole.
SMALL_CHANGE_BYTES = 256

_CHANGED = bytes([0] + [1] * 255)
_GAP = bytes(WINDOW_COST)
_FIRST_COLUMN = {Controller.SSD1306: 0, Controller.SH1106: 2}
_PAGE_ADDRESSING = b"\x20\x02"

Write = Callable[[bytes], None]
Window = tuple[int, int]


class Painter(Protocol):
    settings: bytes
    """Commands that set the chip up, and that change nothing on a chip that is set up."""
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

    def repeat(self, write: Write, room: int) -> int:
        """Sends the next part of the picture again, and says how many of its bytes that was."""


def painter(driver: ScreenDriver, controller: Controller) -> Painter:
    return TunedPainter(controller) if driver is ScreenDriver.TUNED else LumaPainter(controller)


def pack(picture: Image) -> bytes:
    """Page after page, each byte a column of eight pixels with the top one lowest."""
    columns = picture.transpose(Transpose.ROTATE_270).tobytes()
    return b"".join(columns[page::PAGES] for page in reversed(range(PAGES)))


def _size(window: Window) -> int:
    return window[1] - window[0]


def _end_of_page(index: int) -> int:
    return index - index % WIDTH + WIDTH


def _marks(difference: int) -> bytearray:
    """A 1 for each byte of memory in which any bit differs."""
    return bytearray(difference.to_bytes(MEMORY).translate(_CHANGED))


def _windows(marks: bytearray) -> tuple[list[Window], int]:
    """Windows that cover the marks, and their cost in bus bytes."""
    windows, cost = [], 0
    start = marks.find(1)
    while start >= 0:
        limit = _end_of_page(start)
        # A gap narrower than a new window's cost is cheaper to send than to skip.
        end = marks.find(_GAP, start, limit)
        if end < 0:
            end = marks.rfind(1, start, limit) + 1
        windows.append((start, end))
        cost += end - start + WINDOW_COST
        start = marks.find(1, end)
    return windows, cost


class TunedPainter:
    """Uses page addressing, which both controllers have.

    Each window is one transaction that names its own page and column, so that nothing depends on
    where an earlier one stopped.
    """

    def __init__(self, controller: Controller) -> None:
        self.settings = stock_luma(controller).settings
        if controller is Controller.SSD1306:
            self.settings += _PAGE_ADDRESSING
        self.backlog = self.can_wait = 0
        self._first_column = _FIRST_COLUMN[controller]
        self._repeated_to = 0
        self._wanted = bytes(MEMORY)
        self._memory = bytearray(MEMORY)
        self._unknown = bytearray(MEMORY)
        self._windows: deque[Window] = deque()

    def aim(self, picture: Image) -> None:
        previous, self._wanted = self._wanted, pack(picture)
        wanted = int.from_bytes(self._wanted)
        changed = _marks(wanted ^ int.from_bytes(self._memory) | int.from_bytes(self._unknown))
        first: list[Window] = []
        if self._windows:
            # A digit typed while its screen is still being drawn goes ahead of the rest.
            newest, cost = _windows(_marks(wanted ^ int.from_bytes(previous)))
            if cost <= SMALL_CHANGE_BYTES:
                first = [(start, end) for start, end in newest if 1 in changed[start:end]]
            for start, end in first:
                changed[start:end] = bytes(end - start)
        rest, cost = _windows(changed)
        ahead = sum(end - start + WINDOW_COST for start, end in first)
        self._windows = deque(first + rest)
        self.backlog, self.can_wait = ahead + cost, cost if first else 0

    def forget(self) -> None:
        self._unknown = bytearray(b"\1" * MEMORY)

    def paint(self, write: Write, room: int) -> None:
        while self._windows and room >= WINDOW_COST + min(SHORTEST_PIECE, _size(self._windows[0])):
            start, end = self._windows[0]
            cut = min(end, start + room - WINDOW_COST)
            self._send(write, start, cut)
            room -= cut - start + WINDOW_COST
            self.backlog -= cut - start
            if cut < end:
                self._windows[0] = cut, end
            else:
                self._windows.popleft()
                self.backlog -= WINDOW_COST

    def repeat(self, write: Write, room: int) -> int:
        start = self._repeated_to
        end = min(start + room - WINDOW_COST, _end_of_page(start))
        self._send(write, start, end)
        self._repeated_to = end % MEMORY
        return end - start

    def _send(self, write: Write, start: int, end: int) -> None:
        page, column = start // WIDTH, start % WIDTH + self._first_column
        header = bytes((0x80, 0xB0 | page, 0x80, column & 0x0F, 0x80, 0x10 | column >> 4, 0x40))
        self._unknown[start:end] = b"\1" * (end - start)  # An error can break off anywhere.
        write(header + self._wanted[start:end])
        self._unknown[start:end] = bytes(end - start)
        self._memory[start:end] = self._wanted[start:end]


class LumaPainter:
    """The reference: a whole frame at once, whenever the picture has changed at all."""

    def __init__(self, controller: Controller) -> None:
        self._luma = stock_luma(controller)
        self.settings = self._luma.settings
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

    def repeat(self, write: Write, room: int) -> int:
        """Nothing: a whole frame would deafen the keys, and the next picture mends all."""
        return MEMORY
