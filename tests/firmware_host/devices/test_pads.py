"""Pads, keyboards and scanners on USB, from input events to what the station is told."""

from random import Random

import pytest

from firmware_host.devices.hardware import Hardware
from firmware_host.devices.station_file import Address
from firmware_host.devices.virtual.bus import VirtualMultiplexer
from firmware_host.devices.virtual.keyboard_layouts import Typing
from firmware_host.devices.virtual.usb import KEYBOARD_MODEL, PAD_MODEL, Quirk, VirtualPad
from firmware_host.errors import UserError
from firmware_host.inputs import BackHeld, Fit, Fitting, Health, Part
from tests.support.builds import PLUG_TOGETHER, layout_of
from tests.support.plugs import plugged
from tests.support.rig import Rig, noise
from tests.support.storm import taps_gone_wrong

BADGE = "S299E0KXDTRHBC"
ALT, KP1, KP6, KEY_A = 56, 79, 77, 30


def box(also=lambda wires: None, seats=2, paired=True, ports=8):
    def prepare(wires):
        also(wires)
        plugged(seats, paired, ports)(wires)

    return Rig(PLUG_TOGETHER, prepare=prepare).settle().run(0.1)


def fittings(rig):
    return {each.place: each for each in rig.inputs if isinstance(each, Fitting)}


def keys(rig):
    return [key for _, key in rig.presses]


@pytest.mark.parametrize("quirk", [Quirk.NONE, *Quirk])
def test_every_kind_of_pad_gives_each_key_once(quirk):
    def fit(wires):
        wires.pads[2].unplug()
        wires.pads[2].quirks = quirk

    rig = box(fit)
    wanted = [*"01234567899", "enter", "backspace"]
    for key in ("numlock", *wanted, *"+-/."):
        rig.wires.press(2, key)
    assert rig.settle().presses == [(2, key) for key in wanted]
    rig.wires.pads[2].unplug()
    rig.run(0.1).wires.pads[2].plug()
    assert fittings(rig.run(0.3))[2].fit is Fit.READY


def test_a_000_key_is_one_zero_and_a_held_key_one_press():
    rig = box()
    rig.wires.press(1, "000")
    rig.wires.press(1, "000")
    rig.settle().wires.hold(1, "7", 1)
    assert keys(rig.run(1.1)) == ["0", "0", "7"]


def test_an_equals_sign_typed_as_an_alt_code_is_no_digits():
    rig = box()
    strokes = (ALT, 1), (KP6, 1), (KP6, 0), (KP1, 1), (KP1, 0), (ALT, 0), (KP1, 1)
    rig.wires.pads[1].send((rig.clock(), *each) for each in strokes)
    assert keys(rig.run(0.1)) == ["1"]


@pytest.mark.parametrize("key", ["backspace", "*"])
@pytest.mark.parametrize(("seconds", "holds"), [(0.4, []), (2, [True, False]), (60, [True, False])])
def test_a_hold_begins_after_half_a_second_and_never_lasts(key, seconds, holds):
    rig = box()
    rig.wires.hold(1, key, seconds)
    rig.run(min(seconds, 10) + 0.1)
    assert [each.is_held for each in rig.inputs if isinstance(each, BackHeld)] == holds


@pytest.mark.parametrize("typing", [Typing.US, Typing.ALT_CODES])
@pytest.mark.parametrize("looks_like_a_pad", [False, True])
def test_a_scanner_that_types_is_found_and_never_paired(typing, looks_like_a_pad):
    def fit(wires):
        wires.scanner.typing = typing
        wires.scanner.model = PAD_MODEL if looks_like_a_pad else wires.scanner.model
        wires.scanner.pose_as_a_keyboard()

    rig = box(fit, paired=False)
    for text in (f"{BADGE}+-/", "299"):
        rig.wires.scan(f"{text}\r".encode())
        rig.settle().run(0.2)
    assert rig.scans == [f"{BADGE}+-/", "299"]
    assert {fittings(rig)[seat].fit for seat in (1, 2)} == {Fit.ASKING}
    for seat in (1, 2):
        rig.wires.press(seat, fittings(rig)[seat].key)
        assert fittings(rig.run(0.3))[seat].fit is Fit.READY
    rig.wires.unplug(Part.SCANNER)
    assert rig.run(1.2).health[-1] == (Part.SCANNER, 0, False)
    rig.wires.plug(Part.SCANNER)
    assert rig.run(2.2).health[-1] == (Part.SCANNER, 0, True)


