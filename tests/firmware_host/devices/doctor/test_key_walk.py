import re
import tomllib
from itertools import combinations

import pytest

from firmware_host.inputs import Part
from tests.support.builder import Builder, reference
from tests.support.builds import expander_seats, layout_of

TWO, BUTTONS, EXPANDERS = reference("two-seats"), reference("four-buttons"), expander_seats(2)
ROWS, COLUMNS = "[5, 6, 13, 19]", "[12, 16, 20, 21]"
WIRES = [f"{side} {number}" for side in ("row", "column") for number in (1, 2, 3, 4)]


def on_expander(lines):
    return "expander = 0x20", f"expander = 0x20\nrows = {lines[:4]}\ncolumns = {lines[4:]}"


def wires_named(fault):
    return re.findall(r"(?:row|column) \d", fault)


@pytest.mark.parametrize(("one", "other"), list(combinations(range(8), 2)))
def test_any_two_swapped_wires_are_named(tmp_path, one, other):
    lines = list(range(8))
    lines[one], lines[other] = other, one
    [fault] = Builder(tmp_path, EXPANDERS, on_expander(lines)).faults(seat=1)
    assert wires_named(fault) == [WIRES[one], WIRES[other]]
    assert f"are swapped. Exchange the wires on P{one} and P{other}." in fault


@pytest.mark.parametrize("line", range(8))
def test_any_loose_wire_is_named(tmp_path, line):
    builder = Builder(tmp_path, EXPANDERS)
    builder.wires.keypads[1].cut_lines.add(line)
    [fault] = builder.faults(seat=1)
    assert wires_named(fault) == [WIRES[line]]
    assert f"is loose. It belongs on P{line}." in fault


def test_swapped_rows_are_named_with_one_column_left_to_go_by(tmp_path):
    builder = Builder(tmp_path, EXPANDERS, on_expander([1, 0, 2, 3, 4, 5, 6, 7]))
    builder.wires.keypads[1].cut_lines |= {4, 5, 6}
    named = [wires_named(fault) for fault in builder.faults(seat=1)]
    assert named == [["row 1", "row 2"], ["column 1"], ["column 2"], ["column 3"]]


def test_several_faults_at_once_are_each_named(tmp_path):
    builder = Builder(tmp_path, TWO, (ROWS, "[6, 5, 13, 19]"), (COLUMNS, "[12, 16, 20, 7]"))
    builder.wires.keypads[1].cut_lines.add(13)
    assert [fault.split(". ")[0] for fault in builder.faults(seat=1)] == [
        "Seat 1: row 1 (1 2 3 A) and row 2 (4 5 6 B) are swapped",
        "Seat 1: row 3 (7 8 9 C) is loose",
        "Seat 1: column 4 (A B C D) is on pin 26 (GPIO 7)",
    ]


@pytest.mark.parametrize(
    ("station_file", "miswired", "said"),
    [
        (EXPANDERS, on_expander([7, 6, 5, 4, 3, 2, 1, 0]), "plug is the wrong way round"),
        (EXPANDERS, on_expander([1, 6, 5, 3, 2, 0, 4, 7]), "row 1 (1 2 3 A) is on P1"),
        (TWO, (ROWS, "[5, 6, 13, 11]"), "is on pin 23 (GPIO 11). Move it to pin 35 (GPIO 19)"),
        (BUTTONS, (ROWS, "[5, 6, 19, 13]"), 'button "ok" and button "back" are swapped'),
    ],
)
def test_the_lines_offered_for_the_station_file_cure_it(tmp_path, station_file, miswired, said):
    faults = Builder(tmp_path, station_file, miswired).faults(seat=1)
    assert said in faults[0]
    offered = tomllib.loads(faults[-1].split("station file:")[1])
    really = layout_of(station_file.replace(*miswired, 1)).seats[0]
    assert (
        tuple(line for lines in offered.values() for line in lines) == really.rows + really.columns
    )


def test_panels_on_each_others_pins(tmp_path):
    exchange = (ROWS, "first"), (COLUMNS, ROWS), ("first", COLUMNS)
    faults = Builder(tmp_path, BUTTONS, *exchange).faults()
    assert [fault.split(". ")[0] for fault in faults] == [
        "Seat 1: its keys are on seat 2's pins",
        "Seat 2: its keys are on seat 1's pins",
    ]


def test_a_wire_on_ground_is_found_without_a_press(tmp_path):
    builder = Builder(tmp_path, TWO)
    builder.wires.keypads[2].grounded_lines.add(25)
    [fault] = builder.faults(quick=True)
    assert fault.startswith("Seat 2: column 2 (2 5 8 0) is on pin 22 (GPIO 25) and touches ground.")


def test_a_wire_that_missed_its_pin_for_a_ground_pin(tmp_path):
    builder = Builder(tmp_path, TWO, (COLUMNS, "[12, 16, 20, 7]"))
    builder.wires.keypads[1].grounded_lines.add(7)
    [fault] = builder.faults(seat=1)
    assert "column 4 (A B C D) is on a ground pin. Move it to pin 40 (GPIO 21)." in fault


@pytest.mark.parametrize(("station_file", "key"), [(TWO, "5"), (BUTTONS, "ok"), (EXPANDERS, "#")])
def test_a_stuck_key_is_named_and_the_other_seats_are_still_walked(tmp_path, station_file, key):
    builder = Builder(tmp_path, station_file)
    builder.wires.hold(1, key, at=-1)
    [fault] = builder.faults()
    assert fault.startswith(f'Seat 1: "{key}" is closed with nobody pressing it.')
    assert any(line.startswith("ok     Seat 2: all") for line in builder.said)


@pytest.mark.parametrize(
    ("station_file", "slips"),
    [(TWO, {"5": ["6"]}), (TWO, {"1": [None]}), (BUTTONS, {"up": ["down"], "ok": [None]})],
)
def test_a_slip_of_the_finger_is_not_a_fault(tmp_path, station_file, slips):
    builder = Builder(tmp_path, station_file)
    builder.slips = slips
    assert builder.faults(seat=1) == []
    assert any("Once more" in line for line in builder.said)


def test_one_dead_key_is_not_blamed_on_a_wire(tmp_path):
    builder = Builder(tmp_path, TWO)
    builder.slips = {"8": [None, None]}
    [fault] = builder.faults(seat=1)
    assert fault.startswith('Seat 1: "8" fails, though')


@pytest.mark.parametrize(("station_file", "cure"), [(TWO, "plug"), (BUTTONS, "common wire")])
def test_a_dead_panel_is_one_fault(tmp_path, station_file, cure):
    builder = Builder(tmp_path, station_file)
    builder.wires.unplug(Part.KEYS, 1)
    [fault] = builder.faults(seat=1)
    assert fault.startswith("Seat 1: no key answers.")
    assert cure in fault


def test_an_expander_lost_in_the_walk(tmp_path):
    class Tug(dict):
        def get(self, key):
            if key == "5":
                builder.wires.unplug(Part.KEYS, 1)

    builder = Builder(tmp_path, EXPANDERS)
    builder.slips = Tug()
    [fault] = builder.faults(seat=1)
    assert fault.startswith("Seat 1 expander stopped answering.")
