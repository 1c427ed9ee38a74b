"""The fakes must be as awkward as the parts, or the drivers' tests prove nothing."""

from itertools import pairwise

import pytest

from firmware_host.devices.virtual.clock import FakeClock
from firmware_host.devices.virtual.hardware import VirtualHardware
from firmware_host.inputs import Part
from tests.support.builds import TWO_SEATS, expander_seats, layout_of
from tests.support.rig import Rig, noise

SH1106 = '[screens]\ncontroller = "sh1106"'


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def wires(clock):
    wires = VirtualHardware(layout_of(expander_seats(2)), clock)
    wires.bus.write(0x70, b"\x01")
    return wires


def test_a_contact_bounces(wires, clock):
    wires.bus.write(0x20, b"\xf0")
    wires.hold(1, "1", seconds=0.06)
    levels = []
    for _ in range(200):
        levels.append(wires.bus.read(0x20))
        clock.advance(0.0005)
    assert sum(before != after for before, after in pairwise(levels)) > 4
    assert (levels[60], levels[-1]) == (0xE0, 0xF0)


def test_three_corners_ghost_the_fourth(wires):
    for key in "124":
        wires.hold(1, key, at=-1)
    wires.bus.write(0x20, bytes([0b1111_1101]))
    assert wires.bus.read(0x20) == 0b1100_1100


def test_only_an_open_channel_answers_and_each_byte_takes_nine_clocks(wires, clock):
    wires.bus.spend, wires.bus.hertz = clock.advance, 40_000
    wires.bus.write(0x70, b"\x04")
    assert clock() == pytest.approx((1 + 2 * 9 + 1) / 40_000)
    with pytest.raises(OSError, match="Remote I/O"):
        wires.bus.read(0x20)


def test_an_sh1106_answers_a_read_with_memory_after_data_and_its_status_after_a_command(clock):
    oled = VirtualHardware(layout_of(TWO_SEATS + SH1106), clock).oleds[1]
    oled.write(bytes.fromhex("00 af"))
    oled.write(b"\x40" + b"\xff" * 132)
    assert oled.read() == 0xFF
    oled.write(bytes.fromhex("00 e3"))
    assert oled.read() == 0x08


def test_a_display_needs_its_charge_pump_and_puts_the_low_bit_on_top(wires):
    wires.bus.write(0x3C, bytes.fromhex("00 a1 c8 af b2 05 11"))
    wires.bus.write(0x3C, bytes.fromhex("40 01"))
    assert wires.picture(1).getbbox() is None
    wires.bus.write(0x3C, bytes.fromhex("00 8d 14"))
    assert [wires.picture(1).getpixel((0x15, y)) for y in range(16, 24)] == [255] + [0] * 7


def test_an_sh1106_taken_for_an_ssd1306_shows_the_wrong_picture():
    rig = Rig(TWO_SEATS, wired_as=TWO_SEATS + SH1106)
    rig.hardware.show(1, noise(1))
    assert not rig.settle().shows(1, noise(1))


def test_taps_and_scans_survive_a_clock_that_jumps():
    rig = Rig(TWO_SEATS)
    for key in "1123":
        rig.wires.press(1, key)
    rig.wires.scan(b"299")
    rig.wires.scan(b"104")
    while not rig.wires.quiet:
        rig.clock.advance(30)
        rig.hardware.service()
    assert ([key for _, key in rig.presses], rig.scans) == (list("1123"), ["299", "104"])


def test_unplugged_parts_are_quiet(wires):
    wires.press(1, "1")
    wires.scan(b"299")
    wires.unplug(Part.KEYS, 1)
    wires.unplug(Part.SCANNER)
    wires.press(1, "2")
    wires.scan(b"104")
    assert wires.quiet


def test_pins_keep_no_history():
    rig = Rig(expander_seats(2))
    assert len(rig.settle().wires.wiring.pin(4).states) == 1
