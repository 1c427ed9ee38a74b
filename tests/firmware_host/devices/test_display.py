import atexit
import errno
from functools import cache
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from luma.core.interface.serial import i2c
from luma.oled import device as luma
from PIL import ImageChops, ImageDraw

from firmware_host.devices.display import BLANK, Glow
from firmware_host.devices.painters import pack
from firmware_host.devices.station_file import Address, Controller, Screen
from firmware_host.devices.virtual.oled import VirtualOled
from firmware_host.inputs import Part
from tests.support.builds import TWO_SEATS, expander_seats
from tests.support.rig import Rig, noise

pytestmark = pytest.mark.filterwarnings("ignore:Image.Image.getdata")


def with_screens(build, controller="ssd1306", driver="tuned"):
    return build + f'[screens]\ncontroller = "{controller}"\ndriver = "{driver}"'


def scribbled(picture, box):
    mask = BLANK.copy()
    ImageDraw.Draw(mask).rectangle(box, fill=255)
    return ImageChops.logical_xor(picture, mask)


class Reference:
    """A display under luma alone, through luma's own I2C interface."""

    def __init__(self, controller):
        self.oled = VirtualOled(Screen(Address(0x3C), controller), Random(0))
        self.device = getattr(luma, controller)(i2c(bus=self))

    def write_i2c_block_data(self, _address, control, data):
        self.oled.write(bytes([control, *data]))

    def memory_after(self, picture):
        self.device.display(picture)
        return self.oled.memory


reference = cache(Reference)


@pytest.fixture(params=[(c, d) for c in Controller for d in ("tuned", "luma")], ids="-".join)
def rig(request):
    rig = Rig(with_screens(expander_seats(2), *request.param))
    for place in range(3):
        rig.hardware.show(place, noise(place))
    return rig


boxes = st.tuples(st.integers(0, 127), st.integers(0, 63), st.integers(0, 127), st.integers(0, 20))
steps = st.tuples(
    st.integers(0, 2),
    st.one_of(boxes, st.integers(0, 3)),
    st.integers(0, 25),
    st.sampled_from([0, 0, 0.02, 0.2, 1]),
    st.booleans(),
)


@pytest.mark.parametrize("controller", Controller)
@settings(max_examples=60, phases=[Phase.generate])
@given(st.lists(steps, min_size=1, max_size=12), st.integers(0, 1000), st.booleans())
def test_any_run_of_frames_and_errors_leaves_the_same_memory_as_luma(
    controller, steps, seed, power_cuts
):
    rig = Rig(with_screens(expander_seats(2), controller), seed=seed).settle()
    pictures = dict.fromkeys(range(3), BLANK)
    for place, change, slices, error_rate, cut in steps:
        if isinstance(change, int):
            pictures[place] = noise(change) if change else BLANK
        else:
            x, y, width, height = change
            pictures[place] = scribbled(pictures[place], (x, y, x + width, y + height))
        rig.hardware.show(place, pictures[place])
        rig.wires.bus.error_rate = error_rate
        for _ in range(slices):
            rig.clock.advance(rig.hardware.service())
        if cut and power_cuts:
            rig.wires.unplug(Part.SCREEN, place)
            # Only a lit screen can tell of a cut that falls between two transactions.
            rig.run(0 if rig.wires.oleds[place].is_on else 1.1)
            rig.wires.plug(Part.SCREEN, place)
    rig.wires.bus.error_rate = 0
    rig.run(1.1).settle()
    for place, picture in pictures.items():
        assert rig.wires.oleds[place].memory == reference(controller).memory_after(picture)
        assert rig.shows(place, picture)


@pytest.mark.parametrize("ink", [1, 2, 255])
def test_any_ink_but_zero_lights_a_pixel_as_under_luma(ink):
    picture = BLANK.copy()
    ImageDraw.Draw(picture).line((0, 0, 127, 63), fill=ink)
    assert pack(picture) == reference(Controller.SSD1306).memory_after(picture) != pack(BLANK)


@pytest.mark.parametrize("controller", Controller)
def test_a_window_that_an_error_broke_off_is_mended_even_if_the_old_picture_returns(controller):
    for seed in range(20):
        rig = Rig(with_screens(TWO_SEATS, controller), seed=seed).settle()
        rig.hardware.show(1, noise(1))
        rig.wires.bus.error_rate = 1
        rig.hardware.service()
        rig.wires.bus.error_rate = 0
        rig.hardware.show(1, BLANK)
        assert rig.settle().shows(1, BLANK)
        assert rig.health == []


