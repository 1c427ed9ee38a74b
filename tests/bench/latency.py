"""Keys on the eight-seat bus, in a storm: all nine screens are repainting every byte, all the time.

The clock is modelled. It moves by the time of each bus transaction, and by the CPU time that the
station takes over each input.
"""

import time
from dataclasses import dataclass
from random import Random

from firmware_host.devices.virtual.usb import REPORT_SECONDS
from tests.bench.bus import ERASE, at_the_bid, table_with, without_luma_warnings
from tests.bench.figure import Figure
from tests.support.rig import noise
from tests.support.storm import SPEEDS, Storm, stormy_rig, taps_gone_wrong

FIGHTS = ("Annie", "Sherry"), ("Jebediah", "Priscilla"), ("Wyatt", "Doc"), ("Ringo", "Belle")
SEATS = range(1, 9)
DIGIT_TARGETS = {100_000: 45, 40_000: 90}
DIGITS, LUMA_DIGITS, SCREENS = 2000, 30, 32
TAPS, ROLLED_TAPS, LUMA_TAPS = 2000, 600, 200
LARGE_DIGIT = (59, 21, 69, 41)  # 10 by 20 pixels, across four of the display's pages.
DRAWING_SECONDS = 0.002


@dataclass
class Touch:
    key: str
    at: float
    answer: tuple[int, int] | None = None
    """What the station drew in answer, and a mask of the bytes that must reach the glass."""


class Typists:
    """Times each key from contact to glass. `think` answers any inputs through `drawn`,
    and says whether there were any.
    """

    def __init__(self, hardware, wires, clock, storm):
        self.hardware, self.wires, self.clock, self.storm = hardware, wires, clock, storm
        self.random = Random(1)
        self.touches = {}

    def think(self):
        raise NotImplementedError

    def digits(self, count):
        """All eight type at once, each a key every second or so: a digit, then erase."""
        delays = []
        for seat in SEATS:
            self.touch(seat, "7", self.random.uniform(0.2, 1.2))
        while self.touches:
            seat, key, delay = self.next_answer()
            pause = self.random.uniform(0.3, 1.5)
            if key != ERASE:
                delays.append(delay)
                self.touch(seat, ERASE, pause)
            elif len(delays) < count:
                self.touch(seat, self.random.choice("0123456789"), pause)
        return p99(delays)

    def touch(self, seat, key, pause):
        self.touches[seat] = Touch(key, self.clock() + pause)
        # A pad's key waits for the next time that USB asks for it.
        late = self.random.uniform(0, REPORT_SECONDS) if seat in self.wires.pads else 0
        self.wires.hold(seat, key, at=self.touches[seat].at + late)

    def drawn(self, place, picture, whole_screen=False):
        before = self.storm.wanted[place]
        self.storm.show(place, picture)
        if touch := self.touches.get(place):
            assert touch.at < self.clock(), "a screen changed with no key pressed"
            self.wires.release(place, touch.key)  # Each key is held until it is seen.
            wanted = self.storm.wanted[place]
            changed = bytes(255 * (old != new) for old, new in zip(before, wanted, strict=True))
            touch.answer = int.from_bytes(wanted), -1 if whole_screen else int.from_bytes(changed)

    def next_answer(self):
        while True:
            for seat, touch in self.touches.items():
                assert self.clock() < touch.at + 30, "a key was never answered"
                if touch.answer:
                    wanted, mask = touch.answer
                    if not (int.from_bytes(self.wires.oleds[seat].memory) ^ wanted) & mask:
                        del self.touches[seat]
                        return seat, touch.key, self.clock() - touch.at
            self.storm.blow()
            rested_at = self.wires.usb.bell.rest(self.hardware.service()) + self.clock()
            # A key wakes the station's thread at once, and its answer wakes the devices' thread.
            if not self.think():
                self.clock.advance(rested_at - self.clock())