def test_a_scanner_that_looks_like_the_pads_is_missed_only_while_it_is_out():
    def fit(wires):
        wires.scanner.model = PAD_MODEL
        wires.scanner.pose_as_a_keyboard()

    rig = box(fit).run(3)
    assert rig.health == []
    rig.wires.scan(f"{BADGE}\r".encode())
    rig.settle().run(0.2).wires.unplug(Part.SCANNER)
    assert rig.run(2.2).health == [(Part.SCANNER, 0, False)]
    VirtualPad(rig.wires.usb, PAD_MODEL).plug()  # The same to Linux, in another port.
    assert rig.run(2.2).health[-1] == (Part.SCANNER, 0, True)


def test_a_pad_in_a_new_port_does_not_pass_for_a_missing_scanner():
    rig = box(lambda wires: wires.unplug(Part.SCANNER))
    rig.wires.pads[1].unplug()
    rig.run(1).wires.pads[1].plug_elsewhere()
    assert rig.run(3).health == [(Part.SCANNER, 0, False)]


@pytest.mark.parametrize("model", [KEYBOARD_MODEL, PAD_MODEL])
def test_a_spare_keyboard_does_not_hide_that_the_scanner_was_pulled(model):
    rig = box()
    VirtualPad(rig.wires.usb, model).plug()
    rig.run(2).wires.unplug(Part.SCANNER)
    assert rig.run(2).health == [(Part.SCANNER, 0, False)]


@pytest.mark.parametrize("model", [KEYBOARD_MODEL, PAD_MODEL])
def test_a_keyboard_that_has_typed_a_letter_is_no_pad_even_in_a_new_box(model):
    rig = box(paired=False)
    stranger = VirtualPad(rig.wires.usb, model).plug()
    rig.run(1.1)
    stranger.send([(rig.clock(), KEY_A, 1), (rig.clock() + 0.05, KEY_A, 0)])
    stranger.tap("+", not_before=rig.clock() + 0.5)
    rig.run(1)
    assert (fittings(rig)[1].key, rig.scans, stranger.leaked) == ("+", [], 0)


def test_a_keyboard_that_is_typed_on_does_not_pass_for_a_missing_scanner():
    rig = box(lambda wires: wires.unplug(Part.SCANNER))
    stranger = VirtualPad(rig.wires.usb, KEYBOARD_MODEL).plug()
    rig.run(2.2)
    stranger.tap("enter")
    assert rig.run(2.2).health[-1] == (Part.SCANNER, 0, False)


def test_a_scanner_is_heard_through_a_change_of_mode_and_a_restart():
    rig = box()
    rig.wires.scan(b"3\r")
    rig.settle().wires.scanner.pose_as_a_keyboard()
    rig.run(1.2).wires.scan(f"{BADGE}\r".encode())
    assert rig.settle().run(0.2).scans == ["3", BADGE]
    kept = rig.wires.memory.read()
    rig = box(lambda wires: wires.memory.write(kept), paired=False)
    rig.wires.scanner.pose_as_a_keyboard()
    rig.run(1.2).wires.scan(b"299\r")
    assert rig.settle().run(0.2).scans == ["299"]