def test_each_place_gets_its_own_picture_and_never_shows_power_on_noise(rig):
    while not rig.hardware.settled:
        rig.hardware.service()
        assert all(rig.shows(place, BLANK) or rig.shows(place, noise(place)) for place in range(3))
    assert all(rig.shows(place, noise(place)) for place in range(3))


def bytes_to_show(rig, *pictures):
    before = rig.settle().wires.screen_bytes
    rig.wires.bus.spend = None
    for picture in pictures:
        rig.hardware.show(1, picture)
    return rig.settle().wires.screen_bytes - before


@pytest.mark.parametrize(("controller", "whole"), [("ssd1306", 1034), ("sh1106", 1080)])
def test_one_pixel_costs_luma_a_frame_and_the_tuned_path_nine_bytes(controller, whole):
    dot = scribbled(BLANK, (70, 30, 70, 30))
    assert bytes_to_show(Rig(with_screens(TWO_SEATS, controller, "luma")), dot) == whole
    assert bytes_to_show(Rig(with_screens(TWO_SEATS, controller)), dot) == 9


def test_an_outdated_or_unchanged_frame_is_not_sent(rig):
    assert bytes_to_show(rig, noise(7), noise(8), noise(1)) == 0


def test_the_seat_that_just_pressed_is_served_first():
    rig = Rig(expander_seats(8)).settle()
    rig.wires.press(6, "1")
    rig.settle()
    for place in range(9):
        rig.hardware.show(place, noise(place))
    rig.run(0.2)
    assert [place for place in range(9) if rig.shows(place, noise(place))] == [6]


def test_digits_are_drawn_in_the_order_of_their_keys_whatever_their_size():
    rig = Rig(expander_seats(8)).settle()
    digits = {6: (40, 16, 52, 40), 2: (40, 16, 50, 40), 4: (40, 16, 48, 40)}
    for seat in digits:
        rig.wires.press(seat, "1")
        rig.settle()
    waiting = {seat: scribbled(BLANK, box) for seat, box in digits.items()}
    for seat, picture in waiting.items():
        rig.hardware.show(seat, picture)
    drawn = []
    for _ in range(100):
        rig.run(0.001)
        drawn += [seat for seat in digits if seat not in drawn and rig.shows(seat, waiting[seat])]
    assert drawn == list(digits)


def test_a_digit_overtakes_the_rest_of_its_own_screen():
    rig, digit = Rig(expander_seats(2)).settle(), (40, 40, 47, 55)
    for place in range(3):
        rig.hardware.show(place, noise(place))
    rig.wires.press(2, "1")
    while not rig.presses:
        rig.run(0.001)
    typed = scribbled(noise(2), digit)
    rig.hardware.show(2, typed)
    assert rig.run(0.01).wires.picture(2).crop(digit).tobytes() == typed.crop(digit).tobytes()
    assert not rig.shows(2, typed)
    assert rig.settle().shows(2, typed)


def test_drawing_on_a_picture_after_showing_it_changes_nothing():
    rig, picture = Rig(TWO_SEATS), noise(1)
    rig.hardware.show(1, picture)
    picture.paste(0, (0, 0, 64, 64))
    assert rig.settle().shows(1, noise(1))


@pytest.mark.parametrize("at_start", [True, False])
def test_an_unplugged_screen_is_reported_once_and_comes_back_up_to_date(rig, at_start):
    if not at_start:
        rig.settle()
    rig.wires.unplug(Part.SCREEN, 1)
    assert rig.run(3).health == [(Part.SCREEN, 1, False)]
    for place in (1, 2):
        rig.hardware.show(place, noise(9))
    assert rig.settle().shows(2, noise(9))
    rig.wires.plug(Part.SCREEN, 1)
    assert rig.run(1.1).settle().shows(1, noise(9))
    assert rig.health[1:] == [(Part.SCREEN, 1, True)]


def test_a_screen_that_lost_power_for_an_instant_is_started_again(rig):
    rig.settle().wires.unplug(Part.SCREEN, 0)
    rig.wires.plug(Part.SCREEN, 0)
    assert rig.run(1.1).settle().shows(0, noise(0))


