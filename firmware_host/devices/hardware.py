"""A station's keys, screens and scanner, served in turn by one thread, since they share one bus."""

import threading
from collections.abc import Callable
from contextlib import suppress

from PIL.Image import Image

from firmware_host.devices.display import BLANK, Display, Glow
from firmware_host.devices.i2c import I2c
from firmware_host.devices.key_lines import key_lines
from firmware_host.devices.pace import Pace
from firmware_host.devices.panel import PRESS_SECONDS, Panel
from firmware_host.devices.presence import RETRY_SECONDS, next_round
from firmware_host.devices.screen_finder import ScreenFinder
from firmware_host.devices.station_file import StationFile
from firmware_host.devices.usb import Usb
from firmware_host.devices.wiring import Wiring
from firmware_host.inputs import Input

POLL_SECONDS = 0.01
# Waking up is most of what an idle station's CPU does. Even the shortest tap spans two of these.
DOZING_POLL_SECONDS = 0.02
DOZE_AFTER_SECONDS = 120.0
# Keys and screens take turns on the bus. While pictures are sent, polls are spaced by this many
# times the length of a poll, within the bounds below, so that a slow bus still serves the screens.
PAINTING_POLL_TIMES = 2
PAINTING_POLL_SECONDS, LONGEST_PAINTING_POLL_SECONDS = 0.0125, 0.025
# The answer to a key may hold a poll up for as long as still gives a 60 ms tap its two looks.
ANSWERING_POLL_SECONDS = 0.04
EARLY_SECONDS = 0.0005  # A timer that wakes this early is not worth setting again.
SECOND_LOOK_SECONDS = PRESS_SECONDS + EARLY_SECONDS
THINKING_SECONDS = 0.005  # How long the bus is kept free for the answer to a key.
STALLED_SECONDS = 5.0
# With no keys to poll and nothing new to show, the screens are checked less often.
REST_AFTER_SECONDS, RESTING_ROUNDS = 10.0, 4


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
        self._usb = Usb(layout, wiring, report)
        self._bell = wiring.bell
        self._panels = [
            Panel(place, seat, key_lines(seat, wiring, self._i2c), report)
            for place, seat in enumerate(layout.seats, 1)
            if seat.lines
        ]
        self._displays = {
            place: Display(place, screen, layout.screen_driver, self._i2c, report)
            for place, screen in layout.screens.items()
        }
        self._finder = None
        if layout.plug_together:
            self._finder = ScreenFinder(self._i2c, self._displays, report)
        self._busy: list[Display] = []
        self._changed = True
        self.press_under_way: bool = False
        self._pace = Pace()
        self._served_at = self._doze_at = self._shown_at = clock()
        self._polled_at = self._answer_expected_by = self._rest_until = float("-inf")
        self._poll_seconds = 0.0
        self._judging: list[Panel] = []
        self._check_at = self._served_at + (0 if self._finder else RETRY_SECONDS)
        self._thread: threading.Thread | None = None
        self._closed = False

    def show(self, place: int, picture: Image) -> None:
        """Never blocks, and replaces what is not yet sent. A place with no screen shows nothing."""
        if (picture.mode, picture.size) != (BLANK.mode, BLANK.size):
            raise ValueError(f"a screen takes 128x64 pixels in mode 1, not {picture!r}")
        if display := self._displays.get(place):
            display.picture, self._shown_at = picture.copy(), self._clock()
            self._wake()

    def set_glow(self, glow: Glow) -> None:
        for display in self._displays.values():
            display.glow = glow
        self._wake()

    def pair_pads(self, afresh: bool) -> None:
        """Lets new seats and pads in for a while. `afresh`, every seat asks for its pad again."""
        if self._usb.pads:
            self._usb.pads.open(afresh)

    def service(self) -> float:
        """Polls what is due and sends a slice of a picture. Returns the seconds it may rest."""
        now = self._served_at = self._clock()
        if now >= self._next_poll(self._next_display()) - EARLY_SECONDS:
            self._poll(now)
        elif self._judging:
            self._look_again()
        for seat in self._usb.poll(now):
            self._expect_answer(seat)
        self.press_under_way = bool(self._judging) or now < self._answer_expected_by
        display, now = self._next_display(), self._clock()
        looks = [panel.polled_at + SECOND_LOOK_SECONDS for panel in self._judging]
        spare = max(
            0.0, min([self._next_poll(display), self._usb.due + EARLY_SECONDS, *looks]) - now
        )
        if display is None:
            return spare
        if not display.is_answering:
            # The bus is kept free for a key that is about to count, or to be answered.
            if now < self._answer_expected_by - EARLY_SECONDS:
                return min(spare, self._answer_expected_by - now)
            if self._judging and not self._pace.has_room(spare):
                return spare
        self._send_some(display, spare)
        return 0.0

    @property
    def is_pairing(self) -> bool:
        return bool(self._usb.pads and self._usb.pads.is_open)

    @property
    def settled(self) -> bool:
        """Nothing is left to send, and every part is known to be there or reported missing."""
        return not (
            self._changed
            or self._busy
            or self._usb.scanner.presence.in_doubt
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
        self._usb.close()
        self._i2c.close()

    def _next_display(self) -> Display | None:
        if self._changed:
            # In this order, so that another thread never finds it settled in between.
            self._busy, self._changed = list(self._displays.values()), False
            self._busy = [display for display in self._busy if display.busy]
        return min(self._busy, key=Display.rank, default=None)

    def _next_poll(self, display: Display | None) -> float:
        if display is None and not self._panels:
            return self._check_at + EARLY_SECONDS
        if display is None:
            dozing = self._polled_at >= self._doze_at
            return self._polled_at + (DOZING_POLL_SECONDS if dozing else POLL_SECONDS)
        if display.is_answering or self._served_at < self._answer_expected_by:
            return self._polled_at + ANSWERING_POLL_SECONDS
        fair = min(PAINTING_POLL_TIMES * self._poll_seconds, LONGEST_PAINTING_POLL_SECONDS)
        return self._polled_at + max(PAINTING_POLL_SECONDS, fair)

    def _expect_answer(self, seat: int) -> None:
        now = self._clock()
        self._displays[seat].expect_answer(now)
        self._answer_expected_by = now + THINKING_SECONDS

    def _look_at(self, panel: Panel) -> None:
        now = self._clock()
        if panel.poll(now):
            self._expect_answer(panel.place)
        if panel.is_judging:
            self._doze_at = now + DOZE_AFTER_SECONDS
        if panel.is_judging or self._judging:
            self._judging = [each for each in self._panels if each.is_judging]

    def _look_again(self) -> None:
        for panel in self._judging:
            if self._clock() >= panel.polled_at + SECOND_LOOK_SECONDS - EARLY_SECONDS:
                self._look_at(panel)

    def _poll(self, now: float) -> None:
        self._polled_at = now
        for panel in self._panels:
            self._look_at(panel)
        self._poll_seconds = self._clock() - now
        if now >= self._check_at:
            self._check_at = next_round(now)
            if now >= self._rest_until or not self._is_resting(now):
                self._rest_until = self._check_at + (RESTING_ROUNDS - 1) * RETRY_SECONDS
                self._check_the_screens()
        if self._i2c.lost_writes:
            self._i2c.lost_writes, self._changed = False, True
            for display in self._displays.values():
                display.repaint()

    def _is_resting(self, now: float) -> bool:
        if self._panels or now - self._shown_at < REST_AFTER_SECONDS or self.is_pairing:
            return False
        return not any(display.is_failing for display in self._displays.values())

    def _check_the_screens(self) -> None:
        if self._finder and (pads := self._usb.pads):
            self._finder.look(pads.pairings.pads, pads.is_open)
            pads.note_screens(self._finder.fits)
        for display in self._displays.values():
            display.check_soon()
        self._changed = True

    def _send_some(self, display: Display, seconds: float) -> None:
        began, moved = self._clock(), self._i2c.bytes_written
        display.send_some(self._pace.bytes_in(seconds))
        self._pace.note(self._i2c.bytes_written - moved, self._clock() - began)
        if not display.busy:
            self._busy.remove(display)

    def _wake(self) -> None:
        self._changed = True
        self._bell.wake()

    def _serve(self) -> None:
        while not self._closed:
            if seconds := self.service():
                self._bell.wait(seconds)


class NoHardware:
    """Stands where a station has no panels, and so no bus, pins or scanner."""

    settled = True
    press_under_way = False

    def show(self, place: int, picture: Image) -> None: ...
    def set_glow(self, glow: Glow) -> None: ...
    def pair_pads(self, afresh: bool) -> None: ...
    def start(self) -> None: ...
    def close(self) -> None: ...

    def is_serving(self) -> bool:
        return True


def hardware_on(
    wiring: Wiring | None,
    layout: StationFile,
    clock: Callable[[], float],
    report: Callable[[Input], None],
) -> Hardware | NoHardware:
    return Hardware(layout, wiring, clock, report) if wiring else NoHardware()