@pytest.mark.parametrize("seed", range(4))
def test_however_pads_are_moved_a_key_reaches_its_own_seat_or_none(seed):
    rig, chance, heard = box(seats=4), Random(seed), 0
    for _ in range(150):
        pad = rig.wires.pads[seat := chance.randint(1, 4)]
        match chance.choices(["pull", "plug", "pair", "restart"], [3, 8, 8, 0.3])[0]:
            case "pull":
                pad.unplug()
            case "plug":
                pad.plug(chance.randint(1, 5))
            case "pair" if key := fittings(rig)[seat].key:
                pad.tap(key)
            case "restart":
                rig.hardware.close()
                rig.hardware = Hardware(rig.layout, rig.wires.wiring, rig.clock, rig.inputs.append)
        rig.run(chance.choice([0.001, 0.3, 0.3]))
        if chance.random() < 0.5:
            rig.wires.press(seat, str(seat))
            heard += 1
    assert all(str(seat) == key for seat, key in rig.run(1).presses)
    assert len(rig.presses) > heard / 5


def test_the_set_up_closes_by_itself():
    rig = box(seats=3, paired=False)
    for seat in (1, 2):
        rig.wires.press(seat, fittings(rig)[seat].key)
        rig.run(0.3)
    assert fittings(rig)[3].fit is Fit.ASKING
    rig.clock.advance(120)
    assert fittings(rig.run(0.1))[3].fit is Fit.SPARE


@pytest.mark.parametrize("damage", [b"\0" * 40, b'{"pads": {"1": 5}}', b'{"pads"', b"[]", b"\xff"])
def test_damaged_pairings_are_asked_for_again(damage):
    rig = box(lambda wires: wires.memory.write(damage), paired=False)
    assert [fittings(rig)[seat].key for seat in (1, 2)] == ["+", "-"]


def test_a_multiplexer_is_found_at_another_address():
    def fit(wires):
        wires.bus.multiplexer.plugged = False
        wires.bus.multiplexer = VirtualMultiplexer(Address(0x73))
        wires.bus.attach(wires.bus.multiplexer)

    rig = box(fit)
    rig.hardware.show(2, noise(1))
    assert rig.settle().shows(2, noise(1)) and rig.health == []


@pytest.mark.parametrize("ports", [4, 8])
@pytest.mark.parametrize("jam", ["shorted_channels", "grounded_channels"])
def test_the_screens_come_back_when_a_shorted_cable_is_pulled(ports, jam):
    rig = box(ports=ports)
    getattr(rig.wires.bus, jam).add(1)
    for _ in range(20):
        assert rig.run(1).hardware.is_serving()
    assert any("shorted" in each.cause for each in rig.inputs if isinstance(each, Health))
    assert Fit.OVERHEARD not in {each.fit for each in fittings(rig).values()}
    getattr(rig.wires.bus, jam).clear()
    for seat in (1, 2):
        rig.hardware.show(seat, noise(seat))
    rig.run(3)
    assert all(rig.shows(seat, noise(seat)) for seat in (1, 2))
    assert [each.fit for each in fittings(rig).values() if each.fit is not Fit.EMPTY] == 2 * [
        Fit.READY
    ]


def test_an_idle_station_wakes_once_a_second_and_at_once_for_a_key():
    rig = box(seats=8).run(1)
    began, rests = rig.clock(), 0
    while rig.clock() < began + 20:
        rests += (seconds := rig.hardware.service()) > 0
        rig.clock.advance(seconds)
    assert rests <= 21
    rig.wires.press(8, "5")
    rig.hardware.service()
    assert rig.presses == [(8, "5")]


def test_no_tap_is_lost_while_every_screen_repaints():
    assert taps_gone_wrong(40_000, 60, rolled=True, pads=True) == 0


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PLUG_TOGETHER + "[[seat]]", "finds this by itself"),
        (PLUG_TOGETHER + "[multiplexer]", "finds this by itself"),
        ("[screens]\n" + PLUG_TOGETHER, "belongs above the first"),
        ('[[seat]]\npanel = "pad"\nexpander = 0x20\n' * 2, "a USB pad has no wires"),
    ],
)
def test_a_station_file_that_says_both_is_refused(text, words):
    with pytest.raises(UserError, match=words):
        layout_of(text)