class AtTheStation(Typists):
    """Four real fights, with all eight players asked for a bid."""

    def __init__(self, table):
        for names in FIGHTS:
            at_the_bid(table, *names)
        table.wait(10)
        self.daemon, hardware = table.daemon, table.daemon.hardware
        pictures = {place: frame.picture for place, frame in self.daemon.showing.frames.items()}
        super().__init__(hardware, table.wires, table.clock, Storm(hardware, table.wires, pictures))
        hardware.show = self.drawn
        self.wires.bus.spend = self.clock.advance

    def think(self):
        had_work = self.daemon.has_work
        while self.daemon.has_work:
            start = time.thread_time()
            self.daemon.step()
            self.clock.advance(time.thread_time() - start)
        return had_work


class AtTheDrivers(Typists):
    """No station, and so no layout: a key puts noise in place of a large digit, or of a screen."""

    def __init__(self, hertz, driver):
        self.rig, storm = stormy_rig(hertz, driver)
        super().__init__(self.rig.hardware, self.rig.wires, self.rig.clock, storm)
        self.pictures = {seat: noise(seat) for seat in SEATS}

    def new_screens(self, count):
        """The seats take turns."""
        delays = []
        for turn in range(count):
            self.touch(turn % 8 + 1, "#", self.random.uniform(0.1, 0.15))
            delays.append(self.next_answer()[2])
        return p99(delays)

    def think(self):
        presses = self.rig.presses
        for seat, key in presses:
            self.clock.advance(DRAWING_SECONDS)
            picture, fresh = self.pictures[seat], noise(self.random.random())
            box = (0, 0, *fresh.size) if key == "#" else LARGE_DIGIT
            picture.paste(fresh.crop(box), box)
            self.drawn(seat, picture, whole_screen=key == "#")
        self.rig.inputs.clear()
        return bool(presses)


def p99(delays):
    return 1000 * sorted(delays)[len(delays) * 99 // 100]


def typed_digits(driver, count):
    with table_with(driver, 8) as table:
        typists, times = AtTheStation(table), {}
        for hertz in DIGIT_TARGETS:
            table.wires.bus.hertz = hertz
            times[hertz] = typists.digits(count)
        return times


def glass_figure(what, hertz, milliseconds, baseline, target):
    return Figure(
        name=f"Contact to glass in a storm, p99, at {hertz / 1000:g} kHz: {what} (modelled)",
        measured=f"{milliseconds:.0f} ms",
        baseline=f"{baseline:.0f} ms",
        target=f"{target} ms" if target else "",
        met=not target or milliseconds <= target,
    )


def figures():
    with without_luma_warnings():
        return [*glass_figures(), *map(tap_figure, SPEEDS)]


def glass_figures():
    tuned, luma = typed_digits("tuned", DIGITS), typed_digits("luma", LUMA_DIGITS)
    for hertz, target in DIGIT_TARGETS.items():
        yield glass_figure("a typed digit", hertz, tuned[hertz], luma[hertz], target)
    for hertz, target in DIGIT_TARGETS.items():
        tuned, luma = AtTheDrivers(hertz, "tuned"), AtTheDrivers(hertz, "luma")
        digit = tuned.digits(DIGITS), luma.digits(LUMA_DIGITS)
        yield glass_figure("any 10×20 digit", hertz, *digit, target)
        screen = tuned.new_screens(SCREENS), luma.new_screens(SCREENS // 4)
        yield glass_figure("a whole new screen", hertz, *screen, 300 if hertz == 100_000 else 0)


def tap_figure(hertz):
    lone, rolled = taps_gone_wrong(hertz, TAPS), taps_gone_wrong(hertz, ROLLED_TAPS, rolled=True)
    luma = taps_gone_wrong(hertz, LUMA_TAPS, driver="luma")
    return Figure(
        name=f"60 ms taps lost or out of order in a storm, at {hertz / 1000:g} kHz (modelled)",
        measured=f"{lone} of {TAPS:,}, and {rolled} of {ROLLED_TAPS} in pairs 20 ms apart",
        baseline=f"{luma} of {LUMA_TAPS}",
        target="none",
        met=lone == rolled == 0,
    )
