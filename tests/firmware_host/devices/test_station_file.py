import re
from pathlib import Path

import pytest

from firmware_host.cli import main
from firmware_host.devices.station_file import Address, Console, Controller, ScannerMode
from firmware_host.errors import UserError
from firmware_host.inputs import PanelKind
from tests.support.builds import FOUR_BUTTON_SEATS, TWO_SEATS, expander_seats, layout_of

EXPANDERS = expander_seats(2)


def test_two_seats_need_only_their_pins():
    layout = layout_of(TWO_SEATS)
    assert (layout.name, layout.table_screen, layout.console) == ("Station", None, None)
    assert [screen.address for screen in layout.screens.values()] == [Address(0x3C), Address(0x3D)]
    assert layout.seats[0].rows == (5, 6, 13, 19)
    assert layout.scanner.mode is ScannerMode.SERIAL


@pytest.mark.parametrize(
    ("panel", "rows", "columns"),
    [
        ("4x4", (0, 1, 2, 3), (4, 5, 6, 7)),
        ("3x4", (0, 1, 2, 3), (4, 5, 6)),
        ("buttons", (), (0, 1, 2, 3)),
    ],
)
def test_an_expander_has_rows_first_then_columns(panel, rows, columns):
    seat = layout_of(expander_seats(8, panel)).seats[7]
    assert (seat.kind, seat.rows, seat.columns) == (PanelKind(panel), rows, columns)
    assert seat.expander == Address(0x20, 7)


def test_the_pins_in_use_include_reset_and_buzzer():
    pins = layout_of(FOUR_BUTTON_SEATS + "[buzzer]\npin = 7").pins
    assert len(pins) == 18
    assert {4, 7} < set(pins)


def test_a_seat_may_differ_from_the_usual_controller():
    layout = layout_of(TWO_SEATS + 'controller = "ssd1306"\n[screens]\ncontroller = "SH1106"')
    controllers = [seat.screen.controller for seat in layout.seats]
    assert controllers == [Controller.SH1106, Controller.SSD1306]


def test_an_empty_console_table_switches_the_console_on():
    assert layout_of(TWO_SEATS + "[console]").console == Console("127.0.0.1", 8080, ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO_SEATS.replace("17", "5"), "seat 2, rows: GPIO 5 is already used by seat 1, rows"),
        (TWO_SEATS.replace("17", "2"), "GPIO 2 is already used by the I2C bus"),
        (TWO_SEATS + "[buzzer]\npin = 18", "buzzer, pin: GPIO 18 is already used by seat 2"),
        (FOUR_BUTTON_SEATS.replace("18", "4"), "already used by multiplexer, reset_pin"),
        (
            TWO_SEATS.replace("17", "14") + '[scanner]\ndevice = "/dev/serial0"',
            "GPIO 14 is already used by scanner, device",
        ),
        (TWO_SEATS.replace("screen = 0x3D", ""), "seat 2, screen: 0x3C is already used by seat 1"),
        (TWO_SEATS + "[table_screen]", "0x3D is already used by table_screen"),
        (EXPANDERS.replace("channel = 1", "channel = 0"), "0x3C on channel 0 is already used"),
        (EXPANDERS + "screen = 0x3D", "0x3D on channel 1 is already used by table_screen"),
        (EXPANDERS.replace("0x20", "0x3C"), "expander: 0x3C on channel 0 is already used"),
        (EXPANDERS + "columns = [3, 4, 5, 6]", "expander's pins is used twice"),
        (TWO_SEATS.replace("0x3D", "0x7A"), "Write, unquoted: 0x3C, 0x3D"),
        (TWO_SEATS.replace("0x3D", '"0x3D"'), "Write, unquoted: 0x3C, 0x3D"),
        (TWO_SEATS.replace("17", "41"), "a whole number from 0 to 27"),
        (TWO_SEATS.replace("17", "29"), "seat 2, rows: 29 looks like a place on the header"),
        (TWO_SEATS + "[buzzer]\npin = 37", "37 looks like a place on the header"),
        (TWO_SEATS + "phones = true", "seat 2, phones: belongs above the first [heading]"),
        (TWO_SEATS + "[console]\nphones = true", "console, phones: belongs above"),
        ("phones = True\n" + TWO_SEATS, "line 1 is not valid TOML. Write true or false, in small"),
        ("name = “Saloon”\n" + TWO_SEATS, "Use straight quotation marks"),
        ("name = Saloon\n" + TWO_SEATS, 'Put text in "quotation marks"'),
        (TWO_SEATS.replace("[[seat]]", "[seat]"), "Write [[seat]] above each seat"),
        (TWO_SEATS + "[table screen]\n", "Write [table_screen]"),
        (TWO_SEATS + "panel = 4x4\n", 'panel = "4x4"'),
        (TWO_SEATS.replace("0x3D", "3D"), "Start an address with 0x"),
        (TWO_SEATS.replace("[17, 27, 22, 23]", "17, 27, 22, 23"), "List pins like this"),
        (TWO_SEATS.replace("17", "GPIO17"), "List pins like this"),
        (TWO_SEATS + "channel = 1", "Add a [multiplexer] table"),
        (TWO_SEATS + 'panel = "3x4"', 'seat 2, columns: panel = "3x4" needs 3 pins'),
        (TWO_SEATS + 'panel = "buttons"', 'panel = "buttons" takes buttons'),
        (EXPANDERS.replace("expander = 0x20", ""), "or name the seat's expander"),
        (TWO_SEATS + "controler = 1", 'Did you mean "controller"?'),
        (TWO_SEATS.replace("screen", "scren"), 'Did you mean "screen"?'),
        (TWO_SEATS.replace("rows", "row"), 'Did you mean "rows"?'),
        (EXPANDERS.replace("channel", "chanel"), 'Did you mean "channel"?'),
        (EXPANDERS.replace("multiplexer", "multiplexor"), 'Did you mean "multiplexer"?'),
        (TWO_SEATS + '[scanner]\nmode = "keyboard"', "scanner, device: missing"),
        (expander_seats(1), "there are 1"),
        (expander_seats(8) + "[[seat]]", "there are 9"),
        ("", "there are 0"),
        ('name = ""\n' + TWO_SEATS, "name: write 1 to 40 characters"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_a_mistake_names_the_file_the_entry_and_the_cure(text, message):
    with pytest.raises(UserError, match=r"station\.toml") as refusal:
        layout_of(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("command", "cure"), [(["run", "my-game"], "Add --phones"), (["doctor"], "install.sh")]
)
def test_a_laptop_is_told_what_to_do_without_a_station_file(
    command, cure, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr("firmware_host.devices.station_reader.INSTALLED", tmp_path / "station.toml")
    assert main(command) == 2
    assert cure in capsys.readouterr().err


def test_the_manuals_examples_are_valid():
    manual = (Path(__file__).parents[3] / "docs/station-file.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert [layout_of(example).name for example in examples] == ["Saloon"]
