"""Reads the checked-in tables, diagrams and printouts as a builder would."""

import re
from itertools import combinations, pairwise
from math import atan2, degrees
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from gpiozero.pins.mock import MockFactory

from firmware_host.devices.pad import KEYS
from firmware_host.devices.station_reader import read_station_file
from firmware_host.inputs import PanelKind
from hardware.drawings import printouts as hood
from hardware.drawings.harness import HEADER
from hardware.drawings.page import build_files
from hardware.drawings.plug_page import plug_files
from hardware.drawings.printouts import PAD_ROWS, write_hood, write_legend
from tests.support.builds import TWO_SEATS, expander_seats, layout_of

HARDWARE = Path(__file__).parents[2] / "hardware"
BUILDS = ["two-seats", "eight-seats", "four-buttons"]
DOTS_A_MILLIMETRE = 4


def pin_tables(page):
    """Each diagram's file name, with the table under it as {(part, its pin): hub pin}."""
    return {
        picture: {
            (part, pin.replace("\\", "")): hub_pin
            for part, pin, hub_pin in re.findall(r"^\| (.+?) \| (.+?) \| (.+?) \|", table, re.M)[2:]
        }
        for picture, table in re.findall(r"\((wiring-\d\.svg)\)\n\n((?:\|.*\n)+)", page)
    }


def routes(svg):
    return [
        [tuple(map(int, point.split(","))) for point in line.get("points").split()]
        for line in ElementTree.fromstring(svg).findall("{*}polyline")
    ]


def traced(svg):
    """Follows each drawn wire, and gives the pins that its two ends touch."""
    pins = [
        (group.get("aria-label"), *(int(group[0].get(key)) for key in ("cx", "cy", "r")))
        for group in ElementTree.fromstring(svg).findall("{*}g")
    ]

    def touched(x, y):
        [name] = [name for name, cx, cy, r in pins if abs(x - cx) + abs(y - cy) <= r]
        return tuple(name.split(": "))

    return {touched(*route[-1]): touched(*route[0])[1] for route in routes(svg)}


def overlaps(svg):
    """Stretches where wires from different pins lie on top of each other."""
    stretches = [(route[0], *sorted(pair)) for route in routes(svg) for pair in pairwise(route)]
    return [
        (a, b)
        for (net, a, b), (other, c, d) in combinations(stretches, 2)
        if net != other
        and any(a[axis] == b[axis] == c[axis] == d[axis] for axis in (0, 1))
        and max(a, c) <= min(b, d)
    ]


def check_wiring(files, station):
    tables = pin_tables(files["README.md"])
    for picture, table in tables.items():
        assert traced(files[picture]) == table
        assert overlaps(files[picture]) == []
    wired = {end: HEADER.get(pin, pin) for table in tables.values() for end, pin in table.items()}

    def pins_of(part):
        return [pin for (name, _), pin in wired.items() if name == part]

    direct = ["GND", "3.3 V", "GPIO 3", "GPIO 2"]
    for place, seat in enumerate(station.seats, 1):
        lines, channel = seat.rows + seat.columns, seat.screen.address.channel
        bus = direct if channel is None else ["GND", "VIN", f"SC{channel}", f"SD{channel}"]
        assert pins_of(f"Seat {place} {'cable' if seat.expander else 'screen'}") == bus
        if seat.expander:
            assert pins_of("Keypad") == [f"P{line}" for line in lines]
        elif seat.kind is PanelKind.BUTTONS:
            assert pins_of(f"Seat {place} buttons") == [*(f"GPIO {n}" for n in lines), "GND"]
        else:
            assert pins_of(f"Seat {place} keypad") == [f"GPIO {line}" for line in lines]
    assert pins_of("Table screen") == (direct if station.table_screen else [])
    if station.multiplexer:
        assert wired["Multiplexer", "RST"] == f"GPIO {station.multiplexer.reset_pin}"
        assert wired["Multiplexer", "SDA"] == "GPIO 2"
        assert wired["Multiplexer", "SCL"] == "GPIO 3"
    return wired


@pytest.mark.parametrize("build", BUILDS)
def test_table_diagram_and_station_file_agree(build):
    files = {path.name: path.read_text("utf-8") for path in (HARDWARE / build).iterdir()}
    station = read_station_file(HARDWARE / build / "station.toml")
    check_wiring(files, station)
    del files["station.toml"]
    assert files == build_files(build, station), "run `python -m hardware.drawings`"


