"""One OLED: started, kept up to date, and put right when it loses its power or its settings."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from PIL import Image

from firmware_host.devices.i2c import I2c, Jammed
from firmware_host.devices.painters import HEIGHT, MEMORY, WIDTH, painter
from firmware_host.devices.presence import Presence
from firmware_host.devices.station_file import Address, Screen, ScreenDriver
from firmware_host.devices.stock_luma import (
    COMMANDS,
    SET_CONTRAST,
    SWITCH_OFF,
    SWITCH_ON,
    stock_luma,
)
from firmware_host.inputs import Input, Part

BLANK = Image.new("1", (WIDTH, HEIGHT))

_LOW_CONTRAST = SET_CONTRAST + b"\x08"  # Some modules go quite dark at 0.
# Two, to use up the arguments of a command that a bus error cut short.
_NO_OPERATION = b"\xe3\xe3"
_STATUS_OFF = 0x40
CHECKS_TO_A_REFRESH = 2


class Glow(Enum):
    BRIGHT = auto()
    DIM = auto()
    OFF = auto()


class _Readiness(Enum):
    UNSET = auto()
    FILLING = auto()  # Kept dark, since its memory is noise after power-on.
    LIT = auto()


def answers(i2c: I2c, address: Address) -> bool:
    """By a write that does nothing, since an SSD1306 need not answer a read. Raises Jammed."""
    try:
        i2c.write(address, COMMANDS + _NO_OPERATION)
    except Jammed:
        raise
    except OSError:
        return False
    return True


class Display:
    """`picture` and `glow` may be set from any thread. The rest belongs to the bus's thread.

    Glow.OFF is a black picture, which emits nothing. A chip that was switched off could not be told
    from one that had lost power.

    A spike can change a chip's settings or its memory, and neither can be read back. So at every
    other check its settings and one page of its picture are sent again.
    """

    def __init__(
        self,
        place: int,
        screen: Screen,
        driver: ScreenDriver,
        i2c: I2c,
        report: Callable[[Input], None],
    ) -> None:
        self.picture = BLANK
        self.glow = Glow.BRIGHT
        self._answer_due = self._answering = False
        self._asked_at = 0.0
        self._presence = Presence(Part.SCREEN, place, report)
        self.address: Address | None = screen.address
        self._i2c = i2c
        self._painter = painter(driver, screen.controller)
        self._full_contrast = stock_luma(screen.controller).full_contrast
        self._tells_status = False
        self._checks = place  # So that the screens do not all refresh at once.
        self._aimed_at: Image.Image | None = None
        self._glow_sent: Glow | None = None
        self._readiness = _Readiness.UNSET
        self._given_up = self._unchecked = self._check_due = self._settings_due = False
        self._to_repeat = 0
        self._painter.forget()

    @property
    def busy(self) -> bool:
        return not (self._given_up or self.address is None) and (
            self._painter.backlog > 0
            or self._aimed_at is not self._wanted()
            or self._glow_sent is not self.glow
            or self._readiness is not _Readiness.LIT
            or self._unchecked
            or self._check_due
            or self._settings_due
            or self._to_repeat > 0
        )

    @property
    def is_answering(self) -> bool:
        return self._answering and self._painter.backlog > self._painter.can_wait

    @property
    def is_failing(self) -> bool:
        return self._presence.failures > 0

    def move_to(self, address: Address | None) -> None:
        """With no address, nothing is sent and nothing is missed."""
        if address != self.address:
            self.address, self._given_up = address, False
            self._start_again()
            if address is None:
                self._presence.answered()

    def expect_answer(self, now: float) -> None:
        """A key was pressed at this seat, so somebody is waiting for its next picture."""
        self._backlog()
        self._answer_due, self._asked_at = True, now

    def rank(self) -> tuple[float, ...]:
        """Lowest goes first: answers to keys, then other changes, small first, then upkeep.

        Answers of about one size go in the order of their keys, so that none is passed for long.
        """
        backlog = self._backlog()
        if self.is_answering:
            return 0, (backlog - self._painter.can_wait) // WIDTH, self._asked_at
        if self._check_due or self._unchecked:
            return 1, 0
        return (1, backlog) if backlog else (2, 0)

    def send_some(self, room: int) -> None:
        try:
            if self._unchecked or (self._check_due and not self.is_answering):
                self._check()
            elif self._readiness is _Readiness.UNSET:
                self._command(_NO_OPERATION, SWITCH_OFF, self._painter.settings)
                self._readiness = _Readiness.FILLING
            elif self._backlog():
                answer = self._painter.backlog - self._painter.can_wait
                self._painter.paint(self._write, min(room, answer) if self.is_answering else room)
                if self._presence.failures and self._readiness is _Readiness.LIT:
                    self._presence.answered()
            elif self._readiness is _Readiness.FILLING:
                self._light()
            elif self._settings_due or self._glow_sent is not self.glow:
                # A module that cannot say that it lost power may need switching on.
                self._send_settings(b"" if self._tells_status else SWITCH_ON)
            elif self._to_repeat > 0:
                self._to_repeat -= self._painter.repeat(self._write, room)
        except OSError as error:
            self._failed(error)

    def check_soon(self) -> None:
        """To notice a display that has gone, come back or lost power, while nothing is sent."""
        self._given_up, self._check_due = False, True
        self._checks += 1
        if self._readiness is _Readiness.LIT and self._checks % CHECKS_TO_A_REFRESH == 0:
            self._settings_due, self._to_repeat = True, WIDTH

    def repaint(self) -> None:
        self._painter.forget()
        self._aimed_at = self._glow_sent = None

    def switch_off(self) -> None:
        with suppress(OSError):
            self._command(_NO_OPERATION, SWITCH_OFF)

    def erase(self) -> None:
        if self._readiness is not _Readiness.UNSET:
            with suppress(OSError):
                self._painter.aim(BLANK)
                while self._painter.backlog:
                    self._painter.paint(self._write, MEMORY)

    def _wanted(self) -> Image.Image:
        return BLANK if self.glow is Glow.OFF else self.picture

    def _backlog(self) -> int:
        wanted = self._wanted()
        if wanted is not self._aimed_at:
            self._answering, self._answer_due = self._answer_due or self.is_answering, False
            self._painter.aim(wanted)
            self._aimed_at = wanted
        return self._painter.backlog

    def _write(self, data: bytes) -> None:
        if self.address:
            self._i2c.write(self.address, data)

    def _read(self) -> int:
        assert self.address
        return self._i2c.read(self.address)

    def _command(self, *commands: bytes) -> None:
        self._write(COMMANDS + b"".join(commands))

    def _start_again(self) -> None:
        self._readiness = _Readiness.UNSET
        self._settings_due, self._to_repeat = False, 0
        self.repaint()

    def _send_settings(self, last: bytes) -> None:
        glow = self.glow
        contrast = self._full_contrast if glow is Glow.BRIGHT else _LOW_CONTRAST
        self._command(_NO_OPERATION, self._painter.settings, contrast, last)
        self._glow_sent, self._settings_due = glow, False
        self._presence.answered()

    def _light(self) -> None:
        # The settings once more, since a dark chip cannot say that it lost power.
        self._send_settings(SWITCH_ON)
        self._readiness = _Readiness.LIT
        # Only the SH1106's datasheet promises a status byte, so it must earn our trust.
        with suppress(OSError):
            self._tells_status = not self._read() & _STATUS_OFF

    def _check(self) -> None:
        # After data, an SH1106 would answer the read with display memory instead of its status.
        self._command(_NO_OPERATION)
        if self._readiness is _Readiness.LIT and self._tells_status and self._read() & _STATUS_OFF:
            self._start_again()
        self._unchecked = self._check_due = False
        if not self.busy:
            self._presence.answered()

    def _failed(self, error: OSError) -> None:
        self._presence.failed(error)
        self._given_up = self._presence.missing
        self._unchecked, self._aimed_at, self._glow_sent = True, None, None
        if self._given_up or self._readiness is not _Readiness.LIT or not self._tells_status:
            self._start_again()