def test_a_screen_that_lost_power_while_starting_does_not_stay_dark():
    rig = Rig(TWO_SEATS).run(0.05)
    rig.wires.unplug(Part.SCREEN, 1)
    rig.wires.plug(Part.SCREEN, 1)
    rig.hardware.show(1, noise(1))
    assert rig.settle().wires.picture(1).getbbox()


def test_a_screen_that_is_well_never_blinks(rig):
    for turn in range(10):
        rig.hardware.show(1, scribbled(noise(1), (turn * 10, 0, turn * 10 + 3, 3)))
        end = rig.settle().clock() + 1
        while rig.clock() < end:
            rig.clock.advance(rig.hardware.service())
            assert rig.wires.picture(1).getbbox()


UPSETS = {
    "pump off": "8d 10 ad 8a",
    "mirrored": "a0",
    "upside down": "c0",
    "inverted": "a7",
    "all lit": "a5",
    "rolled": "55",
    "offset": "d3 09",
    "half height": "a8 1f",
    "rows shuffled": "da 02",
    "scrolling": "2f a0",
    "waiting for an argument": "a7 d3",
}


@pytest.mark.parametrize("controller", Controller)
@pytest.mark.parametrize("upset", UPSETS)
def test_a_screen_that_loses_a_setting_is_right_again_in_seconds(controller, upset):
    rig = Rig(with_screens(TWO_SEATS, controller))
    rig.hardware.show(1, noise(1))
    oled = rig.settle().wires.oleds[1]
    contrast = oled.contrast
    oled.write(bytes.fromhex(f"00 81 01 {UPSETS[upset]}"))
    assert not rig.shows(1, noise(1))
    assert rig.run(2.1).shows(1, noise(1))
    assert oled.contrast == contrast


@pytest.mark.parametrize("controller", Controller)
def test_stray_pixels_go_though_the_picture_never_changes(controller):
    rig = Rig(with_screens(TWO_SEATS, controller))
    rig.hardware.show(1, noise(1))
    oled = rig.settle().wires.oleds[1]
    for page in range(8):
        oled.write(bytes([0x80, 0xB0 | page, 0x80, 0x00, 0x80, 0x10, 0x40]) + b"\xff" * 132)
    assert rig.run(17).shows(1, noise(1))


def _refuse():
    raise OSError(errno.EIO, "Input/output error")


@pytest.mark.parametrize("read", [lambda: 0xFF, _refuse], ids=["all ones", "refused"])
def test_a_module_with_no_status_byte_is_left_in_peace_and_still_recovers(read):
    rig = Rig(TWO_SEATS)
    rig.wires.oleds[1].read = read
    rig.hardware.show(1, noise(1))
    rig.settle()
    for _ in range(100):
        assert rig.run(0.05).shows(1, noise(1))
    rig.wires.unplug(Part.SCREEN, 1)
    rig.wires.plug(Part.SCREEN, 1)
    assert rig.run(19).shows(1, noise(1))
    rig.wires.unplug(Part.SCREEN, 1)
    rig.run(1.1).wires.plug(Part.SCREEN, 1)
    assert rig.run(1.1).settle().shows(1, noise(1))


def test_replugging_makes_no_new_luma_device(rig):
    kept = atexit._ncallbacks()
    for _ in range(2):
        rig.run(1.5).wires.unplug(Part.SCREEN, 1)
        rig.run(1.5).wires.plug(Part.SCREEN, 1)
    assert len(rig.health) == 3
    assert atexit._ncallbacks() == kept


def test_screens_dim_go_dark_and_wake_with_the_latest_picture(rig):
    oled = rig.settle().wires.oleds[1]
    bright = oled.contrast
    rig.hardware.set_glow(Glow.DIM)
    assert rig.settle().shows(1, noise(1))
    assert 0 < oled.contrast < bright / 4
    rig.hardware.set_glow(Glow.OFF)
    rig.hardware.show(1, noise(5))
    assert rig.settle().shows(1, BLANK)
    rig.hardware.set_glow(Glow.BRIGHT)
    assert rig.settle().shows(1, noise(5))
    assert oled.contrast == bright


def test_closing_wipes_glass_and_memory_even_with_a_screen_missing(rig):
    rig.settle().wires.unplug(Part.SCREEN, 1)
    rig.hardware.close()
    for place in (0, 2):
        assert rig.shows(place, BLANK)
        assert not any(rig.wires.oleds[place].memory)