def test_the_plug_together_page_is_current_and_the_manual_gives_its_cost():
    folder = HARDWARE / "plug-together"
    files = {path.name: path.read_text("utf-8") for path in folder.iterdir()}
    del files["station.toml"]
    assert files == plug_files(), "run `python -m hardware.drawings`"
    rows = re.findall(
        r"^\| [^|]+ \| (\d*) \| \d* \| (\d+) \| ([\d.]+) \|", files["README.md"], re.M
    )
    two, eight = (round(sum(int(row[n] or 0) * float(row[2]) for row in rows)) for n in (0, 1))
    manual = (HARDWARE.parent / "docs/building.md").read_text("utf-8")
    assert f"US${two} for two seats, US${eight} for eight" in manual


def test_the_pads_legend_shows_each_key_that_the_station_reads():
    names = {"E": "enter", "<": "backspace", "*": "backspace"}
    assert {names.get(key, key) for key in "".join(PAD_ROWS)} - {" "} == set(KEYS.values())


def test_the_hood_covers_a_pad_and_leaves_the_screen_in_its_players_sight():
    assert hood.PAD_DEPTH < hood.ROOF_DEPTH
    assert hood.PAD_WIDTH + hood.STAND_WIDTH < hood.WIDTH
    # The screen's top edge is the ridge of a triangle, and is seen under the roof's lip.
    from_back, height = hood.STAND_FROM_BACK + hood.STAND_SIDE / 2, hood.STAND_SIDE * 3**0.5 / 2
    assert degrees(atan2(hood.PEAK - height, hood.ROOF_DEPTH - from_back)) > 40


def test_a_build_of_ones_own_can_be_drawn():
    extras = '[buzzer]\npin = 7\n[scanner]\ndevice = "/dev/serial0"\n'
    for text in (TWO_SEATS, expander_seats(3, "3x4")):
        station = layout_of(extras + text)
        wired = check_wiring(build_files("mine", station), station)
        assert (wired["Buzzer", "+"], wired["Scanner", "TX"]) == ("GPIO 7", "GPIO 15")


def test_a_pad_beside_wired_keypads_is_listed_and_has_no_wires():
    text = expander_seats(2) + '\n[[seat]]\nchannel = 2\npanel = "pad"\n'
    page = build_files("mine", layout_of(text))["README.md"]
    assert "| 1 | USB number pad |" in page
    assert "| Seat 3 screen | SDA | SD2 |" in page and "Seat 3 keypad" not in page


def test_the_header_is_the_one_that_gpiozero_knows():
    header = MockFactory(revision="902120").board_info.headers["J8"]
    known = {str(number): pin.name for number, pin in header.pins.items()}
    assert {n: use.replace("3.3 V", "3V3").replace(" ", "") for n, use in HEADER.items()} == known


def pages(path):
    scale = DOTS_A_MILLIMETRE * 25.4 / 72
    return [page.render(scale=scale).to_pil().convert("L") for page in pypdfium2.PdfDocument(path)]


@pytest.mark.parametrize(("name", "write"), [("legend", write_legend), ("hood", write_hood)])
def test_a_printout_is_current_true_to_scale_and_fits_both_papers(name, write, tmp_path):
    write(tmp_path / "fresh.pdf")
    printed = pages(HARDWARE / f"{name}.pdf")
    assert printed == pages(tmp_path / "fresh.pdf"), "run `python -m hardware.drawings`"
    for page in printed:
        ink = page.point(lambda grey: 255 * (grey < 128))
        left, top, right, bottom = (edge / DOTS_A_MILLIMETRE for edge in ink.getbbox())
        # Letter is 279 mm tall, and printers leave 6 mm.
        assert min(left, top, 210 - right, 279 - bottom) >= 5
        y = round((bottom - 1.5) * DOTS_A_MILLIMETRE)
        line = ink.crop((0, y, ink.width, y + 1)).tobytes()
        bar = max(map(len, line.split(b"\0"))) / DOTS_A_MILLIMETRE
        assert bar == pytest.approx(100, abs=0.5)
