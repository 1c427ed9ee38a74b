"""A USB scanner, as a serial port or as a keyboard."""

import errno
from collections import deque
from collections.abc import Callable

from firmware_host.devices.virtual.keyboard_layouts import Typing, strokes

PAUSE_SECONDS = 0.11
SMALLEST_PIECE = 12


class VirtualScanner:
    """Each scan arrives in pieces, then a pause. Set `open_error` to forbid the device.

    `typing` is how it is set to type when it poses as a keyboard.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.plugged = True
        self.open_error: OSError | None = None
        self.typing = Typing.US
        self.open_ports = 0
        self.connection = 0
        self._clock = clock
        self._pieces: deque[bytes] = deque()
        self._pause_ends: float | None = None

    @property
    def sending(self) -> bool:
        return bool(self._pieces)

    def scan(self, data: bytes) -> None:
        if self.plugged:
            size = max(SMALLEST_PIECE, len(data) // 4)
            self._pieces.extend([data[at : at + size] for at in range(0, len(data), size)] + [b""])

    def unplug(self) -> None:
        self.plugged = False
        self.connection += 1
        self._pieces, self._pause_ends = deque(), None

    def open_serial(self) -> "VirtualPort":
        if not self.plugged:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        if self.open_error:
            raise self.open_error.with_traceback(None)
        return VirtualPort(self)

    def open_keyboard(self) -> "VirtualKeyboard":
        return VirtualKeyboard(self.open_serial(), self)

    def next_piece(self) -> bytes:
        pieces = self._pieces
        if not pieces:
            return b""
        if pieces[0]:
            return pieces.popleft()
        if self._pause_ends is None:
            self._pause_ends = self._clock() + PAUSE_SECONDS
        elif self._clock() >= self._pause_ends:
            self._pause_ends = None
            pieces.popleft()
        return b""


class VirtualPort:
    """Once unplugged it stays dead, as a real one does: the device must be opened afresh."""

    def __init__(self, scanner: VirtualScanner) -> None:
        self._scanner = scanner
        self._connection = scanner.connection
        scanner.open_ports += 1

    def read(self, size: int) -> bytes:
        if self._connection != self._scanner.connection:
            raise OSError(errno.EIO, "Input/output error")
        return self._scanner.next_piece()[:size]

    def close(self) -> None:
        self._scanner.open_ports -= 1


class VirtualKeyboard:
    def __init__(self, port: VirtualPort, scanner: VirtualScanner) -> None:
        self._port = port
        self._scanner = scanner

    def read(self) -> list[tuple[int, int]]:
        typing = self._scanner.typing
        return [stroke for byte in self._port.read(1024) for stroke in strokes(chr(byte), typing)]

    def close(self) -> None:
        self._port.close()
