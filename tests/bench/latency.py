"""Keys on the eight-seat bus, in a storm: all nine screens are repainting every byte, all the time.

The clock is modelled. It moves by 90 µs for each bus byte, and by the CPU time that the station
really takes over each input.
"""

import time
from dataclasses import dataclass
from random import Random

from PIL import ImageChops

from firmware_host.devices.painters import pack
from tests.bench.bus import at_the_bid, station_file, table_with, without_luma_warnings
from tests.bench.figure import Figure
from tests.support.rig import Rig, noise

FIGHTS = ("Annie", "Sherry"), ("Jebediah", "Priscilla"), ("Wyatt", "Doc"), ("Ringo", "Belle")
TAP_SECONDS = 0.06
TAPS = 10_000
LUMA_TAPS = 1000


class Storm:
    """Turns each screen's picture to its negative as soon as the last has reached the glass."""

    def __init__(self, hardware, wires, pictures):
        self._show, self._oleds = hardware.show, wires.oleds
        self._pictures, self._negative = {}, dict.fromkeys(pictures, True)
        self._looked_at = dict.fromkeys(pictures, -1)
        self.wanted = {}
        for place, picture in pictures.items():
            self.show(place, picture)

    def show(self, place, picture):
        self._pictures[place] = picture
        shown = ImageChops.invert(picture) if self._negative[place] else picture
        self.wanted[place] = pack(shown)
        self._show(place, shown)

    def blow(self):
        for place, oled in self._oleds.items():
            if oled.bytes_moved != self._looked_at[place]:
                self._looked_at[place] = oled.bytes_moved
                if oled.memory == self.wanted[place]:
                    self._negative[place] ^= True
                    self.show(place, self._pictures[place])


@dataclass
class Touch:
    key: str
    at: float
    answer: tuple[bytes, int] | None = None
    """What the station drew in answer, and a mask of the pixels that must reach the glass."""


class StormyTable:
    """Four real fights, with all eight players asked for a bid."""

    def __init__(self, table):
        for names in FIGHTS:
            at_the_bid(table, *names)
        table.wait(10)
        self.table, self.clock, self.wires = table, table.clock, table.wires
        pictures = {place: frame.picture for place, frame in table.daemon.frames.items()}
        self.storm = Storm(table.daemon.hardware, self.wires, pictures)
        table.daemon.hardware.show = self._drawn
        self.wires.bus.spend = self.clock.advance
        self.random = Random(1)
        self.touches = {}
        self.whole_screen = False

    def digits(self, count):
        """All eight type at once, each a key every second or so: a digit, then erase."""
        self.whole_screen, delays = False, []
        for seat in self.table.seats:
            self._touch(seat, "7", self.random.uniform(0, 1))
        while self.touches:
            seat, key, delay = self._next_answer()
            pause = self.random.uniform(0.3, 1.5)
            if key != "*":
                delays.append(delay)
                self._touch(seat, "*", pause)
            elif len(delays) < count:
                self._touch(seat, self.random.choice("0123456789"), pause)
        return delays

    def new_screens(self, count):
        """The seats in turn open their menu or close it."""
        self.whole_screen, delays = True, []
        for turn in range(count):
            # The first waits until the last erase has been seen to be let go.
            self._touch(turn % 8 + 1, "*", self.random.uniform(0, 0.05) if turn else 2)
            delays.append(self._next_answer()[2])
        return delays

    def _touch(self, seat, key, pause):
        self.touches[seat] = Touch(key, self.clock() + pause)
        self.wires.hold(seat, key, at=self.touches[seat].at)

    def _drawn(self, place, picture):
        before = self.storm.wanted[place]
        self.storm.show(place, picture)
        if touch := self.touches.get(place):
            assert touch.at < self.clock(), "a screen changed with no key pressed"
            self.wires.release(place, touch.key)  # Each key is held until it is seen.
            changed = int.from_bytes(before) ^ int.from_bytes(self.storm.wanted[place])
            touch.answer = self.storm.wanted[place], -1 if self.whole_screen else changed

    def _next_answer(self):
        daemon = self.table.daemon
        while True:
            for seat, touch in self.touches.items():
                assert self.clock() < touch.at + 30, "a key was never answered"
                if touch.answer:
                    wanted, mask = touch.answer
                    memory = self.wires.oleds[seat].memory
                    if not (int.from_bytes(memory) ^ int.from_bytes(wanted)) & mask:
                        del self.touches[seat]
                        return seat, touch.key, self.clock() - touch.at
            while daemon.has_work:
                start = time.thread_time()
                daemon.step()
                self.clock.advance(time.thread_time() - start)
            self.storm.blow()
            self.clock.advance(daemon.hardware.service())


def p99(delays):
    return 1000 * sorted(delays)[len(delays) * 99 // 100]


def contact_to_glass(driver, digits, screens):
    with table_with(driver, 8) as table:
        stormy = StormyTable(table)
        return p99(stormy.digits(digits)), p99(stormy.new_screens(screens))


def taps_lost(driver, count):
    """All eight seats tap four or five times a second. Counted where the station receives them."""
    rig, random = Rig(station_file(driver, 8)).settle(), Random(2)
    storm = Storm(rig.hardware, rig.wires, {place: noise(place) for place in range(9)})
    sent, free_at = {seat: [] for seat in range(1, 9)}, dict.fromkeys(range(1, 9), rig.clock())
    while rig.clock() < max(free_at.values()) + 0.5:
        for seat, keys in sent.items():
            while len(keys) < count // 8 and free_at[seat] < rig.clock() + 0.1:
                keys.append(random.choice("0123456789*#"))
                at = max(free_at[seat], rig.clock()) + random.uniform(0, 0.1)
                rig.wires.hold(seat, keys[-1], TAP_SECONDS, at)
                free_at[seat] = at + TAP_SECONDS + 0.1
        storm.blow()
        rig.clock.advance(rig.hardware.service())
    presses = rig.presses
    for seat, keys in sent.items():
        unseen = iter(keys)
        assert all(key in unseen for at, key in presses if at == seat), "a press was invented"
    return count - len(presses)


def figures() -> list[Figure]:
    digit, screen = contact_to_glass("tuned", digits=250, screens=104)
    luma_digit, luma_screen = contact_to_glass("luma", digits=100, screens=48)
    lost = taps_lost("tuned", TAPS)
    with without_luma_warnings():
        luma_lost = taps_lost("luma", LUMA_TAPS)
    return [
        Figure(
            name="Contact to glass in a storm, p99: a typed digit (modelled)",
            measured=f"{digit:.0f} ms (1/{luma_digit / digit:.1f})",
            baseline=f"{luma_digit:.0f} ms",
            target="60 ms, and 1/5 or less",
            met=digit <= min(60, luma_digit / 5),
        ),
        Figure(
            name="Contact to glass in a storm, p99: a whole new screen (modelled)",
            measured=f"{screen:.0f} ms",
            baseline=f"{luma_screen:.0f} ms",
            target="300 ms",
            met=screen <= 300,
        ),
        Figure(
            name="60 ms taps lost in that storm (modelled)",
            measured=f"{lost} of {TAPS:,}",
            baseline=f"{luma_lost} of {LUMA_TAPS:,}",
            target="none",
            met=lost == 0,
        ),
    ]
