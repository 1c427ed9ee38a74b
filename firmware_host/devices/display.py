"""One OLED: started, kept up to date, and started again whenever it has lost power."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial

from PIL import Image

from firmware_host.devices.i2c import I2c
from firmware_host.devices.painters import HEIGHT, MEMORY, WIDTH, painter
from firmware_host.devices.presence import Presence
from firmware_host.devices.station_file import Screen, ScreenDriver
from firmware_host.devices.stock_luma import COMMANDS, SET_CONTRAST, stock_luma
from firmware_host.inputs import Input, Part

BLANK = Image.new("1", (WIDTH, HEIGHT))

_SWITCH_OFF, _SWITCH_ON = COMMANDS + b"\xae", COMMANDS + b"\xaf"
_LOW_CONTRAST = SET_CONTRAST + b"\x08"  # Some modules go quite dark at 0.
# Two, to use up the arguments of a command that a bus error cut short.
_NO_OPERATION = COMMANDS + b"\xe3\xe3"
_STATUS_OFF = 0x40


class Glow(Enum):
    BRIGHT = auto()
    DIM = auto()
    OFF = auto()


class _Stage(Enum):
    UNSET = auto()
    FILLING = auto()  # Kept dark, since its memory is noise after power-on.
    LIT = auto()


class Display:
    """`picture` and `glow` may be set from any thread. The rest belongs to the bus's thread.

    Glow.OFF is a black picture, which emits nothing. A chip that was switched off could not be told
    from one that had lost power.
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
        self._presence = Presence(Part.SCREEN, place, report)
        self._write = partial(i2c.write, screen.address)
        self._read = partial(i2c.read, screen.address)
        self._painter = painter(driver, screen.controller)
        self._full_contrast = stock_luma(screen.controller).full_contrast
        self._tells_status = False
        self._aimed_at: Image.Image | None = None
        self._glow_sent: Glow | None = None
        self._start_again()
        self._given_up = False
        self._unchecked = False

    @property
    def busy(self) -> bool:
        return not self._given_up and (
            self._painter.backlog > 0
            or self._aimed_at is not self._wanted()
            or self._glow_sent is not self.glow
            or self._stage is not _Stage.LIT
            or self._unchecked
        )

    @property
    def is_answering(self) -> bool:
        return self._answering and self._painter.backlog > self._painter.can_wait

    def expect_answer(self) -> None:
        """A key was pressed at this seat, so somebody is waiting for its next picture."""
        self._backlog()
        self._answer_due = True

    def rank(self) -> tuple[int, int]:
        """Lowest goes first: answers to keys before the rest, and small changes before large."""
        backlog = self._backlog()
        return (0, backlog - self._painter.can_wait) if self.is_answering else (1, backlog)

    def send_some(self, room: int) -> None:
        try:
            if self._unchecked:
                self._check()
            elif self._stage is _Stage.UNSET:
                self._set_up()
            elif self._backlog():
                self._painter.paint(self._write, room)
                if self._presence.failures and self._stage is _Stage.LIT:
                    self._presence.answered()
            else:
                self._light()
        except OSError:
            self._failed()

    def check(self) -> None:
        """Notices a display that has gone, come back or lost power, while nothing is sent."""
        self._given_up = False
        try:
            self._check()
        except OSError:
            self._failed()

    def repaint(self) -> None:
        self._painter.forget()
        self._aimed_at = self._glow_sent = None

    def switch_off(self) -> None:
        with suppress(OSError):
            self._write(_NO_OPERATION)
            self._write(_SWITCH_OFF)

    def erase(self) -> None:
        if self._stage is not _Stage.UNSET:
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

    def _start_again(self) -> None:
        self._stage = _Stage.UNSET
        self.repaint()

    def _set_up(self) -> None:
        for message in (_NO_OPERATION, *self._painter.set_up):
            self._write(message)
        self._stage = _Stage.FILLING

    def _light(self) -> None:
        if self._stage is _Stage.FILLING:
            # Once more: a dark chip cannot say that it lost power, and would stay dark for good.
            self._set_up()
        glow = self.glow
        if glow is not self._glow_sent:
            self._write(self._full_contrast if glow is Glow.BRIGHT else _LOW_CONTRAST)
            self._glow_sent = glow
        if self._stage is _Stage.FILLING:
            self._write(_SWITCH_ON)
            self._stage = _Stage.LIT
            # Only the SH1106's datasheet promises a status byte, so it must earn our trust.
            with suppress(OSError):
                self._tells_status = not self._read() & _STATUS_OFF
        self._presence.answered()

    def _check(self) -> None:
        tells_status = self._stage is _Stage.LIT and self._tells_status
        if self._unchecked or not tells_status:
            self._write(_NO_OPERATION)
        if tells_status and self._read() & _STATUS_OFF:
            self._start_again()
        self._unchecked = False
        if not self.busy:
            self._presence.answered()

    def _failed(self) -> None:
        self._presence.failed()
        self._given_up = self._presence.missing
        self._unchecked, self._aimed_at, self._glow_sent = True, None, None
        if self._given_up or self._stage is not _Stage.LIT or not self._tells_status:
            self._start_again()
