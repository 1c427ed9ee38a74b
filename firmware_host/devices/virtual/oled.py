"""The two display controllers, which decode I2C bytes into display memory."""

from random import Random

from PIL import Image, ImageChops

from firmware_host.devices.station_file import Controller, Screen
from firmware_host.devices.virtual.bus import Chip

WIDTH, HEIGHT, PAGES = 128, 64, 8

_ONE_ARGUMENT = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_ARGUMENTS = {
    Controller.SSD1306: _ONE_ARGUMENT | {0x20: 1, 0x21: 2, 0x22: 2, 0x26: 6, 0x27: 6, 0x8D: 1},
    Controller.SH1106: _ONE_ARGUMENT | {0xAD: 1},
}
_ONE_BYTE_FOLLOWS, _IS_DATA = 0x80, 0x40


class VirtualOled(Chip):
    """Vertical addressing and the analogue settings are not modelled.

    Scrolling, fewer rows than 64, and another order of rows all show as a picture out of place.
    """

    def __init__(self, screen: Screen, random: Random) -> None:
        super().__init__(screen.address)
        self._random = random
        self._is_sh1106 = screen.controller is Controller.SH1106
        self._arguments = _ARGUMENTS[screen.controller]
        self._columns = 132 if self._is_sh1106 else WIDTH
        self.power_on()

    def power_on(self) -> None:
        self._pages = [bytearray(self._random.randbytes(self._columns)) for _ in range(PAGES)]
        self.contrast = 0x7F
        self.is_on = self._inverted = self._horizontal = False
        self._pump_on = self._is_sh1106
        self._columns_remapped = self._rows_remapped = False
        self._all_lit = self._scrolling = self._last_was_data = False
        self._first_line = self._offset = 0
        self._last_row, self._row_order = HEIGHT - 1, 0x12
        self._page = self._column = 0
        self._column_range, self._page_range = (0, WIDTH - 1), (0, PAGES - 1)
        self._command: list[int] = []

    @property
    def memory(self) -> bytes:
        """The part of display memory that the glass is wired to."""
        first = (self._columns - WIDTH) // 2
        return b"".join([page[first : first + WIDTH] for page in self._pages])

    def picture(self) -> Image.Image:
        if not (self.plugged and self.is_on and self._pump_on):
            return Image.new("1", (WIDTH, HEIGHT))
        if self._all_lit:
            return Image.new("1", (WIDTH, HEIGHT), 255)
        memory, columns = self.memory, bytearray(WIDTH * PAGES)
        for page in range(PAGES):
            columns[page::PAGES] = memory[page * WIDTH : (page + 1) * WIDTH]
        packing = "1;IR" if self._inverted else "1;R"
        picture = Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns), "raw", packing)
        picture = picture.transpose(Image.Transpose.TRANSPOSE)
        if rolled := self._first_line + self._offset:
            picture = ImageChops.offset(picture, 0, -rolled)
        if self._scrolling or (self._last_row, self._row_order) != (HEIGHT - 1, 0x12):
            picture = ImageChops.offset(picture, WIDTH // 2, HEIGHT // 2)
        # The common modules mount the glass so that it is upright with both remaps set.
        if not self._columns_remapped:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not self._rows_remapped:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return picture

    def read(self) -> int:
        """The status, but an SH1106 gives display memory if the last control byte said data."""
        if self._is_sh1106 and self._last_was_data:
            return self._pages[self._page][min(self._column, self._columns - 1)]
        return (0x08 if self._is_sh1106 else 0x06) | (0x00 if self.is_on else 0x40)

    def write(self, data: bytes) -> None:
        at = 0
        while at < len(data):
            control = data[at]
            end = at + 2 if control & _ONE_BYTE_FOLLOWS else len(data)
            self._last_was_data = bool(control & _IS_DATA)
            if self._last_was_data:
                self._store(data[at + 1 : end])
            else:
                for byte in data[at + 1 : end]:
                    self._command.append(byte)
                    if len(self._command) > self._arguments.get(self._command[0], 0):
                        self._obey(*self._command)
                        self._command.clear()
            at = end

    def _obey(self, command: int, first: int = 0, second: int = 0, *_rest: int) -> None:
        if command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif 0xB0 <= command < 0xB0 + PAGES:
            self._page = command - 0xB0
        elif command == 0x81:
            self.contrast = first
        elif command in (0xA0, 0xA1):
            self._columns_remapped = command == 0xA1
        elif command in (0xA6, 0xA7):
            self._inverted = command == 0xA7
        elif command in (0xAE, 0xAF):
            self.is_on = command == 0xAF
        elif command in (0xC0, 0xC8):
            self._rows_remapped = command == 0xC8
        elif 0x40 <= command < 0x80:
            self._first_line = command - 0x40
        elif command in (0xA4, 0xA5):
            self._all_lit = command == 0xA5
        elif command == 0xA8:
            self._last_row = first & 0x3F
        elif command == 0xD3:
            self._offset = first & 0x3F
        elif command == 0xDA:
            self._row_order = first
        elif command == 0xAD and self._is_sh1106:
            self._pump_on = bool(first & 0x01)
        elif not self._is_sh1106:
            self._obey_as_ssd1306(command, first, second)

    def _obey_as_ssd1306(self, command: int, first: int, second: int) -> None:
        match command:
            case 0x20:
                self._horizontal = first & 3 == 0
            case 0x21:
                self._column_range = (first & 0x7F, second & 0x7F)
                self._column = first & 0x7F
            case 0x22:
                self._page_range = (first & 7, second & 7)
                self._page = first & 7
            case 0x2E | 0x2F:
                self._scrolling = command == 0x2F
            case 0x8D:
                self._pump_on = bool(first & 0x04)

    def _store(self, data: bytes) -> None:
        first, last = self._column_range if self._horizontal else (0, self._columns - 1)
        while data:
            if self._column > last:
                if self._is_sh1106:
                    return
                self._column = min(first, last)
            room = last + 1 - self._column
            run, data = data[:room], data[room:]
            self._pages[self._page][self._column : self._column + len(run)] = run
            self._column += len(run)
            if self._horizontal and self._column > last:
                top, bottom = self._page_range
                self._page = top if self._page >= bottom else self._page + 1
