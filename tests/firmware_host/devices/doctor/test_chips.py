import errno

import pytest

from firmware_host.inputs import Part
from tests.support.builder import Builder, reference
from tests.support.builds import expander_seats
from tests.support.rig import JAMS

TWO, THREE = reference("two-seats"), expander_seats(3)


@pytest.mark.parametrize(
    ("station_file", "miswired", "said"),
    [
        (
            THREE,
            ("1\nexpander = 0x20", "1\nexpander = 0x27"),
            "Seat 2 expander answers at 0x27, not 0x20. Set A0 low, A1 low, A2 low,"
            " or write `expander = 0x27`",
        ),
        (THREE, ("expander = 0x20", "expander = 0x38"), "not 0x20. The PCF8574A"),
        (THREE, ("reset_pin", "address = 0x71\nreset_pin"), "Multiplexer answers at 0x71"),
        (THREE, ("reset_pin = 4", "reset_pin = 17"), "ignores a reset. Wire its RST to GPIO 4"),
        (
            reference("four-buttons"),
            ("channel = 2", "channel = 6"),
            "Seat 3 screen seems to be on SD6 and SC6. Move it to SD2 and SC2",
        ),
        (
            THREE,
            ("[table_screen]", "[table_screen]\nchannel = 7"),
            "Table screen seems to be on SD7 and SC7. Move it to the Pi's own SDA and SCL",
        ),
    ],
)
def test_a_chip_in_the_wrong_place_is_found(tmp_path, station_file, miswired, said):
    [fault] = Builder(tmp_path, station_file, miswired).faults(quick=True)
    assert said in fault


def with_screen_left_at_3c(builder, place):
    builder.wires.unplug(Part.SCREEN, place)
    builder.wires.bus.attach(Builder(builder.visit.root, TWO).wires.oleds[1])
    return builder.faults(quick=True)


def test_a_second_screen_whose_jumper_was_not_moved(tmp_path):
    [fault] = with_screen_left_at_3c(Builder(tmp_path, TWO), 2)
    assert fault.startswith("Seat 2 screen does not answer at 0x3D. It may still be at 0x3C")


def test_a_table_screen_whose_jumper_was_not_moved_is_blamed_and_not_the_seats(tmp_path):
    assert with_screen_left_at_3c(Builder(tmp_path, THREE), 0) == [
        "Table screen answers at 0x3C, not 0x3D."
        " Move the address jumper on its back to 0x7A, which is 0x3D."
    ]


def test_a_screen_on_the_pis_side_hides_those_behind_the_multiplexer(tmp_path):
    builder = Builder(tmp_path, THREE)
    builder.wires.bus.attach(Builder(tmp_path, TWO).wires.oleds[1])
    [fault] = builder.faults(quick=True)
    assert "screen at 0x3C is wired straight to the Pi" in fault


def test_a_seat_whose_cable_is_out(tmp_path):
    builder = Builder(tmp_path, THREE)
    builder.wires.unplug(Part.SCREEN, 2)
    builder.wires.unplug(Part.KEYS, 2)
    [fault] = builder.faults()
    assert fault.startswith("Seat 2 screen and Seat 2 expander: nothing answers on channel 1.")
    assert "the cable from SD1" in fault
    assert "ok     Seat 3: all 16 keys" in builder.said


def test_a_missing_multiplexer_is_one_fault(tmp_path):
    builder = Builder(tmp_path, THREE)
    builder.wires.bus.multiplexer.plugged = False
    [fault] = builder.faults()
    assert fault.startswith("Multiplexer does not answer at 0x70.")


@pytest.mark.parametrize("channel", range(3))
@pytest.mark.parametrize("address", ["0x70", "0x73"])
def test_a_channel_left_open_with_no_reset_wire_is_no_fault(tmp_path, channel, address):
    builder = Builder(tmp_path, THREE.replace("reset_pin = 4", f"address = {address}"))
    builder.wires.bus.multiplexer.channels = 1 << channel
    assert builder.faults(quick=True) == []


def test_a_channel_left_open_hides_no_wrong_address_or_loose_reset_wire(tmp_path):
    builder = Builder(tmp_path, THREE, ("reset_pin = 4", "address = 0x71"))
    builder.wires.bus.multiplexer.channels = 1
    address, reset = builder.faults(quick=True)
    assert "Multiplexer answers at 0x71" in address
    assert "ignores a reset" in reset


@pytest.mark.parametrize(("jam", "error"), JAMS)
@pytest.mark.parametrize("reset", [True, False])
def test_a_shorted_cable_is_named_and_with_a_reset_wire_the_rest_is_still_checked(
    tmp_path, reset, jam, error
):
    builder = Builder(tmp_path, THREE if reset else THREE.replace("reset_pin = 4", ""))
    builder.wires.bus.grounded_error = error
    getattr(builder.wires.bus, jam).add(1)
    [fault] = builder.faults(quick=True)
    assert fault.startswith("Channel 1 is jammed")
    assert ("ok     Seat 3 screen at 0x3C on channel 2" in builder.said) == reset


def test_sda_on_ground_is_not_taken_for_a_bus_full_of_chips(tmp_path):
    builder = Builder(tmp_path, TWO)
    builder.wires.bus.read = builder.wires.bus.write = lambda *transaction: 0
    [fault] = builder.faults(quick=True)
    assert fault.startswith("The I2C bus is jammed")


def test_an_empty_bus_is_one_fault(tmp_path):
    builder = Builder(tmp_path, TWO)
    for place in (1, 2):
        builder.wires.unplug(Part.SCREEN, place)
    [fault] = builder.faults(quick=True)
    assert "SDA on pin 3 and SCL on pin 5" in fault


def test_a_bad_contact_is_told_from_a_missing_chip(tmp_path):
    builder = Builder(tmp_path, TWO)
    builder.wires.bus.error_rate = 0.1
    assert ["answered only" in fault for fault in builder.faults(quick=True)] == [True, True]


@pytest.mark.parametrize(
    ("code", "cure"),
    [(errno.ENOENT, "do_i2c 0"), (errno.EACCES, "adduser $USER i2c"), (errno.EIO, "i2c_bus")],
)
def test_a_bus_that_will_not_open_still_leaves_direct_keys_checked(tmp_path, code, cure):
    builder = Builder(tmp_path, TWO)
    builder.wires.bus.open_error = OSError(code, "no")
    [fault] = builder.faults(seat=1)
    assert "/dev/i2c-1" in fault
    assert cure in fault
    assert "ok     Seat 1: all 16 keys" in builder.said


def test_parts_that_were_never_built_are_to_be_taken_out_of_the_file(tmp_path):
    builder = Builder(tmp_path, THREE)
    for part, place in ((Part.SCREEN, 0), (Part.SCREEN, 3), (Part.KEYS, 3)):
        builder.wires.unplug(part, place)
    table, seat = builder.faults(quick=True)
    assert table.endswith("remove [table_screen] from the station file.")
    assert seat.endswith("remove it from the station file.")
