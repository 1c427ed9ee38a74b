"""All of a station's devices, served in turn by one thread, since they share one bus."""

import threading
from collections.abc import Callable
from contextlib import suppress

from PIL.Image import Image

from firmware_host.devices.buzzer import Buzzer, Sound
from firmware_host.devices.display import BLANK, Display, Glow
from firmware_host.devices.i2c import I2c
from firmware_host.devices.key_lines import key_lines
from firmware_host.devices.panel import Panel
from firmware_host.devices.presence import RETRY_SECONDS
from firmware_host.devices.scanner import BadgeScanner
from firmware_host.devices.station_file import StationFile
from firmware_host.devices.wiring import Wiring
from firmware_host.inputs import Input

__all__ = ["Glow", "Hardware", "Sound"]

POLL_SECONDS = 0.01
# Waking up is most of what an idle station's CPU does. Even the shortest tap spans two of these.
DOZING_POLL_SECONDS = 0.02
DOZE_AFTER_SECONDS = 120.0
SECOND_LOOK_SECONDS = 0.006
EARLY_SECONDS = 0.0005  # A timer that wakes this early is not worth setting again.
# Keys wait for each slice. At 100 kHz a whole page takes 12 ms, and the short slice takes 3 ms.
SLICE_BYTES, SHORT_SLICE_BYTES = 136, 32
STALLED_SECONDS = 5.0


class Hardware:
    """`report` is called from whichever thread runs `service`, and must not block."""

    def __init__(
        self,
        layout: StationFile,
        wiring: Wiring,
        clock: Callable[[], float],
        report: Callable[[Input], None],
    ) -> None:
        self._clock = clock
        self._i2c = I2c(wiring, layout.multiplexer)
        self._scanner = BadgeScanner(layout.scanner.mode, wiring, report)
        self._buzzer = None if layout.buzzer_pin is None else Buzzer(wiring.pin(layout.buzzer_pin))
        self._panels = [
            Panel(place, seat, key_lines(seat, wiring, self._i2c), report)
            for place, seat in enumerate(layout.seats, 1)
        ]
        self._displays = {
            place: Display(place, screen, layout.screen_driver, self._i2c, report)
            for place, screen in layout.screens.items()
        }
        self._busy: list[Display] = []
        self._changed = True
        self.press_under_way = False
        self._served_at = self._poll_at = self._doze_at = clock()
        self._check_at = self._served_at + RETRY_SECONDS
        self._thread: threading.Thread | None = None
        self._closed = False
        # Used as a wake-up call: waiting on a bare lock costs much less CPU than on an Event.
        self._asleep = threading.Lock()

    def show(self, place: int, picture: Image) -> None:
        """Never blocks, and replaces what is not yet sent. A place with no screen shows nothing."""
        if (picture.mode, picture.size) != (BLANK.mode, BLANK.size):
            raise ValueError(f"a screen takes 128x64 pixels in mode 1, not {picture!r}")
        if display := self._displays.get(place):
            display.picture = picture.copy()
            self._wake()

    def set_glow(self, glow: Glow) -> None:
        for display in self._displays.values():
            display.glow = glow
        self._wake()

    def sound(self, sound: Sound) -> None:
        if self._buzzer:
            self._buzzer.play(sound, self._clock())

    def service(self) -> float:
        """Polls what is due and sends a slice of a picture. Returns the seconds it may rest."""
        now = self._served_at = self._clock()
        if now >= self._poll_at - EARLY_SECONDS:
            self._poll_at = now + (POLL_SECONDS if now < self._doze_at else DOZING_POLL_SECONDS)
            self._poll(now)
        if self._changed:
            # In this order, so that another thread never finds it settled in between.
            self._busy, self._changed = list(self._displays.values()), False
            self._busy = [display for display in self._busy if display.busy]
        if self._busy:
            self._send_some()
            return 0.0
        return max(0.0, self._poll_at - self._clock())

    @property
    def settled(self) -> bool:
        """Nothing is left to send, and every part is known to be there or reported missing."""
        return not (
            self._changed
            or self._busy
            or self._scanner.presence.in_doubt
            or any(panel.presence.in_doubt for panel in self._panels)
        )

    def start(self) -> None:
        self._thread = threading.Thread(target=self._serve, name="devices", daemon=True)
        self._thread.start()

    def is_serving(self) -> bool:
        died = self._thread is not None and not self._thread.is_alive()
        return not (self._closed or died) and self._clock() - self._served_at < STALLED_SECONDS

    def close(self) -> None:
        """Leaves no secret on the glass or in display memory."""
        if self._closed:
            return
        self._closed = True
        self._wake()
        if self._thread:
            self._thread.join(STALLED_SECONDS)
        for display in self._displays.values():
            display.switch_off()
        for display in self._displays.values():
            display.erase()
        for panel in self._panels:
            with suppress(OSError):
                panel.release()
        if self._buzzer:
            self._buzzer.close()
        self._scanner.close()
        self._i2c.close()

    def _poll(self, now: float) -> None:
        self.press_under_way = False
        for panel in self._panels:
            if panel.poll(now):
                self._displays[panel.place].expect_answer()
                self.press_under_way = True
            if panel.is_judging and not panel.presence.missing:
                self._poll_at, self._doze_at = now + SECOND_LOOK_SECONDS, now + DOZE_AFTER_SECONDS
                self.press_under_way = True
        self._scanner.poll(now)
        if self._buzzer:
            self._buzzer.poll(now)
        if now >= self._check_at:
            self._check_at = now + RETRY_SECONDS
            for display in self._displays.values():
                display.check()
            self._changed = True
        if self._i2c.lost_writes:
            self._i2c.lost_writes, self._changed = False, True
            for display in self._displays.values():
                display.repaint()

    def _send_some(self) -> None:
        display = min(self._busy, key=Display.rank) if len(self._busy) > 1 else self._busy[0]
        yielding = self.press_under_way and not display.is_answering
        display.send_some(SHORT_SLICE_BYTES if yielding else SLICE_BYTES)
        if not display.busy:
            self._busy.remove(display)

    def _wake(self) -> None:
        self._changed = True
        if self._asleep.locked():
            with suppress(RuntimeError):  # Another thread got there first.
                self._asleep.release()

    def _serve(self) -> None:
        while not self._closed:
            if seconds := self.service():
                self._asleep.acquire(timeout=seconds)
